// The editor's controls, and the changes that reach across a whole map.

import { keep, recall } from "../dashboard/kept.js";
import { html, useState } from "../vendor/preact.js";
import { say } from "../words.js";

export const SIDES = ["plants", "zombies", "gnomes"];
export const LONGEST_NAME = 60;
export const UNNAMED_SITE = "?";
export const blankTerritory = () => ({ region: "", borders: [], fog: false, site: "", at: null });

export const named = (things, name) => things.find((each) => each.name === name);
export const toggled = (names, name) => (names.includes(name) ? names.filter((each) => each !== name) : [...names, name]);
export const namesOf = (things) => things.map((each) => each.name);
export const alphabetical = (sheet) => [...sheet.territory].sort((a, b) => a.name.localeCompare(b.name));
export const tidy = (name) => name.normalize("NFC").trim().replace(/\s+/g, " ");
export const key = (name) => tidy(name).toLowerCase().replaceAll("’", "'");

/** As `useState`, but this phone remembers it, so that the editor reopens where it was left. */
export function useKept(name, first) {
  const [value, set] = useState(() => recall("localStorage", `shambler-town-${name}`, first));
  return [value, (next) => {
    keep("localStorage", `shambler-town-${name}`, next);
    set(next);
  }];
}

/** For another map, which is begun at its first step. */
export function forgetWhereWeWere() {
  for (const name of ["step", "brush", "region", "neighbours", "done", "drawing"]) keep("localStorage", `shambler-town-${name}`, null);
}

/** What the scenarios would lose with this territory or objective, in sentences. */
export function lostWith(sheet, kind, name) {
  return sheet.scenario.flatMap((scenario, i) => [
    kind === "objective" && scenario.objectives.includes(name) && say("Scenario {number} uses it.", { number: i + 1 }),
    kind === "territory" && scenario.wagons.includes(name) && say("Scenario {number} has a wagon there.", { number: i + 1 }),
    kind === "territory" && SIDES.some((side) => Object.hasOwn(scenario[side], name)) && say("Scenario {number} has units there.", { number: i + 1 }),
  ]).filter(Boolean);
}

/** Takes it off the map, and says what went with it. */
export function drop(draft, kind, name) {
  const notice = [say("{name} is removed.", { name }), ...lostWith(draft.sheet, kind, name), say("Undo brings it back.")].join(" ");
  draft.edit((sheet) => rename(sheet, kind, name, ""), notice);
}

export function Messages({ draft }) {
  return html`<p class="error" role="alert">${draft.problem}</p><p class="notice" aria-live="polite">${draft.notice}</p>`;
}

export function siteNames(sheet) {
  const sites = [...sheet.objective.flatMap((each) => each.sites ?? []), ...sheet.territory.map((each) => each.site)];
  return [...new Set(sites)].filter((site) => site && site !== UNNAMED_SITE);
}

export function toggleBorder(sheet, one, other) {
  for (const [a, b] of [[one, other], [other, one]]) {
    named(sheet.territory, a).borders = toggled(named(sheet.territory, a).borders, b);
  }
}

/** Buttons that stay down. `note(name)` adds a few small words to one. */
export function Chips({ label, names, isOn, onTap, note = () => "", show = (name) => name }) {
  return html`<div class="chips" role="group" aria-label=${label}>
    ${names.map((name) => html`<button type="button" key=${name} aria-pressed=${isOn(name)} onClick=${() => onTap(name)}>
      ${show(name)}${note(name) && html`<small>${note(name)}</small>`}
    </button>`)}
  </div>`;
}

export function Select({ label, value, names, none, onPick, isDone = () => false }) {
  return html`<label class="field">${label}
    <select value=${value} onChange=${(event) => onPick(event.target.value)}>
      ${none && html`<option value="">${none}</option>`}
      ${names.map((name) => html`<option value=${name}>${isDone(name) ? "✓ " : ""}${name}</option>`)}
    </select>
  </label>`;
}

/** A whole number, picked from a list so that no keyboard covers the page. Null is none. */
export function Count({ label, value, least = 0, most, none, onPick }) {
  const names = Array.from({ length: Math.max(most, value ?? 0) - least + 1 }, (_, i) => String(least + i));
  return html`<${Select} ...${{ label, names, none }} value=${String(value ?? "")}
    onPick=${(picked) => onPick(picked === "" ? null : Number(picked))} />`;
}

/** The name as typed and tidied, or nothing after saying why it will not do. */
function accepted(draft, kind, typed, old) {
  const name = tidy(typed);
  const twin = draft.sheet[kind].find((each) => each.name !== old && key(each.name) === key(name));
  if (name && !twin) return name;
  draft.refuse(twin ? say("{name} is listed already. Give another name.", { name: twin.name }) : say("Type a name first."));
  return null;
}

/** Adds a territory, a region or an objective. */
export function Adder({ draft, kind, label, blank = {}, onAdded }) {
  function add(event) {
    event.preventDefault();
    const name = accepted(draft, kind, event.target.elements.name.value);
    if (!name) return;
    draft.edit((sheet) => sheet[kind].push({ name, ...blank }));
    event.target.reset();
    onAdded?.(name);
  }
  return html`<form class="row" onSubmit=${add}>
    <input class="grow" name="name" aria-label=${label} placeholder=${label} maxlength=${LONGEST_NAME}
      autocomplete="off" autocapitalize="words" />
    <button>${say("Add")}</button>
  </form>`;
}

/** Changes a name wherever the map uses it, or removes the thing. */
export function Renamer({ draft, kind, name, onRenamed }) {
  function change({ target }) {
    const typed = accepted(draft, kind, target.value, name);
    target.value = typed ?? name;
    if (!typed) return;
    draft.edit((sheet) => rename(sheet, kind, name, typed));
    onRenamed?.(typed);
  }
  function remove() {
    const needing = kind === "region" && draft.sheet.objective.find((each) => each.region === name);
    if (needing) draft.refuse(say("“{objective}” needs {region}. Rename the region, or change that objective first.", { objective: needing.name, region: name }));
    else drop(draft, kind, name);
  }
  return html`<div class="row" key=${name}>
    <input class="grow" aria-label=${say("Name of {name}", { name })} defaultValue=${name} maxlength=${LONGEST_NAME} onChange=${change} />
    <button class="quiet" aria-label=${say("Remove {name}", { name })} onClick=${remove}>✕</button>
  </div>`;
}

/** An empty name removes it. */
export function rename(sheet, kind, old, name) {
  const swap = (each) => (each === old ? name : each);
  const swapAll = (names) => names.map(swap).filter(Boolean);
  sheet[kind] = sheet[kind].map((each) => ({ ...each, name: swap(each.name) })).filter((each) => each.name);
  if (kind === "region") {
    for (const each of [...sheet.territory, ...sheet.objective]) each.region = swap(each.region);
  } else if (kind === "objective") {
    for (const scenario of sheet.scenario) scenario.objectives = swapAll(scenario.objectives);
  } else {
    for (const each of sheet.territory) each.borders = swapAll(each.borders);
    moveScenarios(sheet, old, name);
  }
}

/** One territory's wagons and units go to another, or with an empty name to none. */
export function moveScenarios(sheet, old, name) {
  const swap = (each) => (each === old ? name : each);
  for (const scenario of sheet.scenario) {
    scenario.wagons = [...new Set(scenario.wagons.map(swap))].filter(Boolean);
    for (const side of SIDES) {
      const counts = Object.entries(scenario[side]).map(([each, units]) => [swap(each), units]);
      scenario[side] = Object.fromEntries(counts.filter(([each]) => each));
    }
  }
}
