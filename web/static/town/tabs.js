// The editor's pages, in the order in which an owner goes through them.

import { html, useState } from "../vendor/preact.js";
import {
  Adder, Chips, Count, Renamer, SIDES, Select, UNNAMED_SITE,
  alphabetical, blankTerritory, named, namesOf, siteNames, toggleBorder, toggled, useKept,
} from "./parts.js";
import { Sketch } from "./sketch.js";
import { marked, say, translated } from "../words.js";

const UNITS_IN_RULEBOOK = { plants: 25, zombies: 25, gnomes: 60 };
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const territoryNames = (sheet) => namesOf(alphabetical(sheet));

/** One of `names`, and the first again if that one goes. */
function usePick(what, names) {
  const [picked, pick] = useKept(what, "");
  return [names.includes(picked) ? picked : names[0], pick];
}

const after = (names, name) => names[(names.indexOf(name) + 1) % names.length];

function OneByOne({ label, name, names, pick, isDone, onNext }) {
  function next() {
    onNext?.();
    pick(after(names, name));
  }
  return html`<div class="row pinned">
    <${Select} label=${say("{step} ({done} of {count} done)", { step: label, done: names.filter(isDone).length, count: names.length })} value=${name} onPick=${pick} ...${{ names, isDone }} />
    <button onClick=${next}>${say("Next")}</button>
  </div>`;
}

const changeTerritory = (draft, name, change) => draft.edit((sheet) => change(named(sheet.territory, name)));

function Names({ draft, sheet }) {
  return html`<p>${say("The rulebook names 20 of the 30 territories. Add the others from your board.")}</p>
    <${Adder} draft=${draft} kind="territory" label=${say("New territory")} blank=${blankTerritory()} />
    <div class="names">
      ${namesOf(sheet.territory).reverse().map((name) => html`<${Renamer} key=${name} kind="territory" ...${{ draft, name }} />`)}
    </div>`;
}

function Regions({ draft, sheet }) {
  const [name, pick] = usePick("region", namesOf(sheet.region));
  const isDone = (region) => named(sheet.region, region).bonus !== null && sheet.territory.some((each) => each.region === region);
  const regionOf = (territory) => named(sheet.territory, territory).region;
  return html`<p>${say("Pick a region, give its bonus, and tap its territories.")}</p>
    <${OneByOne} label=${say("Region")} names=${namesOf(sheet.region)} ...${{ name, pick, isDone }} />
    ${sheet.region.length < 6 && html`<${Adder} draft=${draft} kind="region" label=${say("New region")} onAdded=${pick} />`}
    ${name && html`<div class="stack">
      <${Count} label=${say("Bonus")} none=${say("Not entered")} most=${30} value=${named(sheet.region, name).bonus}
        onPick=${(bonus) => draft.edit((next) => (named(next.region, name).bonus = bonus))} />
      <${Chips} label=${say("Territories in {region}", { region: name })} names=${territoryNames(sheet)} isOn=${(each) => regionOf(each) === name}
        note=${(each) => regionOf(each) !== name && regionOf(each)}
        onTap=${(each) => changeTerritory(draft, each, (land) => (land.region = land.region === name ? "" : name))} />
      <details>
        <summary>${say("Rename or remove this region")}</summary>
        <${Renamer} key=${name} kind="region" ...${{ draft, name }} onRenamed=${pick} />
      </details>
    </div>`}`;
}

function Borders({ draft, sheet }) {
  const regions = [...namesOf(sheet.region), ""];
  const within = (region) => namesOf(alphabetical(sheet).filter((each) => each.region === region));
  const names = regions.flatMap(within);
  const [name, pick] = usePick("neighbours", names);
  const [done, setDone] = useKept("done", []);
  const isDone = (each) => done.includes(each) && named(sheet.territory, each).borders.length > 0;
  if (!name) return html`<p>${say("Add some territories first.")}</p>`;
  const here = named(sheet.territory, name);
  const toggle = (other) => draft.edit((next) => toggleBorder(next, name, other));
  return html`<p>${say("Tap each neighbour, across a border or a waterway. It is entered for both sides.")}</p>
    <${OneByOne} label=${say("Neighbours of")} ...${{ name, names, pick, isDone }} onNext=${() => setDone([...new Set([...done, name])])} />
    ${[...new Set([here.region, ...regions])].map((region) => {
      const others = within(region).filter((each) => each !== name);
      return others.length > 0 && html`<h3>${region || say("No region yet")}</h3>
        <${Chips} label=${region || say("No region yet")} names=${others} isOn=${(each) => here.borders.includes(each)} onTap=${toggle}
          note=${(each) => isDone(each) && "✓"} />`;
    })}`;
}

function Fog({ draft, sheet }) {
  return html`<p>${say("Tap the 11 territories that lie in fog.")}</p>
    <${Chips} label=${say("In fog")} names=${territoryNames(sheet)} isOn=${(each) => named(sheet.territory, each).fog}
      onTap=${(each) => changeTerritory(draft, each, (land) => (land.fog = !land.fog))} />`;
}

function Sites({ draft, sheet }) {
  return html`<p>${say("Say which Strategic Site is in each of these.")}</p>
    ${alphabetical(sheet).filter((each) => each.site).map(({ name, site }) => html`
      <${Select} label=${name} value=${site === UNNAMED_SITE ? "" : site} names=${siteNames(sheet)} none=${say("Not entered")}
        onPick=${(picked) => changeTerritory(draft, name, (land) => (land.site = picked || UNNAMED_SITE))} />`)}
    <details>
      <summary>${say("Change which territories have a site")}</summary>
      <${Chips} label=${say("With a site")} names=${territoryNames(sheet)} isOn=${(each) => !!named(sheet.territory, each).site}
        onTap=${(each) => changeTerritory(draft, each, (land) => (land.site = land.site ? "" : UNNAMED_SITE))} />
    </details>`;
}

function Objectives({ draft, sheet }) {
  const [name, pick] = usePick("objective", namesOf(sheet.objective));
  const goal = named(sheet.objective, name);
  const set = (part) => (value) => draft.edit((next) => (named(next.objective, name)[part] = value));
  const counts = { territories: say("Territories"), fog: say("Territories in fog"), wagons: say("Wagons"), regions: say("Whole regions") };
  return html`<p>${say("The rulebook names 9 of the 12. Add the others from your markers; only Advanced Play uses them.")}</p>
    <${Adder} draft=${draft} kind="objective" label=${say("New objective")} onAdded=${pick} />
    ${goal && html`<${Select} label=${say("Objective")} value=${name} names=${namesOf(sheet.objective)} onPick=${pick} />
    <div class="card stack">
      <${Renamer} key=${name} kind="objective" ...${{ draft, name }} onRenamed=${pick} />
      <p class="dim">${say("What must be held? If you set nothing, Shambler takes the player's word, and never collects it itself.")}</p>
      <${Chips} label=${say("Sites")} names=${siteNames(sheet)} isOn=${(site) => !!goal.sites?.includes(site)}
        onTap=${(site) => set("sites")(toggled(goal.sites ?? [], site))} />
      <${Select} label=${say("This region")} value=${goal.region ?? ""} names=${namesOf(sheet.region)} none=${say("None")} onPick=${set("region")} />
      ${Object.entries(counts).map(([part, label]) => html`<${Count} label=${label} most=${30} value=${goal[part] ?? 0} onPick=${set(part)} />`)}
      <${Chips} label=${say("Gnomes")} names=${[say("No gnome is left")]} isOn=${() => !!goal.no_gnomes} onTap=${() => set("no_gnomes")(!goal.no_gnomes)} />
    </div>`}`;
}

const SCENARIOS = [marked("Scenario 1"), marked("Scenario 2")];
const noScenario = () => ({ wagons: [], objectives: [], plants: {}, zombies: {}, gnomes: {} });

function Scenarios({ draft, sheet }) {
  const [title, pick] = usePick("scenario", SCENARIOS);
  const [brush, pickBrush] = usePick("side", SIDES.map(capital));
  const [units, setUnits] = useState(3);
  const index = Number(title.at(-1)) - 1;
  const scenario = sheet.scenario[index] ?? noScenario();
  const change = (how) => draft.edit((next) => {
    while (next.scenario.length <= index) next.scenario.push(noScenario());
    how(next.scenario[index]);
  });
  const side = brush.toLowerCase();
  const sideIn = (name) => SIDES.find((each) => Object.hasOwn(scenario[each], name));
  const total = (each) => Object.values(scenario[each]).reduce((sum, count) => sum + count, 0);
  const place = (name) => change((next) => {
    const isSame = next[side][name] === units;
    for (const each of SIDES) delete next[each][name];
    if (!isSame) next[side] = { ...next[side], [name]: units };
  });
  const toggle = (part) => (name) => change((next) => (next[part] = toggled(next[part], name)));
  return html`<p>${say("Only Basic Training needs these, and it asks for one when it is first played. Or copy the rulebook's diagram: pick a side and a number, then tap where they stand.")}</p>
    <${Chips} label=${say("Scenarios")} names=${SCENARIOS} show=${translated} isOn=${(each) => each === title} onTap=${pick} />
    <p class="dim">${draft.review.scenarios[index].problem || say("It is ready to play.")}</p>
    <div class="row pinned">
      <${Chips} label=${say("Sides")} names=${SIDES.map(capital)} show=${translated} isOn=${(each) => each === brush} onTap=${pickBrush}
        note=${(each) => say("{count} of {most}", { count: total(each.toLowerCase()), most: UNITS_IN_RULEBOOK[each.toLowerCase()] })} />
      <${Count} label=${say("Units")} least=${1} most=${20} value=${units} onPick=${setUnits} />
    </div>
    <${Chips} label=${say("Positions")} names=${territoryNames(sheet)} isOn=${(name) => sideIn(name) === side} onTap=${place}
      note=${(name) => (sideIn(name) ? `${translated(capital(sideIn(name)))} ${scenario[sideIn(name)][name]}` : say("empty"))} />
    <details>
      <summary>${say("Wagons: {count} of 8", { count: scenario.wagons.length })}</summary>
      <${Chips} label=${say("Wagons")} names=${territoryNames(sheet)} isOn=${(name) => scenario.wagons.includes(name)} onTap=${toggle("wagons")} />
    </details>
    <details>
      <summary>${say("Objectives: {count} of 8", { count: scenario.objectives.length })}</summary>
      <${Chips} label=${say("Objectives")} names=${namesOf(sheet.objective)} isOn=${(name) => scenario.objectives.includes(name)}
        onTap=${toggle("objectives")} />
    </details>`;
}

function Drawing({ draft, sheet }) {
  const names = territoryNames(sheet);
  const [name, pick] = usePick("drawing", names);
  function place(point) {
    changeTerritory(draft, name, (land) => (land.at = point));
    pick(after(names, name));
  }
  const placed = sheet.territory.filter((each) => each.at).length;
  return html`<p>${say("Optional. Shambler lays the map out from its borders. To make it look like your board, tap where each territory lies.")}</p>
    <${OneByOne} label=${say("Tap the place of")} ...${{ name, names, pick }} isDone=${(each) => !!named(sheet.territory, each).at} />
    <${Sketch} sheet=${sheet} at=${draft.review.at} picked=${name} onTap=${name && place} />
    <div class="row">
      <span class="grow dim">${say("{count} of {most} placed", { count: placed, most: names.length })}</span>
      <button disabled=${!placed} onClick=${() => draft.edit((next) => next.territory.forEach((each) => (each.at = null)))}>
        ${say("Leave it to Shambler")}
      </button>
    </div>`;
}

export const TABS = {
  [marked("Names")]: Names, [marked("Regions")]: Regions, [marked("Borders")]: Borders, [marked("Fog")]: Fog, [marked("Sites")]: Sites,
  [marked("Objectives")]: Objectives, [marked("Scenarios")]: Scenarios, [marked("Drawing")]: Drawing,
};
