// @ts-check
// What never moves on a Zombie Plague board: ground, rooms, furniture, walls and coordinates.
// The play screen and the print pack both draw it, each with its own colours.

/** @import { Point } from "../dashboard/types.js" */
/** @import { House } from "./house-types.js" */
import { html } from "../vendor/preact.js";

export const CELL = 20;
export const HALF = CELL / 2;
/** Room for the rulers, to the left of the squares and above them. */
export const MARGIN = 24;
/** @type {Record<string, Point>} */
export const STRIDES = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

const FLOORS = 5;
const RULER_PX = 15;
/** A letter's usual width, in ems. */
const LETTER = 0.56;
/** Squares in a row that hold most names. */
const ROOMY_RUN = 4;
export const letter = (/** @type {number} */ column) => String.fromCharCode(65 + column);
const middle = (/** @type {number} */ index) => MARGIN + (index + 0.5) * CELL;

/** The middle of a square, "G14", or of an edge, "G14/H14". @param {string} name @returns {Point} */
export function centre(name) {
  const [one, other = one] = name.split("/");
  return [middle((one.charCodeAt(0) + other.charCodeAt(0)) / 2 - 65), middle((Number(one.slice(1)) + Number(other.slice(1))) / 2 - 1)];
}

export const isUpright = (/** @type {string} */ edge) => edge[0] !== edge.split("/")[1][0];

/** One path that covers these squares. @param {string[]} squares */
export const area = (squares) => squares.map(centre).map(([x, y]) => `M${x - HALF} ${y - HALF}h${CELL}v${CELL}h${-CELL}z`).join("");

/** @param {string[]} edges */
function lines(edges) {
  return edges.map((edge) => {
    const [x, y] = centre(edge);
    return isUpright(edge) ? `M${x} ${y - HALF}v${CELL}` : `M${x - HALF} ${y}h${CELL}`;
  }).join("");
}

/** The [x, y, width, height] that holds these squares. @param {string[]} squares */
export function box(squares, margin = 0) {
  const [xs, ys] = [0, 1].map((axis) => squares.map((square) => centre(square)[axis]));
  const [x, y] = [xs, ys].map((each) => Math.min(...each) - HALF - margin);
  return [x, y, Math.max(...xs) + HALF + margin - x, Math.max(...ys) + HALF + margin - y];
}

/** The squares that have one of these marks. @param {House} house @param {string} marks */
export const marked = (house, marks) =>
  house.squares.flatMap((row, r) => [...row].flatMap((mark, c) => (marks.includes(mark) ? [letter(c) + (r + 1)] : [])));

/** Its columns and rows. @param {House} house */
export const sizeOf = (house) => [house.squares[0].length, house.squares.length];

export const indoors = (/** @type {House} */ house) => [...Object.values(house.rooms), ...Object.values(house.outbuildings)].flat();
const upTo = (/** @type {number} */ count) => [...Array(count).keys()];

/** The outline of each named piece of furniture. @param {House} house */
function seams(house) {
  return Object.values(house.furniture).flatMap((squares) => {
    const has = new Set(squares.map((square) => String(centre(square))));
    return squares.map(centre).flatMap(([x, y]) => Object.values(STRIDES)
      .filter(([dx, dy]) => !has.has(String([x + dx * CELL, y + dy * CELL])))
      .map(([dx, dy]) => (dx ? `M${x + dx * HALF} ${y - HALF}v${CELL}` : `M${x - HALF} ${y + dy * HALF}h${CELL}`)));
  }).join("");
}

/** @param {{house: House}} props */
export function Ground({ house }) {
  const [columns, rows] = sizeOf(house);
  const furnished = new Set([...indoors(house), ...Object.values(house.furniture).flat()]);
  const obstacles = marked(house, "#X").filter((square) => !house.car.includes(square));
  return html`<g aria-hidden="true">
    <rect class="lawn" x=${MARGIN} y=${MARGIN} width=${columns * CELL} height=${rows * CELL} />
    <path class="paving" d=${area([...Object.values(house.paving), ...Object.values(house.outbuildings)].flat())} />
    ${Object.values(house.rooms).map((squares, n) => html`<path class="floor-${n % FLOORS}" d=${area(squares)} />`)}
    <path class="grid" d=${[
      ...upTo(columns + 1).map((c) => `M${MARGIN + c * CELL} ${MARGIN}v${rows * CELL}`),
      ...upTo(rows + 1).map((r) => `M${MARGIN} ${MARGIN + r * CELL}h${columns * CELL}`),
    ].join("")} />
    <path class="furniture" d=${area(obstacles.filter((square) => furnished.has(square)))} />
    <path class="seams" d=${seams(house)} />
    ${obstacles.filter((square) => !furnished.has(square)).map((square) => html`
      <path class="shrub" transform="translate(${centre(square)})"
        d="M-6-5a6 6 0 0 1 11-1a6 6 0 0 1 1 11a6 6 0 0 1-11 1a6 6 0 0 1-1-11z" />`)}
  </g>`;
}

/** The coordinates, pinned to the top and the left of the part that is in view.
 * @param {{house: House, x: number, y: number, scale: number}} props */
export function Rulers({ house, x, y, scale }) {
  const [columns, rows] = sizeOf(house);
  const depth = Math.min(Math.max(RULER_PX / scale, HALF), MARGIN);
  const [left, top] = [x, y].map((edge) => Math.max(edge, MARGIN - depth));
  const shown = (/** @type {number} */ count, /** @type {number} */ start) =>
    upTo(count).filter((index) => middle(index) > start + depth);
  return html`<g class="rulers" aria-hidden="true" font-size=${depth * 0.68}>
    <path d="M${left} ${top}H${MARGIN + columns * CELL}v${depth}H${left + depth}V${MARGIN + rows * CELL}H${left}z" />
    ${shown(columns, left).map((c) => html`<text x=${middle(c)} y=${top + depth / 2}>${letter(c)}</text>`)}
    ${shown(rows, top).map((r) => html`<text x=${left + depth / 2} y=${middle(r)}>${r + 1}</text>`)}
  </g>`;
}

/** The wall of each building that stands on the board's edge. @param {House} house */
function outerWalls(house) {
  const [right, bottom] = sizeOf(house).map((squares) => MARGIN + squares * CELL);
  return indoors(house).map(centre).flatMap(([x, y]) => [
    ...[x - HALF, x + HALF].filter((edge) => edge === MARGIN || edge === right).map((edge) => `M${edge} ${y - HALF}v${CELL}`),
    ...[y - HALF, y + HALF].filter((edge) => edge === MARGIN || edge === bottom).map((edge) => `M${x - HALF} ${edge}h${CELL}`),
  ]).join("");
}

/** The longest straight run of these squares, as near their middle as can be. One along a row is easier to read.
 * @param {string[]} squares */
function longestRun(squares) {
  const points = squares.map(centre);
  const has = new Set(points.map(String));
  const [left, top, width, height] = box(squares);
  const runs = points.flatMap(([x, y]) => [[1, 0], [0, 1]].map(([dx, dy]) => {
    let length = 1;
    while (has.has(String([x + dx * length * CELL, y + dy * length * CELL]))) length += 1;
    const at = [x + dx * (length - 1) * HALF, y + dy * (length - 1) * HALF];
    const offCentre = Math.hypot(at[0] - left - width / 2, at[1] - top - height / 2) / CELL;
    return { at, length, upright: dy > 0, worth: Math.min(length, ROOMY_RUN) - dy * 0.9 - offCentre / 20 };
  }));
  return runs.reduce((best, run) => (run.worth > best.worth ? run : best));
}

/** A name, whole, as large as `size` if it fits along these squares, and on two lines if that helps.
 * @param {{name: string, squares: string[], size: number, kind: string}} props */
export function Name({ name, squares, size, kind }) {
  if (!squares.length) return null;
  const { at, length, upright } = longestRun(squares);
  const fit = (/** @type {string[]} */ rows) => Math.min(size, (length * CELL - 3) / (LETTER * Math.max(...rows.map((row) => row.length))));
  const words = name.split(" ");
  const halves = [words.slice(0, words.length / 2), words.slice(words.length / 2)].map((half) => half.join(" "));
  const rows = words.length > 1 && fit(halves) > fit([name]) * 1.2 ? halves : [name];
  return html`<text class="plan-name ${kind} ${upright ? "upright" : ""}" style=${{ fontSize: `${fit(rows)}px` }} transform="translate(${at}) rotate(${upright ? -90 : 0})">
    ${rows.map((row, n) => html`<tspan x="0" y="${(n - (rows.length - 1) / 2) * 1.05}em">${row} </tspan>`)}
  </text>`;
}

/** The names of the areas and the furniture, among the squares that `within` lets through.
 * @param {{house: House, size: number, within?: (square: string) => boolean}} props */
export function Names({ house, size, within = () => true }) {
  const named = (/** @type {Record<string, string[]>} */ areas, /** @type {string} */ mark, /** @type {string} */ kind, /** @type {number} */ most) => {
    const fitting = new Set(marked(house, mark).filter(within));
    return Object.entries(areas).map(([name, squares]) => html`
      <${Name} name=${house.labels[name]} squares=${squares.filter((square) => fitting.has(square))} size=${most} kind=${kind} />`);
  };
  return html`<g aria-hidden="true">
    ${[house.paving, house.outbuildings, house.rooms].map((areas) => named(areas, ".", "of-area", size))}
    ${named(house.furniture, "#", "of-furniture", size * 0.9)}
  </g>`;
}

/** @param {{house: House}} props */
export function Walls({ house }) {
  const openings = (/** @type {string} */ kind) => Object.keys(house.openings).filter((edge) => house.openings[edge] === kind);
  return html`<g class="walls" aria-hidden="true">
    <path class="garage-door" d=${lines(house.garage_doors)} />
    <path class="door" d=${lines(openings("door"))} />
    <path class="window" d=${lines(openings("window"))} />
    <path class="wall" d=${lines(house.walls) + outerWalls(house)} />
  </g>`;
}

/** @param {{house: House}} props */
export function Car({ house }) {
  const [x, y, width, height] = box(house.car, -2);
  return html`<rect class="paint" x=${x} y=${y} width=${width} height=${height} rx="12" />
    <rect class="roof" x=${x + width * 0.26} y=${y + height * 0.16} width=${width * 0.42} height=${height * 0.68} rx="6" />
    ${house.car_doors.map((door) => html`<circle class="car-door" r="2.5" transform="translate(${centre(door)})" />`)}
    <rect class="halo" x=${x} y=${y} width=${width} height=${height} rx="12" />`;
}
