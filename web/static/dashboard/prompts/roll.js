// @ts-check
// A throw: the tray's state or the keys for the dice, never both.

/** @import { Asked, Dice, Roll, Shown, Tray } from "../types.js" */
import { photograph } from "../../camera/photo.js";
import { html } from "../../vendor/preact.js";
import { DicePad, Die, FACES, isFull, isLegal } from "../dice.js";
import { suggestionOf } from "../play/draft.js";
import { act, tell } from "../table.js";
import { DONE, Offered, buttonOf, pickAgain } from "./options.js";

const SHAMBLER_THROWS = "shambler";
const ROWS = 1;
/** @type {Record<string, string>} */
const STATES = { waiting: "Tray: throw now", moving: "Tray: moving…", still: "Tray: reading…", read: "Tray: read" };

const isInDoubt = (/** @type {Tray} */ { dice = [] }) => dice.flat().some((die) => !die.sure);

/** @param {Asked<Roll>} asked @returns {Shown} */
export function roll(asked) {
  const { view, prompt, draft, change, send, typesDice, setTypesDice } = asked;
  const { dice, options } = prompt;
  const tray = view.faults.camera ? undefined : view.status.tray;
  const isBegun = draft.faces.flat().length > 0;
  const hasDoubt = tray && isInDoubt(tray);
  const watched = isBegun || (typesDice && !hasDoubt) ? undefined : tray;

  /** @param {number[][]} faces */
  function enter(faces) {
    change({ faces });
    if (isFull(dice, faces)) send(faces);
  }

  const suggestion = suggestionOf(prompt);
  const fromTray = watched && trayButton(watched, Boolean(suggestion));
  const isDocked = (/** @type {string} */ id) => id === DONE || (id === SHAMBLER_THROWS && !fromTray);
  const others = options.filter((option) => option !== suggestion && isDocked(option.id));
  const docked = suggestion ? [...others, suggestion] : others;
  /** @param {string} label @param {() => unknown} onClick */
  const way = (label, onClick) => html`<button class="option way" onClick=${onClick}>${label}</button>`;
  const otherWays = [
    tray && !isBegun && !hasDoubt && way(typesDice ? "Use the tray" : "Type the dice", () => setTypesDice(!typesDice)),
    watched?.dice?.some((hand) => hand.length) && way("Start again", () => act("/api/camera/restart")),
    watched?.counted && way("Count the same dice again", () => act("/api/camera/use", { again: true })),
  ].filter(Boolean);
  const photo = !hasDoubt && !draft.picked.length && tray?.source !== "drawn" && html`
    <button class="lesser photo" aria-label="Photograph the throw" title="Photograph the throw"
      onClick=${() => photograph(view.revision).catch((error) => tell(error.message))}>
      <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M2 7h5l2-3h6l2 3h5v13H2z" /><circle cx="12" cy="13" r="4" /></svg>
    </button>`;
  return {
    row: buttonOf(asked),
    body: html`
      ${!draft.picked.length && (watched
        ? html`<${Watching} tray=${watched} dice=${dice} />`
        : html`<${DicePad} dice=${dice} faces=${draft.faces} onChange=${enter} />`)}
      <${Offered} asked=${asked} docked=${docked} rows=${ROWS} extras=${otherWays} />`,
    actions: isBegun
      ? html`<button class="lesser" onClick=${() => change({ faces: dice.map(() => []) })}>Clear</button>
          <button class="primary" disabled=${!isLegal(dice, draft.faces)} onClick=${() => send(draft.faces)}>Use these dice</button>`
      : [pickAgain(asked), photo, docked.map(buttonOf(asked, fromTray ? undefined : suggestion)), fromTray],
  };
}

/** Dice that were counted once are never the main button's. @param {Tray} tray @param {boolean} hasSuggestion */
function trayButton({ can_throw, usable, state }, hasSuggestion) {
  if (can_throw) return html`<button class="primary" onClick=${() => act("/api/camera/throw")}>Throw</button>`;
  return usable && (state === "still" || !hasSuggestion) &&
    html`<button class="primary" onClick=${() => act("/api/camera/use", { again: false })}>Use the dice that lie there</button>`;
}

/** @param {{tray: Tray, dice: Dice[]}} props */
function Watching({ tray, dice }) {
  const state = tray.counted && tray.state === "waiting" ? "Tray: throw again" : STATES[tray.state];
  return html`<div class="tray ${tray.state} ${tray.doubt ? "doubt" : ""}" role="status">
    <span class="grow">${tray.text || state || "Tray: resting"}</span>
    ${tray.dice?.flatMap((hand, side) => hand.map(({ face, colour, sure }) => html`
      <${Die} face=${face} colour=${colour || dice[side]?.colour} kind=${sure ? "" : "doubtful"} />`))}
  </div>
  ${isInDoubt(tray) && html`<div role="group" aria-label="The doubtful die">
    <p class="label">The doubtful die shows</p>
    <div class="keys">${FACES.map((face) => html`<button onClick=${() => act("/api/camera/face", { face })}>${face}</button>`)}</div>
  </div>`}`;
}
