// Dice: drawn, paired with their verdict, and entered by hand.

import { html } from "../vendor/preact.js";
import { say, sayCount } from "../words.js";
import { nameOf } from "./table.js";

export const FACES = [1, 2, 3, 4, 5, 6];
const CORNERS = [[8, 8], [22, 22], [22, 8], [8, 22], [8, 15], [22, 15]];
const BODIES = {
  red: "#d5372d", blue: "#2f6fd0", green: "#23864d", black: "#2a2e31", purple: "#7f4cc4",
  yellow: "#f2d04b", orange: "#f0973a", white: "#f0ecdc",
};
const PALE = ["white", "yellow", "orange"];
const FATES = {
  wins: (face) => say("{face}, wins", { face }),
  beaten: (face) => say("{face}, beaten", { face }),
  spare: (face) => say("{face}, spare", { face }),
  doubtful: (face) => say("{face}, doubtful", { face }),
};

export function Die({ face, colour, kind = "" }) {
  const known = colour in BODIES ? colour : "white";
  const ink = PALE.includes(known) ? "#0b100e" : "#fff";
  const pips = !FACES.includes(face) ? [] : [...CORNERS.slice(0, face - (face % 2)), ...(face % 2 ? [[15, 15]] : [])];
  return html`<svg class="die ${kind}" viewBox="0 0 30 30" role="img" aria-label=${FATES[kind]?.(face) ?? face}>
    <rect x=".5" y=".5" width="29" height="29" rx="6" fill=${BODIES[known]} />
    ${pips.map(([x, y]) => html`<circle cx=${x} cy=${y} r="2.9" fill=${ink} />`)}
    ${!pips.length && html`<text x="15" y="22.5" font-size="21" font-weight="800" text-anchor="middle" fill=${ink}>${face}</text>`}
    ${kind === "beaten" && html`<path d="M0 21L30 9" />`}
  </svg>`;
}

/** A row for each side. In a battle each column is a pair, and the beaten die is struck out. */
export function Hands({ hands, pairs }) {
  const fate = (side, i) => (!pairs.length ? "" : i >= pairs.length ? "spare" : pairs[i] === side ? "wins" : "beaten");
  return html`<div class="hands">
    ${hands.map(({ side, faces, colours }, row) => html`
      <span class="thrower">${nameOf(side)}</span>
      <span class="faces">${faces.map((face, i) => html`
        <${Die} face=${face} colour=${colours[i] || (pairs.length && !row ? "red" : "white")} kind=${fate(row, i)} />`)}
      </span>`)}
  </div>`;
}

export function Throw({ hands, pairs, verdict }) {
  return html`<figure class="throw">
    <${Hands} hands=${hands} pairs=${pairs} />
    <figcaption>${verdict.full.split(/(\d(?:-\d)+)/).map((part, i) => (i % 2 ? html`<span>${part}</span>` : part))}</figcaption>
  </figure>`;
}

export const diceAllowed = (min, max) => (min === max ? sayCount("{count} die", "{count} dice", max) : say("{min} to {max} dice", { min, max }));
export const isLegal = (dice, faces) => dice.every(({ min }, side) => faces[side].length >= min);
export const isFull = (dice, faces) => dice.every(({ max }, side) => faces[side].length === max);

/** Tap a face to add a die, and a die to take it away. */
export function DicePad({ dice, faces, onChange }) {
  const set = (side, hand) => onChange(faces.map((each, i) => (i === side ? hand : each)));
  return dice.map(({ side, min, max, colour }, i) => html`
    <div class="pad" role="group" aria-label=${say("Dice of {side}", { side: nameOf(side) })}>
      <div class="slots">
        <span class="grow"><b>${nameOf(side)}</b> <small>${diceAllowed(min, max)}</small></span>
        ${faces[i].map((face, at) => html`
          <button aria-label=${say("Take back the {face}", { face })} onClick=${() => set(i, faces[i].filter((_, n) => n !== at))}>
            <${Die} face=${face} colour=${colour} />
          </button>`)}
        ${Array.from({ length: max - faces[i].length }, () => html`<span class="slot" />`)}
      </div>
      <div class="keys">
        ${FACES.map((face) => html`
          <button disabled=${faces[i].length >= max} onClick=${() => set(i, [...faces[i], face])}>${face}</button>`)}
      </div>
    </div>`);
}
