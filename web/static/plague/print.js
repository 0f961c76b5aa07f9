// @ts-check
// The print pack's board, cut into sheets that fit both A4 and Letter.

/** @import { House } from "../boards/house-types.js" */
import { CELL, Car, Ground, HALF, Walls, box, centre, letter, marked, sizeOf } from "../boards/house-plan.js";
import { html, render } from "../vendor/preact.js";

const SQUARE_MM = 25;
const MOST_COLUMNS = 7;
const MOST_ROWS = 10;

/** The first and last index of each part, in parts as even as they can be. @param {number} count @param {number} most */
function split(count, most) {
  const parts = Math.ceil(count / most);
  return Array.from({ length: parts }, (_, n) => [Math.round((n * count) / parts), Math.round(((n + 1) * count) / parts) - 1]);
}

/** The two corner squares of each sheet, row by row. @param {House} house */
function sheetsOf(house) {
  const [columns, rows] = sizeOf(house);
  return split(rows, MOST_ROWS).flatMap(([top, bottom]) =>
    split(columns, MOST_COLUMNS).map(([left, right]) => [letter(left) + (top + 1), letter(right) + (bottom + 1)]));
}

/** Each area is named on its middle free square. @param {House} house */
function namesOf(house) {
  const free = new Set(marked(house, "."));
  return Object.entries({ ...house.paving, ...house.outbuildings, ...house.rooms }).flatMap(([name, squares]) => {
    const open = squares.filter((square) => free.has(square));
    return open.length ? [[name, open[Math.floor(open.length / 2)]]] : [];
  });
}

/** @param {{house: House}} props */
function Plan({ house }) {
  return html`<${Ground} house=${house} />
    ${house.car.length > 0 && html`<${Car} house=${house} />`}
    ${marked(house, "X").map((square) => html`<g class="search" transform="translate(${centre(square)})">
      <rect x="-6" y="-4" width="12" height="12" rx="2" /><path d="M-3.5-1.5l7 7m0-7l-7 7" />
    </g>`)}
    <${Walls} house=${house} />`;
}

/** @param {{house: House, corners: string[], title: string}} props */
function Tile({ house, corners, title }) {
  const [x, y, width, height] = box(corners);
  const isOnIt = (/** @type {string} */ square) => {
    const [across, down] = centre(square);
    return across > x && across < x + width && down > y && down < y + height;
  };
  const caption = (/** @type {string} */ text, /** @type {string} */ square) => html`
    <text class="area" transform="translate(${centre(square)})" y="6">${text.length > 12 ? `${text.slice(0, 11)}…` : text}</text>`;
  const mm = (/** @type {number} */ units) => `${(units / CELL) * SQUARE_MM}mm`;
  return html`<section class="sheet tile">
    <svg class="plan" width=${mm(width)} height=${mm(height)} viewBox="${x} ${y} ${width} ${height}" role="img" aria-label=${title}>
      <${Plan} house=${house} />
      ${marked(house, ".#X").filter(isOnIt).map((square) => html`
        <text class="coordinate" transform="translate(${centre(square)})" x=${2 - HALF} y=${5 - HALF}>${square}</text>`)}
      ${namesOf(house).map(([name, square]) => caption(name, square))}
      ${house.car_doors.map((door) => caption("Car door", door))}
      <rect class="cut" x=${x} y=${y} width=${width} height=${height} />
    </svg>
    <p>${title}. Zombie Plague is by Brian S. Roe and Scott W. Kilander.</p>
  </section>`;
}

/** The whole board, with each sheet's number. @param {{house: House, sheets: string[][]}} props */
function Layout({ house, sheets }) {
  return html`<svg class="plan layout" viewBox=${box(sheets.flat(), 2).join(" ")} role="img" aria-label="How the sheets fit together">
    <${Plan} house=${house} />
    ${sheets.map((corners) => box(corners)).map(([x, y, width, height], n) => html`
      <rect class="cut" x=${x} y=${y} width=${width} height=${height} />
      <text class="number" x=${x + 14} y=${y + 16}>${n + 1}</text>`)}
  </svg>`;
}

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const /** @type {House} */ house = JSON.parse(element("tiles").dataset.house ?? "");
const sheets = sheetsOf(house);
render(html`<${Layout} house=${house} sheets=${sheets} />`, element("layout"));
render(
  html`${sheets.map((corners, n) => html`<${Tile} house=${house} corners=${corners} title="Sheet ${n + 1} of ${sheets.length}: ${corners.join(" to ")}" />`)}`,
  element("tiles"),
);
element("print").addEventListener("click", () => print());
