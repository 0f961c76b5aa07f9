// @ts-check
// Tracing the map over a photo of the board, step by step.

import { html, useState } from "../vendor/preact.js";
import { Canvas, placesOf } from "./canvas.js";
import { likelyBorders, middle, nearest } from "./geometry.js";
import {
  Chips, Count, LONGEST_NAME, Messages, Renamer, Select, UNNAMED_SITE,
  blankTerritory, drop, key, lostWith, moveScenarios, named, namesOf, rename, siteNames, tidy, toggleBorder, useKept,
} from "./parts.js";
import { PAPERS, borders } from "./shapes.js";
import { listed, marked, say, translated } from "../words.js";

/** @import {ComponentChildren} from "../vendor/preact.js" */
/** @import {Sheet} from "./canvas.js" */
/** @import {Pair, Place, Point} from "./geometry.js" */
/**
 * @typedef {object} Draft
 * @prop {(change: (sheet: Sheet) => void, notice?: string) => void} edit
 * @prop {Place[]} rulebook
 * @prop {(problem: string) => void} refuse
 * @prop {(file: File) => Promise<void>} takePhoto
 * @prop {() => void} turnPhoto
 * @prop {() => void} undo
 * @prop {Sheet[]} past
 * @prop {string} problem
 * @prop {boolean} unsent
 */
/** @typedef {{draft: Draft, sheet: Sheet}} Props */

const [TERRITORIES, IN_FOG, SITES] = [30, 11, 4];
const BONUSES = [1, 2, 3, 4, 5, 6, 7];
const isUnnamed = (/** @type {Place} */ place) => /^(#|Place )\d+$/.test(place.name);

/** @param {{draft: Draft, children: ComponentChildren, kind?: string}} props */
function PhotoButton({ draft, kind = "", children }) {
  const [isSending, setSending] = useState(false);
  async function send(/** @type {{target: HTMLInputElement}} */ { target }) {
    if (!target.files?.length) return;
    setSending(true);
    await draft.takePhoto(target.files[0]);
    target.value = "";
    setSending(false);
  }
  return html`<label class="button ${kind}">
    ${isSending ? say("Sending…") : children}<input class="unseen" type="file" accept="image/*" onChange=${send} />
  </label>`;
}

/** The first tab, until there is a photo. @param {Props} props */
export function TakePhoto({ draft }) {
  return html`<p>
      ${say("Shambler does not know the map in your box. Photograph the town side from above, with the phone sideways and no pieces on it. Then tap where each territory lies.")}
    </p>
    <${PhotoButton} draft=${draft} kind="primary">${say("Take or pick a photo")}<//>
    <p class="dim">${say("The photo stays on the box, and becomes the game's drawing. With no photo, use the other tabs.")}</p>
    <p class="dim">
      ${say("Two people can play with no map at all.")}
      ${" "}<a href="/?game=pvz-basic#new">${say("Play without tracing")}</a> · <a href="/town/practice">${say("Print the practice map")}</a>
    </p>`;
}

/** @param {Props} props */
function Places({ draft, sheet }) {
  const [brush, setBrush] = useKept("brush", 0);
  const [picked, pick] = useState("");
  const index = Math.min(brush, sheet.region.length - 1);
  const region = sheet.region.at(index);
  const places = placesOf(sheet);
  const moving = named(places, picked);

  /** @param {Point} point @param {number} reach */
  function tap(point, reach) {
    const near = nearest(places, point, reach * 0.6);
    pick("");
    if (moving && (!near || near === moving)) draft.edit((next) => Object.assign(named(next.territory, picked), { at: point }));
    else if (near && region && near.region !== region.name) {
      draft.edit((next) => Object.assign(named(next.territory, near.name), { region: region.name }));
    } else if (near) pick(near.name);
    else if (places.length >= TERRITORIES) draft.refuse(say("All 30 are placed. Tap one to move or remove it."));
    else draft.edit((next) => next.territory.push({ ...blankTerritory(), name: freeName(next), region: region?.name ?? "", at: point }));
  }

  function finishRegion(/** @type {number | null} */ bonus) {
    draft.edit((next) => Object.assign(next.region[index], { bonus }));
    setBrush(Math.min(index + 1, sheet.region.length - 1));
    pick("");
  }

  const within = (/** @type {string} */ name) => places.filter((each) => each.region === name).length;
  return html`<p class="hint"><b>${region?.name}</b><br />${say("Tap its territories, then its bonus.")}</p>
    <${Canvas} ...${{ sheet, picked }} onTap=${tap} />
    ${moving
      ? html`<div class="row">
          <span class="grow">${say("Tap where {place} should lie.", { place: picked })}</span>
          <button onClick=${() => draft.edit((next) => unplace(next, moving))}>${say("Remove")}</button>
          <button onClick=${() => pick("")}>${say("Leave it")}</button>
        </div>`
      : html`<div class="keys" role="group" aria-label=${say("Bonus")}>
          ${BONUSES.map((bonus) => html`
            <button aria-pressed=${region?.bonus === bonus} disabled=${!region} onClick=${() => finishRegion(bonus)}>+${bonus}</button>`)}
        </div>`}
    <div class="brushes" role="group" aria-label=${say("Regions")}>
      ${sheet.region.map(({ name, bonus }, i) => html`<button aria-pressed=${i === index} onClick=${() => setBrush(i)}>
        <i style=${{ background: PAPERS[i] }}>${within(name)}</i><span>${name}</span>${bonus !== null && html`<small>+${bonus}</small>`}
      </button>`)}
    </div>
    <details>
      <summary>${say("The photo, and this region's name")}</summary>
      <div class="stack">
        <div class="row">
          <button onClick=${draft.turnPhoto}>${say("Turn the photo")}</button>
          <${PhotoButton} draft=${draft}>${say("Another photo")}<//>
          <button onClick=${() => draft.edit((next) => Object.assign(next, { photo: null }))}>${say("No photo")}</button>
        </div>
        ${region && html`<${Renamer} key=${region.name} kind="region" draft=${draft} name=${region.name} />
          <${Count} label=${say("Any other bonus")} none=${say("Not entered")} most=${30} value=${region.bonus} onPick=${finishRegion} />`}
      </div>
    </details>`;
}

/** @param {Sheet} sheet */
function freeName(sheet) {
  let number = 1;
  while (named(sheet.territory, `#${number}`)) number += 1;
  return `#${number}`;
}

/** A real name is kept for another place. @param {Sheet} sheet @param {Place} place */
function unplace(sheet, place) {
  if (isUnnamed(place)) rename(sheet, "territory", place.name, "");
  else named(sheet.territory, place.name).at = null;
}

/**
 * A name that the map knows already brings its borders, its fog and its wagons with it. What was
 * traced stays with the place. A rulebook name given by mistake goes back among the unplaced.
 * @param {Sheet} sheet @param {string} old @param {string} name @param {Place[]} rulebook
 */
function giveName(sheet, old, name, rulebook) {
  /** @type {Place} */
  const place = named(sheet.territory, old);
  /** @type {Place | undefined} */
  const mistaken = named(rulebook, old);
  const unplaced = () => sheet.territory.find((each) => !each.at && key(each.name) === key(name));
  if (mistaken && !unplaced() && key(old) !== key(name)) sheet.territory.push(Object.assign({ ...place }, blankTerritory(), { name }));
  const known = unplaced();
  if (!known) return rename(sheet, "territory", old, name);
  const site = place.site === UNNAMED_SITE ? "" : place.site;
  Object.assign(known, { at: place.at, region: place.region, fog: known.fog || (place.fog && !mistaken?.fog), site: site || known.site });
  for (const other of place.borders.filter((each) => !mistaken?.borders.includes(each))) {
    toggleBorder(sheet, old, other);
    if (other !== known.name && !known.borders.includes(other)) toggleBorder(sheet, known.name, other);
  }
  if (mistaken) return Object.assign(place, { at: null, fog: mistaken.fog, site: mistaken.site });
  moveScenarios(sheet, old, known.name);
  rename(sheet, "territory", old, "");
}

/** @param {Props} props */
function Names({ draft, sheet }) {
  const [picked, pick] = useState("");
  const [typed, setTyped] = useState("");
  const places = placesOf(sheet);
  /** @type {Place | undefined} */
  const place = named(places, picked) ?? places.find(isUnnamed);
  const unplaced = namesOf(sheet.territory.filter((each) => !each.at && key(each.name).includes(key(typed))));

  const suggestion = tidy(typed) && unplaced.length === 1 ? unplaced[0] : undefined;
  const asTyped = suggestion && key(suggestion) !== key(typed) ? [tidy(typed)] : [];
  function give(/** @type {string} */ name) {
    const twin = places.find((each) => each !== place && key(each.name) === key(name));
    if (twin) return draft.refuse(say("{name} is on the photo already. Give another name.", { name: twin.name }));
    if (!place || !name) return draft.refuse(say("Tap a place, and type its name."));
    draft.edit((next) => giveName(next, place.name, name, draft.rulebook));
    pick("");
    setTyped("");
  }
  function submit(/** @type {Event} */ event) {
    event.preventDefault();
    give(suggestion ?? tidy(typed));
  }

  const left = places.filter(isUnnamed).length;
  return html`<p class="hint">${place ? say("Name the ringed place. {count} to go.", { count: left }) : say("All have names. Tap one to change it.")}</p>
    <${Canvas} sheet=${sheet} picked=${place?.name} look=${place?.name}
      onTap=${(/** @type {Point} */ point, /** @type {number} */ reach) => pick(nearest(places, point, reach * 2)?.name ?? "")} />
    ${place && html`<form class="row" onSubmit=${submit}>
        <input class="grow" aria-label=${say("Name of this place")} placeholder=${isUnnamed(place) ? say("Type, or pick below") : place.name}
          value=${typed} onInput=${(/** @type {{target: HTMLInputElement}} */ { target }) => setTyped(target.value)}
          maxlength=${LONGEST_NAME} autocomplete="off" autocapitalize="words" enterkeyhint="next" />
        <button>${say("Name it")}</button>
      </form>
      <${Chips} label=${say("Names from the rulebook")} names=${[...unplaced, ...asTyped]} onTap=${give}
        isOn=${(/** @type {string} */ each) => each === suggestion} note=${(/** @type {string} */ each) => asTyped.includes(each) && say("as typed")} />`}`;
}

const isOn = (/** @type {Pair} */ [a, b]) => a.borders.includes(b.name);
const missingBorders = (/** @type {Place[]} */ places) => likelyBorders(places).filter((pair) => !isOn(pair));

/** A place that has any border already was checked, unless the map has hardly any. @param {Draft} draft @param {Sheet} sheet */
function proposeBorders(draft, sheet) {
  const places = placesOf(sheet);
  const hasFew = borders(places).length < places.length - 1;
  const proposed = missingBorders(places).filter((pair) => hasFew || pair.some((each) => !each.borders.length));
  if (!proposed.length) return;
  draft.edit((next) => {
    for (const [a, b] of proposed) toggleBorder(next, a.name, b.name);
  });
}

/** @param {Props} props */
function Borders({ draft, sheet }) {
  const [picked, pick] = useState("");
  const places = placesOf(sheet);
  /** @type {Pair[]} */
  const drawn = borders(places);
  const lines = [...missingBorders(places), ...drawn].map((pair) => ({ pair, isOn: isOn(pair), at: middle(pair) }));
  const toggle = (/** @type {Pair} */ [a, b]) => draft.edit((next) => toggleBorder(next, a.name, b.name));

  /** @param {Point} point @param {number} reach */
  function tap(point, reach) {
    const first = named(places, picked);
    const near = nearest(/** @type {(Place | typeof lines[0])[]} */ (first ? places : [...lines, ...places]), point, reach);
    pick(near && "name" in near && !first ? near.name : "");
    if (near && "pair" in near) toggle(near.pair);
    else if (near && first && near !== first) toggle([first, near]);
  }

  return html`<p class="hint">${picked ? say("Tap a neighbour of {place}.", { place: picked }) : say("Tap the ring on each wrong border.")}</p>
    <${Canvas} ...${{ sheet, picked, lines }} onTap=${tap} />
    <p class="dim">
      ${say("Shambler guessed these borders, so check each against your board. To add one, or a waterway, tap its two territories.")}
    </p>`;
}

/** @param {Props & {change: (place: Place, sheet: Sheet) => void}} props */
function Painting({ draft, sheet, change }) {
  /** @param {Point} point @param {number} reach */
  function tap(point, reach) {
    const near = nearest(placesOf(sheet), point, reach * 1.5);
    if (near) draft.edit((next) => change(named(next.territory, near.name), next));
  }
  return html`<${Canvas} sheet=${sheet} onTap=${tap} />`;
}

/** @param {Props} props */
function Fog({ draft, sheet }) {
  const count = placesOf(sheet).filter((each) => each.fog).length;
  // The rulebook's own is marked from the start, so a tap on it can only mean that it is in fog.
  const toggle = (/** @type {Place} */ place) => Object.assign(place, { fog: !place.fog || !!named(draft.rulebook, place.name)?.fog });
  return html`<p class="hint">${say("Tap each territory in fog: {count} of {most}.", { count, most: IN_FOG })}</p>
    <${Painting} ...${{ draft, sheet }} change=${toggle} />`;
}

/** @param {Props} props */
function Sites({ draft, sheet }) {
  const [picked, pick] = useState("");
  const holderOf = (/** @type {string} */ site) => placesOf(sheet).find((each) => each.site === site)?.name;
  /** @type {string[]} */
  const names = siteNames(sheet);
  const site = picked || names.find((each) => !holderOf(each));

  /** @param {Place} place @param {Sheet} next */
  function put(place, next) {
    for (const each of next.territory) if (each.site === site) each.site = "";
    place.site = site ?? "";
    if (placesOf(next).filter((each) => names.includes(each.site)).length >= SITES) {
      for (const each of next.territory) if (each.site === UNNAMED_SITE) each.site = "";
    }
    pick("");
  }

  return html`<p class="hint">${site ? say("Tap the territory with the {site}.", { site }) : say("All are placed. Pick one to move it.")}</p>
    <${Painting} ...${{ draft, sheet }} change=${site ? put : () => {}} />
    <${Chips} label=${say("Sites")} names=${names} isOn=${(/** @type {string} */ each) => each === site} onTap=${pick} note=${holderOf} />`;
}

/** A name that no place was given is a slip, or else not on this board. Only the owner can say. @param {Props} props */
function Unplaced({ draft, sheet }) {
  const places = placesOf(sheet);
  const [first, ...others] = namesOf(sheet.territory.filter((each) => !each.at));
  if (!first || places.length < TERRITORIES) return null;
  const give = (/** @type {string} */ old) => draft.edit((next) => giveName(next, old, first, draft.rulebook), say("{old} is now {name}.", { old, name: first }));
  function dropAll() {
    const notice = say("{count} names are removed, with their wagons. Undo brings them back.", { count: others.length + 1 });
    draft.edit((next) => {
      for (const name of [first, ...others]) rename(next, "territory", name, "");
    }, notice);
  }
  return html`<div class="card stack" key=${first}>
    <p>${say("No place is called {name}.", { name: first })} ${lostWith(sheet, "territory", first).join(" ")}</p>
    <${Select} label=${say("It is the place called")} value="" none=${say("Choose")} names=${namesOf(places).sort()} onPick=${give} />
    <div class="row">
      <button onClick=${() => drop(draft, "territory", first)}>${say("Not on my board")}</button>
      ${others.length > 0 && html`<button onClick=${dropAll}>${say("Remove all {count} unused names", { count: others.length + 1 })}</button>`}
    </div>
    ${others.length > 0 && html`<small>${say("Also unused: {names}", { names: listed(others) })}</small>`}
  </div>`;
}

/** @param {Props} props */
function Check({ draft, sheet }) {
  const lines = borders(placesOf(sheet)).map((/** @type {Pair} */ pair) => ({ pair, isOn: true }));
  return html`<${Unplaced} ...${{ draft, sheet }} />
    <p class="hint">${say("Is this your board?")}</p>
    <${Canvas} ...${{ sheet, lines }} onTap=${() => {}} />
    <p class="dim">${say("A scenario's units are asked for when it is first played. The objectives are under Lists.")}</p>`;
}

/** @type {Record<string, (props: Props) => unknown>} */
const STEPS = {
  [marked("Places")]: Places, [marked("Names")]: Names, [marked("Borders")]: Borders,
  [marked("Fog")]: Fog, [marked("Sites")]: Sites, [marked("Check")]: Check,
};

/** `children` are the checks and "Use this map". @param {Props & {onLists: () => void, children: ComponentChildren}} props */
export function Trace({ draft, sheet, onLists, children }) {
  const steps = Object.keys(STEPS);
  const [kept, setStep] = useKept("step", steps[0]);
  const count = placesOf(sheet).length;
  const step = count && steps.includes(kept) ? kept : steps[0];
  const following = steps[steps.indexOf(step) + 1];

  function go(/** @type {string} */ to) {
    if (to === "Borders") proposeBorders(draft, sheet);
    setStep(to);
  }

  return html`<div class="trace">
    <nav class="steps" aria-label=${say("Steps")}>
      ${steps.map((name) => html`<button aria-pressed=${name === step} disabled=${!count} onClick=${() => go(name)}>${translated(name)}</button>`)}
      <button onClick=${onLists}>${say("Lists")}</button>
    </nav>
    <section class="stack" aria-label=${translated(step)}><${STEPS[step]} ...${{ draft, sheet }} /></section>
    ${following
      ? html`<footer class="progress">
          <${Messages} draft=${draft} />
          <div class="row">
            <button disabled=${!draft.past.length} onClick=${draft.undo}>${say("Undo")}</button>
            <small class="grow" role="status">${draft.unsent ? say("Saving…") : say("Step {step} of {steps}: {count} of 30 placed", { step: steps.indexOf(step) + 1, steps: steps.length, count })}</small>
            <button class=${count >= TERRITORIES ? "primary" : ""} disabled=${!count} onClick=${() => go(following)}>${say("Next: {step}", { step: translated(following) })}</button>
          </div>
        </footer>`
      : children}
  </div>`;
}
