// Any map of territories: land, routes, a counter on each territory, and arrows.

import { say, sayCount, translated } from "../words.js";
import { Arrows, SHAPES, Stage, Tag, html, percent } from "./kit.js";
import { around } from "./stage.js";

const SPLAT = "M0-12l3 3.5 4.5-2 .5 5 4.5 1.5-2.5 4 2.5 4.5-5 1-.5 5-4.5-2-3 3.5-2.5-4-5 1.5.5-5-4.5-2 3-3.5-3-4 5-1 0-5 4.5 1.5z";

/**
 * territories: [{name, x, y, region, owner, armies, zombies, overrun, outline, short, marks}].
 *   Only name, x and y are needed. `owner` is a player's name; `paint` overrides its colour.
 *   With no `outline` (a path) it stands on a disc. `marks` is [{sign, label}]: a letter or two
 *   beside the counter, and the words for it.
 * regions: {name: {tint, short, x, y, note, fallen}}. With x and y it gets a caption.
 * routes: [[name, name]] or [{path}], drawn as dashed lines.
 * `under` is drawn below the land, and children above all. `size` is a counter's radius.
 */
export function TerritoryMap(props) {
  const { play, width, height, label, territories, regions = {}, routes = [], size = 14 } = props;
  const spots = new Map(territories.map(({ name, x, y }) => [name, [x, y]]));
  const at = (name) => spots.get(name);
  const zooms = {};
  for (const [name, { short }] of Object.entries(regions)) {
    const within = territories.filter((each) => each.region === name);
    if (within.length) zooms[short ?? translated(name)] = around(within.map((t) => at(t.name)), size * 2.6);
  }
  const parts = territories.map((each) => ({ ...each, play, size, fallen: regions[each.region]?.fallen }));
  return html`<${Stage} ...${{ width, height, label, play, at, zooms }} roomy=${11 / size}>
    <${Patterns} />
    ${props.under}
    <g class="routes" aria-hidden="true">
      ${routes.map((route) => !route.path && html`<path d="M${at(route[0])}L${at(route[1])}" />`)}
    </g>
    <g aria-hidden="true">
      ${parts.map((part) => html`<${Land} ...${part} tint=${regions[part.region]?.tint} />`)}
      ${props.borders}
      <g class="routes crossings">${routes.map(({ path }) => path && html`<path d=${path} />`)}</g>
      ${parts.map((part) => html`<${Rim} ...${part} />`)}
      ${Object.entries(regions).map(([name, region]) => html`<${Caption} name=${name} ...${region} />`)}
    </g>
    ${parts.map((part) => html`<${Counter} key=${part.name} ...${part} />`)}
    <${Arrows} play=${play} at=${at} size=${size * 1.15} gap=${size} wrap=${props.wraps ? width : Infinity} />
    <g aria-hidden="true">
      ${parts.map((part) => html`<${Name} ...${part} />`)}
      ${parts.map((part) => html`<${Badge} ...${part} />`)}
    </g>
    ${props.children}
  <//>`;
}

function Patterns() {
  return html`<defs>
    <pattern id="overrun" width="9" height="9" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
      <rect width="9" height="9" fill="#1a260f" /><rect width="3" height="9" fill="#35501a" />
    </pattern>
    <pattern id="infected" width="9" height="9" patternUnits="userSpaceOnUse" patternTransform="rotate(20)">
      <circle cx="4" cy="4" r="1.5" fill="#b6f23c" stroke="#0b100e" stroke-width=".6" />
    </pattern>
    <marker id="port" viewBox="-1 -1 2 2" markerWidth="3" markerHeight="3"><circle r="1" fill="#cfe3df" /></marker>
  </defs>`;
}

function outlineOf({ outline, x, y, size }) {
  const r = size * 2;
  return outline ?? `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
}

function Land(part) {
  const { name, owner, zombies, overrun, tint, play } = part;
  const d = outlineOf(part);
  const paint = part.paint ?? (owner ? play.colourOf(owner) : null);
  const { lit, picked } = play.place(name);
  const shaded = play.picked.length > 0 && !play.correcting && !lit && !picked;
  return html`<g class="land ${shaded ? "shaded" : ""}" data-land=${name} onClick=${() => play.tap(name)}>
    <path class=${overrun ? "overrun" : paint ? "held" : ""} d=${d} fill=${overrun ? "url(#overrun)" : (paint ?? tint ?? "#39463f")} />
    ${zombies > 0 && !overrun && html`<path d=${d} fill="url(#infected)" />`}
  </g>`;
}

function Rim(part) {
  const { lit, picked } = part.play.place(part.name);
  const kind = picked ? "picked" : lit && "lit";
  return kind && html`<path class="rim ${kind}" d=${outlineOf(part)} />`;
}

function Caption({ name, x, y, note, fallen }) {
  if (x === undefined) return null;
  return html`<g class="caption ${fallen ? "fallen" : ""}" transform="translate(${x} ${y})">
    <text>${translated(name)}</text>
    <text class="note" y="16">${fallen ? `✕ ${say("fallen")}` : note}</text>
  </g>`;
}

function Name({ name, short, x, y, size }) {
  return html`<text class="name" x=${x} y=${y + size * 1.68} font-size=${size * 0.66}>${short ?? translated(name)}</text>`;
}

function described({ name, owner, armies, zombies, overrun, fallen, marks = [] }) {
  return [
    translated(name),
    owner,
    armies > 0 && sayCount("{count} army", "{count} armies", armies),
    overrun ? say("overrun") : zombies > 0 && say("infected"),
    zombies > 0 && sayCount("{count} zombie", "{count} zombies", zombies),
    fallen && say("in a fallen continent"),
    ...marks.map((mark) => mark.label),
  ].filter(Boolean).join(", ");
}

function Figure({ count }) {
  return html`<text class="figure" font-size=${count > 99 ? 9.5 : count > 9 ? 12.5 : 14}>${count}</text>`;
}

function Counter(part) {
  const { name, x, y, owner, armies, zombies, overrun, marks = [], play, size } = part;
  const manned = !overrun && (owner || armies > 0);
  // Voice control finds a button by what it shows, so its name must hold those figures together.
  const shown = manned && zombies > 0 ? `, ${say("shown as {figures}", { figures: [armies, zombies].filter(Boolean).join(" ") })}` : "";
  return html`<g ...${play.target(name, (part.label ?? described(part)) + shown, "counter")}
    transform="translate(${x} ${y}) scale(${size / 10})">
    <g class="body">
    <circle class="halo" r=${manned || zombies ? 13.5 : 9} />
    ${manned &&
    html`<path class="piece" d=${SHAPES[play.seatOf(owner)] ?? SHAPES[5]} fill=${part.paint ?? play.colourOf(owner)} />
      <${Figure} count=${armies} />${" "}`}
    ${!manned && !zombies && html`<circle class="spot" r="2.5" />`}
    ${zombies > 0 &&
    html`<g class="zombies" transform=${manned ? "translate(12 -9) scale(.68)" : "scale(1.08)"}>
      <path d=${SPLAT} /><${Figure} count=${zombies} />
    </g>`}
    ${marks.map(({ sign }, i) => html`<${Tag} x=${-15} y=${-8 + i * 11} size=${7.5}>${sign}<//>`)}
    </g>
  </g>`;
}

function Badge({ name, x, y, size, play }) {
  const { odds, note } = play.place(name);
  const text = note ?? (odds != null && percent(odds));
  return text && html`<g transform="translate(${x} ${y})"><g class="body">
    <${Tag} x=${0} y=${-size * 1.55} size=${size * 0.9} kind=${note ? "count" : "odds"}>${text}<//>
  </g></g>`;
}
