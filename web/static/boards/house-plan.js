// What never moves on a Zombie Plague board: ground, rooms, furniture, walls and coordinates.

import { html } from "./kit.js";

export const CELL = 20;
export const MARGIN = 14;
export const STRIDES = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

const FLOORS = 5;
const letter = (column) => String.fromCharCode(65 + column);
const mean = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
const middle = (index) => MARGIN + (index + 0.5) * CELL;

/** The middle of a square, "G14", or of an edge, "G14/H14". */
export const centre = (name) =>
  mean(name.split("/").map((square) => [middle(square.charCodeAt(0) - 65), middle(square.slice(1) - 1)]));

export const isUpright = (edge) => edge[0] !== edge.split("/")[1][0];

/** One path that covers these squares. */
export const area = (squares) =>
  squares.map(centre).map(([x, y]) => `M${x - CELL / 2} ${y - CELL / 2}h${CELL}v${CELL}h${-CELL}z`).join("");

function lines(edges) {
  return edges.map((edge) => {
    const [x, y] = centre(edge);
    return isUpright(edge) ? `M${x} ${y - CELL / 2}v${CELL}` : `M${x - CELL / 2} ${y}h${CELL}`;
  }).join("");
}

export function box(squares, margin = 0) {
  const [xs, ys] = [0, 1].map((axis) => squares.map((square) => centre(square)[axis]));
  const [x, y] = [xs, ys].map((each) => Math.min(...each) - CELL / 2 - margin);
  return [x, y, Math.max(...xs) + CELL / 2 + margin - x, Math.max(...ys) + CELL / 2 + margin - y];
}

export const marked = (house, marks) =>
  house.squares.flatMap((row, r) => [...row].flatMap((mark, c) => (marks.includes(mark) ? [letter(c) + (r + 1)] : [])));

export const sizeOf = (house) => [house.squares[0].length, house.squares.length].map((n) => n * CELL + 2 * MARGIN);

export function Ground({ house }) {
  const [width, height] = sizeOf(house).map((full) => full - 2 * MARGIN);
  const indoors = new Set([...Object.values(house.rooms), ...Object.values(house.outbuildings)].flat());
  const obstacles = marked(house, "#X").filter((square) => !house.car.includes(square));
  const columns = [...house.squares[0]].map((_, c) => c);
  const rows = house.squares.map((_, r) => r);
  return html`<g aria-hidden="true">
    <rect class="lawn" x=${MARGIN} y=${MARGIN} width=${width} height=${height} />
    <path class="paving" d=${area([...Object.values(house.paving), ...Object.values(house.outbuildings)].flat())} />
    ${Object.values(house.rooms).map((squares, n) => html`<path class="floor-${n % FLOORS}" d=${area(squares)} />`)}
    <path class="grid" d=${[
      ...columns.map((c) => `M${MARGIN + c * CELL} ${MARGIN}v${height}`),
      ...rows.map((r) => `M${MARGIN} ${MARGIN + r * CELL}h${width}`),
    ].join("")} />
    <path class="furniture" d=${area(obstacles.filter((square) => indoors.has(square)))} />
    ${obstacles.filter((square) => !indoors.has(square)).map((square) => html`
      <path class="shrub" transform="translate(${centre(square)})"
        d="M-6-5a6 6 0 0 1 11-1a6 6 0 0 1 1 11a6 6 0 0 1-11 1a6 6 0 0 1-1-11z" />`)}
    <g class="coordinates">
      ${columns.flatMap((c) => [MARGIN / 2, height + MARGIN * 1.5].map((y) => html`<text x=${middle(c)} y=${y}>${letter(c)}</text>`))}
      ${rows.flatMap((r) => [MARGIN / 2, width + MARGIN * 1.5].map((x) => html`<text x=${x} y=${middle(r)}>${r + 1}</text>`))}
    </g>
  </g>`;
}

export function Walls({ house }) {
  const openings = (kind) => Object.keys(house.openings).filter((edge) => house.openings[edge] === kind);
  return html`<g class="walls" aria-hidden="true">
    <path class="garage-door" d=${lines(house.garage_doors)} />
    <path class="door" d=${lines(openings("door"))} />
    <path class="window" d=${lines(openings("window"))} />
    <path class="wall" d=${lines(house.walls)} />
  </g>`;
}

export function Car({ board, play }) {
  const { car, car_doors: doors } = board.house;
  if (!car.length) return null;
  const [x, y, width, height] = box(car, -2);
  const label = board.car_is_gone ? "The car has gone" : `The car, with doors at ${doors.join(" and ")}`;
  return html`<g ...${play.target("car", label, board.car_is_gone ? "car gone" : "car")}>
    <rect class="paint" x=${x} y=${y} width=${width} height=${height} rx="12" />
    <rect class="roof" x=${x + width * 0.26} y=${y + height * 0.16} width=${width * 0.42} height=${height * 0.68} rx="6" />
    ${!board.car_is_gone && doors.map((door) => html`<circle class="car-door" r="2.5" transform="translate(${centre(door)})" />`)}
    <rect class="halo" x=${x} y=${y} width=${width} height=${height} rx="12" />
  </g>`;
}
