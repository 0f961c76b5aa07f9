// @ts-check
// A throw: the tray's state or the keys for the dice, never both.

/** @import { Asked, Dice, Roll, Shown, Tray } from "../types.js" */
import { photograph } from "../../camera/photo.js";
import { html } from "../../vendor/preact.js";
import { DicePad, Die, FACES, isFull, isLegal } from "../dice.js";
import { suggestionOf } from "../draft.js";
import { act, tell } from "../table.js";
import { DONE, Offered, buttonOf, pickAgain } from "./options.js";

const SHAMBLER_THROWS = "shambler";
const ROWS = 1;
/** @type {Record<string, string>} */
const STATES = { waiting: "Tray: throw now", moving: "Tray: moving…", still: "Tray: reading…", read: "Tray: read" };

/** @param {Asked<Roll>} asked @returns {Shown} */
export function roll(asked) {
  const { view, prompt, draft, change, send, typesDice, setTypesDice } = asked;
  const { dice, options } = prompt;
  const tray = view.faults.camera ? undefined : view.status.tray;
  const isBegun = draft.faces.flat().length > 0;
  const hasDoubt = tray?.dice?.flat().some((die) => !die.sure);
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
  const otherWays = html`
    ${tray && !isBegun && !hasDoubt &&
    html`<button class="quiet" onClick=${() => setTypesDice(!typesDice)}>${typesDice ? "Use the tray" : "Type the dice"}</button>`}
    ${!hasDoubt && tray?.source !== "drawn" &&
    html`<button class="quiet" onClick=${() => photograph(view.revision).catch((error) => tell(error.message))}>Photograph the throw</button>`}`;
  return {
    row: buttonOf(asked),
    body: html`
      ${!draft.picked.length && (watched
        ? html`<${Watching} tray=${watched} dice=${dice}>${otherWays}<//>`
        : html`<${DicePad} dice=${dice} faces=${draft.faces} onChange=${enter} /><div class="ways">${otherWays}</div>`)}
      <${Offered} asked=${asked} docked=${docked} rows=${ROWS} />`,
    actions: isBegun
      ? html`<button class="lesser" onClick=${() => change({ faces: dice.map(() => []) })}>Clear</button>
          <button class="primary" disabled=${!isLegal(dice, draft.faces)} onClick=${() => send(draft.faces)}>Use these dice</button>`
      : [pickAgain(asked), docked.map(buttonOf(asked, fromTray ? undefined : suggestion)), fromTray],
  };
}

/** Dice that were counted once are never the main button's. @param {Tray} tray @param {boolean} hasSuggestion */
function trayButton({ can_throw, usable, state }, hasSuggestion) {
  if (can_throw) return html`<button class="primary" onClick=${() => act("/api/camera/throw")}>Throw</button>`;
  return usable && (state === "still" || !hasSuggestion) &&
    html`<button class="primary" onClick=${() => act("/api/camera/use", { again: false })}>Use the dice that lie there</button>`;
}

/** @param {{tray: Tray, dice: Dice[], children: unknown}} props */
function Watching({ tray, dice, children }) {
  const seen = tray.dice?.flat() ?? [];
  const state = tray.counted && tray.state === "waiting" ? "Tray: throw again" : STATES[tray.state];
  return html`<div class="tray ${tray.state} ${tray.doubt ? "doubt" : ""}" role="status">
    <span class="grow">${tray.text || state || "Tray: resting"}</span>
    ${tray.dice?.flatMap((hand, side) => hand.map(({ face, colour, sure }) => html`
      <${Die} face=${face} colour=${colour || dice[side]?.colour} kind=${sure ? "" : "doubtful"} />`))}
  </div>
  ${seen.some((die) => !die.sure) && html`<div role="group" aria-label="The doubtful die">
    <p class="label">The doubtful die shows</p>
    <div class="keys">${FACES.map((face) => html`<button onClick=${() => act("/api/camera/face", { face })}>${face}</button>`)}</div>
  </div>`}
  <div class="ways">
    ${children}
    ${seen.length > 0 && html`<button class="quiet" onClick=${() => act("/api/camera/restart")}>Start again</button>`}
    ${tray.counted && html`<button class="quiet" onClick=${() => act("/api/camera/use", { again: true })}>Count the same dice again</button>`}
  </div>`;
}
