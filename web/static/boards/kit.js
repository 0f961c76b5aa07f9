// What every board drawing shares. docs/dashboard.md has the contract.

import { html } from "../vendor/preact.js";

export { html };
export { Stage } from "./stage.js";

const PAINTS = {
  red: "#ff6b5e", blue: "#62aeff", green: "#3fcf94", yellow: "#ffd84a", black: "#9aa3ad",
  pink: "#ff9ad5", purple: "#c49bff", orange: "#ffa14a", white: "#f4f1e6", grey: "#b4b9b6",
  brown: "#c9996b", plants: "#3fcf94", zombies: "#c49bff",
};

/** A colour's name as a paint that reads on the dark page, and under dark figures. */
export const paint = (colour) => PAINTS[colour?.toLowerCase()] ?? "#b4b9b6";

/** An outline of radius 10 for each seat, so that no owner is told by colour alone. */
export const SHAPES = [
  "M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0z",
  "M-9-9h18v18h-18z",
  "M0-12.5L12.5 0 0 12.5-12.5 0z",
  "M-11.5 0L-6-9.5H6L11.5 0 6 9.5H-6z",
  "M-9.5-9.5h19V3L0 12-9.5 3z",
  "M0-12L10-3V9.5H-10V-3z",
];

/** Never rounds a doubt to a certainty. */
export function percent(chance) {
  if (chance > 0.995 && chance < 1) return ">99%";
  if (chance < 0.005 && chance > 0) return "<1%";
  return `${Math.round(chance * 100)}%`;
}

/** `await stylesheet("/static/boards/NAME.css")` at the top of a drawing. */
export function stylesheet(href) {
  return new Promise((resolve) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    link.onload = link.onerror = resolve;
    document.head.append(link);
  });
}

/** A small dark tag, centred on (x, y). `size` is the height of its letters. */
export function Tag({ x, y, size = 12, kind = "", children }) {
  const width = size * (0.62 * String(children).length + 0.7);
  return html`<g class="tag ${kind}" transform="translate(${x} ${y})" aria-hidden="true">
    <rect x=${-width / 2} y=${-size * 0.68} width=${width} height=${size * 1.36} rx=${size * 0.3} />
    <text font-size=${size}>${children}</text>
  </g>`;
}

/**
 * Draws `play.arrows`. `at(place)` gives [x, y], or nothing for a place that is not drawn.
 * `size` is the length of a head, and `gap` the room left at each end. On a board whose left and
 * right edges meet, `wrap` is its width.
 */
export function Arrows({ play, at, size = 14, gap = size, wrap = Infinity }) {
  const arrows = play.arrows.flatMap(({ path, kind }) => {
    const points = path.map((place) => at(place)).filter(Boolean);
    if (points.length < 2) return [];
    const [[x1, y1], [x2, y2]] = points;
    const shift = Math.sign(x1 - x2) * wrap;
    const wraps = points.length === 2 && Math.abs(x1 - x2) > wrap / 2;
    const lines = wraps ? [[[x1, y1], [x2 + shift, y2]], [[x1 - shift, y1], [x2, y2]]] : [points];
    return lines.map((line) => html`<${Arrow} ...${{ line, kind, size, gap }} />`);
  });
  return html`<g class="arrows" aria-hidden="true">${arrows}</g>`;
}

const distance = (a, b) => Math.hypot(b[0] - a[0], b[1] - a[1]);

function toward(from, to, length) {
  const share = length / (distance(from, to) || 1);
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/** A single hop bows to one side, so that a move there and a move back can both be seen. */
function Arrow({ line, kind, size, gap }) {
  const [first, last] = [line[0], line.at(-1)];
  const hop = line.length === 2;
  const bow = [
    (first[0] + last[0]) / 2 + (last[1] - first[1]) * 0.22,
    (first[1] + last[1]) / 2 - (last[0] - first[0]) * 0.22,
  ];
  const between = hop ? [bow] : line.slice(1, -1);
  const before = between.at(-1);
  const start = toward(first, between[0], Math.min(gap, distance(first, between[0]) * 0.45));
  const tip = toward(last, before, Math.min(gap, distance(last, before) * 0.55));
  const angle = Math.atan2(last[1] - before[1], last[0] - before[0]);
  const neck = [tip[0] - Math.cos(angle) * size * 0.6, tip[1] - Math.sin(angle) * size * 0.6];
  const d = `M${start}${hop ? "Q" : "L"}${between.join(" ")} ${neck}`;
  return html`<g class="arrow ${kind}" style=${{ "--weight": `${size * 0.28}px` }}>
    <path class="casing" d=${d} />
    <path class="shaft" d=${d} />
    <path class="head" d="M0 0L-1-.5-.8 0-1 .5z"
      transform="translate(${tip}) rotate(${(angle * 180) / Math.PI}) scale(${size})" />
  </g>`;
}
