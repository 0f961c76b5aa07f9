// The front yard of a skirmish: the house on the left, five lanes, and the street on the right.

import { Arrows, Stage, Tag, html, percent, stylesheet } from "./kit.js";
import { Cards, pieces } from "./pvz.js";
import { say, sayCount, translated } from "../words.js";

await stylesheet("/static/boards/lawn.css");

const LANES = [..."ABCDE"];
const PORCH = 10;
const STEPS = Array.from({ length: PORCH + 1 }, (_, step) => step);
const [WIDE, HIGH, HOUSE, TOP] = [48, 72, 22, 24];
const [WIDTH, HEIGHT] = [HOUSE + STEPS.length * WIDE, TOP + LANES.length * HIGH + 12];

function nameOf(lane, step) {
  return { 0: `Sidewalk ${lane}`, [PORCH]: `Porch ${lane}` }[step] ?? `${lane}${step}`;
}

const xOf = (step) => HOUSE + (PORCH - step + 0.5) * WIDE;
const yOf = (row) => TOP + (row + 0.5) * HIGH;
const SQUARES = LANES.flatMap((lane, row) => STEPS.map((step) => ({ place: nameOf(lane, step), row, step })));
const CENTRES = new Map(SQUARES.map(({ place, row, step }) => [place, [xOf(step), yOf(row)]]));
const at = (place) => CENTRES.get(place);

/** A round sprout for plants and a headstone for zombies, so that colour is not the only sign. */
function Group({ plants, zombies, acted }) {
  const shape = plants
    ? html`<path class="leaves" d="M0-12C-2-22-9-25-16-23-14-15-7-12 0-12C2-22 9-25 16-23 14-15 7-12 0-12z" />
        <circle class="piece" cy="4" r="18" />`
    : html`<path class="piece" d="M-17 22V-4a17 17 0 0 1 34 0V22z" /><path class="crack" d="M5-20l-3 5 4 3" />`;
  return html`<g class="group ${plants ? "sprout" : "shambling"} ${acted ? "acted" : ""}">
    ${shape}<text class="figure" y="5">${plants || zombies}</text>
  </g>`;
}

function Square({ place, row, step, held, play }) {
  const { note, odds } = play.place(place);
  const ground = { 0: "sidewalk", [PORCH]: "porch" }[step] ?? ((row + step) % 2 ? "grass" : "mown");
  const units = held.plants ? pieces("Plants", held.plants) : held.zombies ? pieces("Zombies", held.zombies) : say("empty");
  const fields = { place: translated(place), pieces: units };
  const label = held.acted ? say("{place}: {pieces}, has acted", fields) : say("{place}: {pieces}", fields);
  return html`<g ...${play.target(place, label, ground)} transform="translate(${at(place)})">
    <rect class="ground" x=${-WIDE / 2} y=${-HIGH / 2} width=${WIDE} height=${HIGH} />
    <rect class="halo" x=${2 - WIDE / 2} y=${2 - HIGH / 2} width=${WIDE - 4} height=${HIGH - 4} rx="6" />
    ${held.plants + held.zombies > 0 && html`<${Group} ...${held} />`}
    ${note && html`<${Tag} x=${0} y=${-22} size=${17} kind="count">${note}<//>`}
    ${odds != null && html`<${Tag} x=${0} y=${-25} size=${13} kind="odds">${percent(odds)}<//>`}
  </g>`;
}

/** Arrows run along the pieces' feet. A hop to the right would bow up over them, so it is kept straight. */
function Footprints({ arrows }) {
  const paths = arrows.map((arrow) => {
    const [from, to] = arrow.path.map((place) => [at(place)[0], at(place)[1] + 28]);
    const halfway = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
    return { ...arrow, path: to[0] > from[0] ? [from, halfway, to] : [from, to] };
  });
  return html`<${Arrows} play=${{ arrows: paths }} at=${(point) => point} size=${13} gap=${4} />`;
}

/** The lanes' letters and the squares' numbers, which stay at the edges of the part in view. */
function edges({ x, y }) {
  const [left, top] = [Math.max(0, x), Math.max(0, y)];
  return html`<g class="lawn" aria-hidden="true"><g class="edge">
    <rect class="house" x=${left} y=${TOP} width=${HOUSE} height=${LANES.length * HIGH} />
    ${LANES.map((lane, row) => html`<text class="lane" x=${left + HOUSE / 2} y=${yOf(row)}>${lane}</text>`)}
    <rect class="sky" y=${top} width=${WIDTH} height=${TOP} />
    ${STEPS.map((step) => html`<text class=${step % PORCH ? "" : "word"} x=${xOf(step)} y=${top + TOP / 2}>
      ${{ 0: say("Sidewalk"), [PORCH]: say("Porch") }[step] ?? step}</text>`)}
  </g></g>`;
}

export default function Board({ view, play }) {
  const deploying = view.prompt?.kind === "allocate";
  // The view follows whole lanes, and a zoom lasts no longer than a turn, so no square is left out of sight.
  const steps = play.lines.flatMap(({ places = [], orders = [] }) => (places.length ? [] : orders.filter(({ path }) => path)));
  const arrows = [...play.arrows, ...steps.map(({ place, path }) => ({ path: [place, ...path], kind: "move" }))];
  const named = deploying ? [] : [...play.focus, ...steps.map(({ place }) => place)];
  const lanes = SQUARES.filter(({ place }) => named.includes(place)).map(({ row }) => LANES[row]);
  const focus = lanes.flatMap((lane) => [nameOf(lane, 0), nameOf(lane, PORCH)]);
  return html`<${Stage} key="${view.turn} ${deploying}" width=${WIDTH} height=${HEIGHT} label=${say("The front yard")} roomy=${0.55}
    overlay=${edges} play=${{ ...play, focus }} at=${at}>
    <g class="lawn ${deploying ? "deploying" : ""}">
      ${SQUARES.map((each) => html`<${Square} key=${each.place} ...${each} held=${view.board.squares[each.place]} play=${play} />`)}
      <${Footprints} arrows=${arrows} />
    </g>
  <//>`;
}

export function facts({ board, phase }) {
  return Object.fromEntries(Object.entries(board.players).map(([faction, player]) => {
    const acting = faction === board.faction && ["deploy", "advance", "act"].includes(phase);
    const reserve = board.reserves[faction];
    if (!acting) return [player, say("{count} in reserve", { count: reserve })];
    return [player, sayCount("{reserve} in reserve, {count} action", "{reserve} in reserve, {count} actions", board.actions, { reserve })];
  }));
}

export const Aside = ({ view }) => html`<${Cards} cards=${view.board.cards} />`;
