// @ts-check
// A throw: the tray's state or the keys for the dice, never both.

/** @import { Asked, Dice, Option, Roll, Shown, Tray } from "../types.js" */
import { photograph } from "../../camera/photo.js";
import { html } from "../../vendor/preact.js";
import { say } from "../../words.js";
import { DicePad, Die, FACES, diceAllowed, isFull, isLegal } from "../dice.js";
import { suggestionOf } from "../play/draft.js";
import { act, nameOf, tell } from "../table.js";
import { Offered, buttonOf, endsPhase, pickAgain } from "./options.js";

const SHAMBLER_THROWS = "shambler";
const ROWS = 1;
/** Beside the dice and the tools. The rest go under More. */
const MOST_ANSWERS = 5;
/** @type {Record<string, string>} */
const STATES = { moving: say("The dice are rolling…"), still: say("Reading the dice…"), read: say("The dice are read.") };

const isInDoubt = (/** @type {Tray} */ { dice = [] }) => dice.flat().some((die) => !die.sure);

/** @param {Asked<Roll>} asked @returns {Shown} */
export function roll(asked) {
  const { view, prompt, draft, change, send, typesDice, setTypesDice } = asked;
  const { dice, options } = prompt;
  const tray = view.faults.camera && !view.status.tray?.photo ? undefined : view.status.tray;
  const isBegun = draft.faces.flat().length > 0;
  const hasDoubt = tray && isInDoubt(tray);
  const watched = isBegun || (typesDice && !hasDoubt) ? undefined : tray;

  /** @param {number[][]} faces */
  function enter(faces) {
    change({ faces });
    if (isFull(dice, faces)) send(faces);
  }

  const suggestion = suggestionOf(prompt);
  const next = view.dice_wait && html`<button class="primary next" onClick=${asked.next}>${say("Next")}</button>`;
  const fromTray = watched && (next || trayButton(watched, Boolean(suggestion)));
  const isDocked = (/** @type {Option} */ option) => endsPhase(option) || (option.id === SHAMBLER_THROWS && !watched);
  const others = options.filter((option) => option !== suggestion && isDocked(option));
  const docked = suggestion ? [...others, suggestion] : others;
  /** @param {string} label @param {() => unknown} onClick */
  const way = (label, onClick) => html`<button class="option way" onClick=${onClick}>${label}</button>`;
  const otherWays = [
    tray && !isBegun && !hasDoubt && way(typesDice ? say("Use the tray") : say("Type the dice"), () => setTypesDice(!typesDice)),
    watched?.dice?.some((hand) => hand.length) && way(say("Start again"), () => act("/api/camera/restart")),
    watched?.counted && way(say("Count the same dice again"), () => act("/api/camera/use", { again: true })),
  ].filter(Boolean);
  const typedTheLast = view.amend && view.recent.at(-1)?.given.source === "phone";
  const photo = !typedTheLast && !hasDoubt && !draft.picked.length && tray?.source !== "drawn" && (!watched || view.faults.camera || watched.dice?.flat().length) && html`
    <button class="lesser photo" aria-label=${say("Photograph the throw")} title=${say("Photograph the throw")}
      onClick=${() => photograph(view.revision).catch((error) => tell(error.message))}>
      <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M2 7h5l2-3h6l2 3h5v13H2z" /><circle cx="12" cy="13" r="4" /></svg>
    </button>`;
  return {
    row: buttonOf(asked),
    body: html`
      ${!draft.picked.length && (watched
        ? html`<${Watching} tray=${watched} dice=${dice} />`
        : html`<${DicePad} dice=${dice} faces=${draft.faces} onChange=${enter} />`)}
      <${Offered} asked=${asked} docked=${docked} rows=${ROWS} room=${MOST_ANSWERS - docked.length - otherWays.length - (fromTray ? 1 : 0)} extras=${otherWays} />`,
    actions: isBegun
      ? html`<button class="lesser" onClick=${() => change({ faces: dice.map(() => []) })}>${say("Clear")}</button>
          ${isLegal(dice, draft.faces) && html`<button class="primary" onClick=${() => send(draft.faces)}>${say("Use these dice")}</button>`}`
      : [pickAgain(asked), photo, docked.map(buttonOf(asked, fromTray ? undefined : suggestion)), fromTray],
  };
}

/** Dice that were counted once are never the main button's. @param {Tray} tray @param {boolean} hasSuggestion */
function trayButton({ can_throw, usable, state }, hasSuggestion) {
  if (can_throw) return html`<button class="primary" onClick=${() => act("/api/camera/throw")}>${say("Throw")}</button>`;
  return usable && (state === "still" || !hasSuggestion) &&
    html`<button class="primary" onClick=${() => act("/api/camera/use", { again: false })}>${say("Use the dice that lie there")}</button>`;
}

/** @param {{tray: Tray, dice: Dice[]}} props */
function Watching({ tray, dice }) {
  const wanted = dice.map(({ side, min, max }) => html`<span class="wanted"><b>${nameOf(side)}</b> ${diceAllowed(min, max)}</span>`);
  return html`<div class="tray ${tray.state} ${tray.doubt ? "doubt" : ""}" role="status">
    <span class="grow">${(tray.reason !== "late-die" && tray.text) || STATES[tray.state] || wanted}</span>
    ${tray.dice?.flatMap((hand, side) => hand.map(({ face, colour, sure, symbol }) => html`
      <${Die} face=${symbol ? "?" : face} colour=${colour || dice[side]?.colour} kind=${sure ? "" : "doubtful"} />`))}
  </div>
  ${isInDoubt(tray) && html`<div role="group" aria-label=${say("The doubtful die")}>
    <p class="label">${say("The doubtful die shows")}</p>
    <div class="keys">${FACES.map((face) => html`<button onClick=${() => act("/api/camera/face", { face })}>${face}</button>`)}</div>
  </div>`}`;
}
