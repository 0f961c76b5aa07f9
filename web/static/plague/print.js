// @ts-check
// The print pack's board, cut into sheets that fit both A4 and Letter.

/** @import { House } from "../boards/house-types.js" */
import { CELL, Car, Ground, HALF, Name, Names, Walls, box, centre, indoors, isUpright, letter, marked, sizeOf } from "../boards/house-plan.js";
import { html, render } from "../vendor/preact.js";
import { say } from "../words.js";

const SQUARE_MM = 25;
const MOST_COLUMNS = 7;
const MOST_ROWS = 10;
const A_SHEET_MORE = 50;
const OPENING_ON_A_CUT = 100;

/** The first and last index of each part: few and even, and with no door or window on a cut if that can be helped.
 * @param {number} count @param {number} most @param {number[]} openings The index before each. */
function split(count, most, openings) {
  const best = [{ cost: 0, parts: /** @type {number[][]} */ ([]) }];
  for (let end = 1; end <= count; end += 1) {
    const cut = A_SHEET_MORE + (openings.includes(end - 1) ? OPENING_ON_A_CUT : 0);
    const ways = best.map(({ cost, parts }, start) => ({ cost: cost + cut + (end - start) ** 2 / 10, parts: [...parts, [start, end - 1]] }));
    best.push(ways.slice(-most).reduce((one, other) => (other.cost < one.cost ? other : one)));
  }
  return best[count].parts;
}

/** The two corner squares of each sheet, row by row. @param {House} house */
function sheetsOf(house) {
  const [columns, rows] = sizeOf(house);
  const edges = Object.keys(house.openings);
  const across = split(columns, MOST_COLUMNS, edges.filter(isUpright).map((edge) => edge.charCodeAt(0) - 65));
  const down = split(rows, MOST_ROWS, edges.filter((edge) => !isUpright(edge)).map((edge) => Number.parseInt(edge.slice(1), 10) - 1));
  return down.flatMap(([top, bottom]) => across.map(([left, right]) => [letter(left) + (top + 1), letter(right) + (bottom + 1)]));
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
  const inside = (/** @type {string} */ edge) => edge.split("/").find((square) => indoors(house).includes(square)) ?? edge.split("/")[0];
  const captions = [
    ...Object.keys(house.openings).map((edge) => [house.labels[edge], inside(edge)]),
    ...house.car_doors.map((door) => [say("Car door"), door]),
  ];
  const isClear = (/** @type {string} */ square) => isOnIt(square) && !captions.some(([, at]) => at === square);
  const mm = (/** @type {number} */ units) => `${(units / CELL) * SQUARE_MM}mm`;
  return html`<section class="sheet tile">
    <svg class="plan" width=${mm(width)} height=${mm(height)} viewBox="${x} ${y} ${width} ${height}" role="img" aria-label=${title}>
      <${Plan} house=${house} />
      ${marked(house, ".#X").filter(isOnIt).map((square) => html`
        <text class="coordinate" transform="translate(${centre(square)})" x=${2 - HALF} y=${5 - HALF}>${square}</text>`)}
      <${Names} house=${house} size=${5} within=${isClear} />
      ${captions.map(([name, square]) => html`<${Name} name=${name} squares=${[square]} size=${3} kind="of-opening" />`)}
      <rect class="cut" x=${x} y=${y} width=${width} height=${height} />
    </svg>
    <p>${title} ${element("tiles").dataset.credit}</p>
  </section>`;
}

/** The whole board, with each sheet's number. @param {{house: House, sheets: string[][]}} props */
function Layout({ house, sheets }) {
  return html`<svg class="plan layout" viewBox=${box(sheets.flat(), 2).join(" ")} role="img" aria-label=${say("How the sheets fit together")}>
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
  html`${sheets.map((corners, n) => html`<${Tile} house=${house} corners=${corners}
    title=${say("Sheet {number} of {sheets}: {first} to {last}.", { number: n + 1, sheets: sheets.length, first: corners[0], last: corners[1] })} />`)}`,
  element("tiles"),
);
element("print").addEventListener("click", () => print());
