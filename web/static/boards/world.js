// The world of Zombie Risk.

import { counted, html } from "./kit.js";
import { TerritoryMap } from "./territories.js";
import { CONTINENTS, HEIGHT, LANDS, ROUTES, SHALLOWS, WIDTH } from "./world-shapes.js";

const REGIONS = {
  "North America": { short: "N.Am", tint: "#4d4a36", rim: "#cbbf7c", x: 82, y: 364 },
  "South America": { short: "S.Am", tint: "#523f39", rim: "#d99a82", x: 150, y: 500 },
  Europe: { short: "Eur", tint: "#37465a", rim: "#8fb2e0", x: 358, y: 256 },
  Africa: { short: "Afr", tint: "#54452f", rim: "#dba862", x: 456, y: 490 },
  Asia: { short: "Asia", tint: "#374d43", rim: "#8cc7a5", x: 890, y: 372 },
  Australia: { short: "Aus", tint: "#4a3d54", rim: "#c0a0d8", x: 765, y: 550 },
};
const SHORT = {
  "Northwest Territory": "Northwest Terr.",
  "Western United States": "Western US",
  "Eastern United States": "Eastern US",
  "Northern Europe": "N. Europe",
  "Southern Europe": "S. Europe",
  "Western Europe": "W. Europe",
  "Western Australia": "W. Australia",
  "Eastern Australia": "E. Australia",
};

const lines = (count, draw) => Array.from({ length: count }, (_, i) => draw((i - 8) * 76)).join("");
const SEA = html`<g aria-hidden="true">
  <path class="graticule" d=${lines(30, (x) => `M${x}-700V1300`) + lines(26, (y) => `M-700 ${y}H1700`)} />
  <path class="shallows" d=${SHALLOWS} />
</g>`;

const LAB_COLOUR = "#7ff3ff";
const LAB_MARKS = [{ sign: "Lab", label: "a lab" }];

function Labs({ names }) {
  return html`<g aria-hidden="true" pointer-events="none">${names.map((name) => html`
    <path d=${LANDS[name].outline} fill=${LAB_COLOUR} fill-opacity=".35" stroke=${LAB_COLOUR} stroke-width="5" stroke-linejoin="round" />`)}</g>`;
}

export default function Board({ view: { board }, play }) {
  const regions = {};
  const territories = [];
  const labs = board.last_stand?.labs ?? [];
  for (const [region, { fallen, bonus, territories: names }] of Object.entries(board.continents)) {
    regions[region] = { ...REGIONS[region], fallen, note: board.last_stand ? "" : `+${bonus}` };
    for (const name of names) {
      const zone = board.territories[name];
      const overrun = zone.zombies > 0 && zone.armies === 0;
      const marks = labs.includes(name) ? LAB_MARKS : [];
      territories.push({ name, region, overrun, marks, short: SHORT[name], ...LANDS[name], ...zone });
    }
  }
  const coasts = Object.entries(regions).map(([name, { rim, fallen }]) => html`
    <path class="coast ${fallen ? "fallen" : ""}" d=${CONTINENTS[name]} stroke=${rim} />`);
  return html`<${TerritoryMap} label="The world" width=${WIDTH} height=${HEIGHT} wraps size=${13.5} under=${SEA}
    borders=${[...coasts, html`<${Labs} names=${labs} />`]} routes=${ROUTES.map(([, , path]) => ({ path }))} ...${{ play, territories, regions }} />`;
}

export function facts({ board }) {
  const zones = Object.values(board.territories);
  const about = ([name, { cards, out }]) => {
    const held = zones.filter((zone) => zone.owner === name);
    const armies = held.reduce((total, zone) => total + zone.armies, 0);
    const infected = held.filter((zone) => zone.zombies > 0).length;
    const uncounted = infected ? counted(infected, "infected zone") : "";
    const pieces = [counted(held.length, "zone"), counted(armies, "army", "armies")];
    const counts = cards === null ? uncounted : [...pieces, ...(board.last_stand ? [] : [counted(cards, "card")])].join(", ");
    return [name, out ? "out" : counts];
  };
  const { size, cap } = board.horde;
  const horde = `${size} of ${cap}`;
  return { ...Object.fromEntries(Object.entries(board.players).map(about)), Horde: size > cap ? `${horde}: over, so it cannot grow` : horde };
}

export function Aside({ view }) {
  const swatch = (fill) => html`<svg viewBox="0 0 27 18" aria-hidden="true"><rect width="27" height="18" fill="#374d43" /><rect width="27" height="18" fill="url(#${fill})" /></svg>`;
  return html`<ul class="legend plain" aria-label="Key to the map">
    ${view.board.last_stand && html`<li><svg viewBox="0 0 27 18" aria-hidden="true">
      <rect width="27" height="18" fill=${LAB_COLOUR} fill-opacity=".35" stroke=${LAB_COLOUR} stroke-width="5" /></svg>Lab: hold it at dawn</li>`}
    <li>${swatch("overrun")}Overrun: zombies only</li>
    <li>${swatch("infected")}Infected: armies too</li>
    ${view.options.tracking === "horde" && html`<li>Plain zones are human. Their armies are only on your board.</li>`}
    ${view.options.pieces !== "all" && html`<li>These are the true counts. On your board, one zombie may stand for many.</li>`}
  </ul>`;
}
