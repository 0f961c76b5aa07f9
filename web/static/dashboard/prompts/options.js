// @ts-check
// Options as buttons: those that are worth room on the screen, and the list of them all.

/** @import { Asked, Option, Shown } from "../types.js" */
import { html, useState } from "../../vendor/preact.js";
import { say, translated } from "../../words.js";
import { endingAt, optionsOf, sum } from "../play/draft.js";
import { Odds, grouped } from "../parts.js";
import { isFollowed } from "../table.js";

const COLUMNS = 6;
const KEY_LETTERS = 3;
const HALF_ROW_LETTERS = 18;
const HALF_ROW_DETAIL = 48;
const FEW = 4;
const MOST_SHORTCUTS = 6;
const SEARCHED_FROM = 13;

export const endsPhase = (/** @type {Option} */ { id, ends_turn, rare }) => (id === "done" || Boolean(ends_turn)) && !rare;

/** How many of a row's six columns it takes. @param {Option} option */
function spanOf({ label, detail = "", odds }) {
  if (label.length <= KEY_LETTERS && !detail) return 1;
  const letters = label.length + (odds == null ? 0 : 5);
  return letters <= HALF_ROW_LETTERS && detail.length <= HALF_ROW_DETAIL ? 3 : COLUMNS;
}

const rowsOf = (/** @type {Option[]} */ options) => sum(options.map(spanOf)) / COLUMNS;

/** A key means nothing without its heading, so as the main button it has both. @param {{option: Option, primary?: boolean, onPick: (id: string) => void}} props */
export function OptionButton({ option, primary, onPick }) {
  const kind = primary ? "primary" : option.drastic ? "danger" : "";
  return html`<button class="option span-${spanOf(option)} ${kind} ${isFollowed(option) ? "followed" : ""}" data-option=${option.id} onClick=${() => onPick(option.id)}>
    <span>${primary && option.group && spanOf(option) === 1 && `${option.group}: `}${option.label}${option.detail && html`<small>${option.detail}</small>`}</span>
    <${Odds} chance=${option.odds} />
  </button>`;
}

/** @param {Asked} asked @param {Option} [suggestion] */
export function buttonOf({ send }, suggestion) {
  return (/** @type {Option} */ option) => html`<${OptionButton} key=${option.id} option=${option} primary=${option === suggestion} onPick=${send} />`;
}

export const isOnBoard = (/** @type {Asked} */ { prompt, isDrawn }) => isDrawn && optionsOf(prompt).some(({ places }) => places?.length);

/** Leads to every answer, for those that have no button of their own. @param {{asked: Asked, isAlone: boolean}} props */
export function ListButton({ asked, isAlone }) {
  const label = isOnBoard(asked) ? (isAlone && asked.prompt.kind !== "roll" && !asked.view.checklist.length ? say("Tap the map, or list all") : say("List")) : say("More");
  return html`<button class="option list all ${isAlone ? "span-6" : "span-3"}" aria-haspopup="dialog" onClick=${() => asked.openList()}>${label}</button>`;
}

/** @param {Asked} asked */
export function pickAgain({ draft, change }) {
  return draft.picked.length > 0 && html`<button class="lesser" onClick=${() => change({ picked: [] })}>${say("Pick again")}</button>`;
}

/** A place that several options share gets one button, which picks it as a tap would. @param {Option[]} options */
function sharedPlaces(options) {
  const shared = grouped(options, ({ places }) => JSON.stringify(places)).map(([, group]) => /** @type {Option[]} */ (group));
  return shared.length <= MOST_SHORTCUTS && shared.every(([first, second]) => !second || first.group) ? shared : [];
}

/**
 * The options that are worth room, in about `rows` rows. The board stands for those with places,
 * and a button for each group that is drastic or does not fit. The list has them all.
 * @param {{asked: Asked, docked: Option[], rows: number, room?: number, extras?: unknown[]}} props `room` is the most buttons for options.
 */
export function Offered({ asked, docked, rows, room = Infinity, extras = [] }) {
  const { prompt, draft, change, openList, isDrawn } = asked;
  const button = buttonOf(asked);
  if (draft.picked.length) {
    const ending = endingAt(prompt, draft.picked);
    return ending.length > 0 && html`<div class="options">
      ${ending.length > 1 && html`<h3>${ending[0].group || draft.picked.map(translated).join(", ")}</h3>`}${ending.map(button)}
    </div>`;
  }
  const atHand = optionsOf(prompt).filter((option) => option.at_hand && !docked.includes(option));
  const others = optionsOf(prompt).filter((option) => !docked.includes(option) && !atHand.includes(option));
  if (asked.isFollowing) return html`<${OptionList} options=${[...atHand, ...others]} row=${button} isPlain /><div class="options">${extras}</div>`;
  const usual = others.filter(({ rare }) => !rare);
  const placed = usual.filter(({ places }) => isDrawn && places?.length);
  const loose = usual.filter((option) => !placed.includes(option));
  const folded = loose.filter(({ group, drastic }) => group && (drastic || rowsOf(loose) > rows));
  const open = loose.filter((option) => !folded.includes(option));
  const most = Math.max(FEW, 2 * rows);
  const plain = rowsOf(open) <= rows ? open : open.slice(0, open.length > 2 * most ? 0 : most);
  const shared = sharedPlaces(placed);
  const isCrowded = rowsOf([...plain, ...shared.map(([first]) => first)]) > rows;
  const shortcuts = isCrowded ? shared.filter((options) => options.length > 1) : shared;
  /** @param {Option[]} options */
  function shortcut([first, second]) {
    if (!second) return button(first.odds == null ? first : { ...first, detail: "" }); // The map has its figures.
    const keys = endingAt(prompt, first.places ?? []);
    // With no other place to pick, its keys come up at once.
    if (shared.length === 1 && rowsOf(keys) <= rows + 1) return keys.map(button);
    return html`<button class="option chip" onClick=${() => change({ picked: first.places })}>${first.group}</button>`;
  }
  const buttons = [
    ...atHand.map(button),
    ...shortcuts.map(shortcut),
    ...plain.map(button),
    ...grouped(folded).map(([group]) => html`
      <button class="option list span-3" aria-haspopup="dialog" onClick=${() => openList(group)}>${group}</button>`),
  ];
  const isPartial = shortcuts.flat().length + plain.length + folded.length < others.length || buttons.length > room;
  if (isPartial) buttons.splice(Math.max(atHand.length, room - 1));
  return (others.length + atHand.length > 0 || extras.length > 0) && html`<div class="options">
    ${buttons}${isPartial && html`<${ListButton} asked=${asked} isAlone=${!buttons.length && !extras.length} />`}${extras}
  </div>`;
}

/** Options under their headings, with the rare ones last. @param {{options: Option[], row: NonNullable<Shown["row"]>, isPlain?: boolean}} props */
export function OptionList({ options, row, isPlain }) {
  const [typed, setTyped] = useState("");
  const words = typed.toLowerCase().trim();
  const found = options.filter(({ label, group = "" }) => `${label} ${group}`.toLowerCase().includes(words));
  const ordered = [...found.filter(({ rare }) => !rare), ...found.filter(({ rare }) => rare)];
  return html`
    ${options.length >= SEARCHED_FROM && !isPlain &&
    html`<input type="search" aria-label=${say("Find in the list")} placeholder=${say("Find in the list")}
      value=${typed} onInput=${(/** @type {{target: HTMLInputElement}} */ { target }) => setTyped(target.value)} />`}
    ${grouped(ordered, ({ group, rare }) => group ?? (rare ? say("Seldom needed") : "")).map(([heading, group]) => html`
      <div key=${heading} class="options">${heading && html`<h3>${heading}</h3>`}${group.map(row)}</div>`)}
    ${!found.length && words && html`<p class="dim">${say("Nothing on offer has that in its name.")}</p>`}`;
}
