// The world of Zombie Risk.

import { say, sayAs, sayCount, translated } from "../words.js";
import { html } from "./kit.js";
import { TerritoryMap } from "./territories.js";
import { Hordes, hordeName } from "./world-hordes.js";
import { CONTINENTS, HEIGHT, LANDS, ROUTES, SHALLOWS, WIDTH } from "./world-shapes.js";

const REGIONS = {
  "North America": { short: sayAs("continent, short", "N.Am"), tint: "#4d4a36", rim: "#cbbf7c", x: 82, y: 364 },
  "South America": { short: sayAs("continent, short", "S.Am"), tint: "#523f39", rim: "#d99a82", x: 150, y: 500 },
  Europe: { short: sayAs("continent, short", "Eur"), tint: "#37465a", rim: "#8fb2e0", x: 358, y: 256 },
  Africa: { short: sayAs("continent, short", "Afr"), tint: "#54452f", rim: "#dba862", x: 456, y: 490 },
  Asia: { short: sayAs("continent, short", "Asia"), tint: "#374d43", rim: "#8cc7a5", x: 890, y: 372 },
  Australia: { short: sayAs("continent, short", "Aus"), tint: "#4a3d54", rim: "#c0a0d8", x: 765, y: 550 },
};
const SHORT = {
  "Northwest Territory": "NW Territory",
  "Western United States": "W. US",
  "Eastern United States": "E. US",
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
const GOALS = {
  cure: { marks: [{ sign: say("Lab"), label: say("a lab") }], key: say("Lab: hold it at dawn") },
  evacuation: { marks: [{ sign: say("Port"), label: say("a port") }], key: say("Port: hold it at dawn") },
  hunt: { marks: [], key: say("Hunted: destroy this horde") },
};

function Labs({ names }) {
  return html`<g aria-hidden="true" pointer-events="none">${names.map((name) => html`
    <path d=${LANDS[name].outline} fill=${LAB_COLOUR} fill-opacity=".35" stroke=${LAB_COLOUR} stroke-width="5" stroke-linejoin="round" />`)}</g>`;
}

export default function Board({ view, play }) {
  const { board } = view;
  const regions = {};
  const territories = [];
  const labs = board.last_stand?.goals ?? [];
  for (const [region, { fallen, bonus, territories: names }] of Object.entries(board.continents)) {
    regions[region] = { ...REGIONS[region], fallen, note: board.last_stand ? "" : `+${bonus}` };
    for (const name of names) {
      const pieces = { ...board.territories[name], ...board.entered[name] };
      const overrun = pieces.zombies > 0 && pieces.armies === 0;
      const origin = board.named_hordes[name];
      const marks = [...(labs.includes(name) ? GOALS[board.last_stand.scenario].marks : []), ...(origin ? [{ sign: "!", label: hordeName(origin) }] : [])];
      const short = SHORT[name] && translated(SHORT[name]);
      territories.push({ name, region, overrun, marks, short, ...LANDS[name], ...pieces });
    }
  }
  const coasts = Object.entries(regions).map(([name, { rim, fallen }]) => html`
    <path class="coast ${fallen ? "fallen" : ""}" d=${CONTINENTS[name]} stroke=${rim} />`);
  return html`<${TerritoryMap} label=${say("The world")} width=${WIDTH} height=${HEIGHT} wraps size=${13.5} under=${SEA}
    borders=${[...coasts, html`<${Labs} names=${labs} />`]} routes=${ROUTES.map(([, , path]) => ({ path }))} ...${{ play, territories, regions }}>
    <${Hordes} view=${view} play=${play} />
  <//>`;
}

export function facts({ board }) {
  const about = ([name, { cards, out }]) => {
    const held = Object.values(board.territories).filter((each) => each.owner === name);
    const armies = held.reduce((total, each) => total + each.armies, 0);
    const infected = held.filter((each) => each.zombies > 0).length;
    const uncounted = infected ? sayCount("{count} infected", "{count} infected", infected) : "";
    const counts = [sayCount("{count} territory", "{count} territories", held.length), sayCount("{count} army", "{count} armies", armies)];
    if (cards !== null && !board.last_stand) counts.push(sayCount("{count} card", "{count} cards", cards));
    return [name, out ? say("out") : cards === null ? uncounted : counts.join(", ")];
  };
  const { size, cap } = board.horde;
  const horde = size > cap ? say("{size} of {cap}: over, so it cannot grow", { size, cap }) : say("{size} of {cap}", { size, cap });
  return { ...Object.fromEntries(Object.entries(board.players).map(about)), [translated("Horde")]: horde };
}

export function Aside({ view }) {
  const swatch = (fill) => html`<svg viewBox="0 0 27 18" aria-hidden="true"><rect width="27" height="18" fill="#374d43" /><rect width="27" height="18" fill="url(#${fill})" /></svg>`;
  return html`<ul class="legend plain" aria-label=${say("Key to the map")}>
    ${view.board.last_stand && html`<li><svg viewBox="0 0 27 18" aria-hidden="true">
      <rect width="27" height="18" fill=${LAB_COLOUR} fill-opacity=".35" stroke=${LAB_COLOUR} stroke-width="5" /></svg>${GOALS[view.board.last_stand.scenario].key}</li>`}
    <li>${swatch("overrun")}${say("Overrun: zombies only")}</li>
    <li>${swatch("infected")}${say("Infected: armies too")}</li>
    ${view.options.tracking === "horde" && html`<li>${say("Plain territories are human. Their armies are only on your board.")}</li>`}
    ${view.options.pieces !== "all" && html`<li>${say("These are the true counts. On your board, one zombie may stand for many.")}</li>`}
  </ul>`;
}
