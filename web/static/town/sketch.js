// A town map on paper: the editor's picture, and the practice map as it is printed.

import { html } from "../vendor/preact.js";
import { HEIGHT, PAPERS, WIDTH, bordersOf, coastOf } from "./shapes.js";
import { say } from "../words.js";

const RADIUS = 48;

/** Up to three lines of about nine letters. */
function linesOf(name) {
  const lines = [];
  for (const word of name.split(" ")) {
    if (lines.length && (lines.length === 3 || `${lines.at(-1)} ${word}`.length <= 9)) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines;
}

/** `onTap([x, y])` hears where it was tapped. */
export function Sketch({ sheet, at, picked, onTap }) {
  const places = sheet.territory.filter(({ name }) => Object.hasOwn(at, name)).map((t) => ({ ...t, at: t.at ?? at[t.name] }));
  function tap({ clientX, clientY, currentTarget }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM().inverse());
    const within = (value, most) => Math.round(Math.max(RADIUS, Math.min(most - RADIUS, value)));
    onTap([within(x, WIDTH), within(y, HEIGHT)]);
  }
  return html`<svg class="sketch" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${say("The map of {map}", { map: sheet.name })}
    onClick=${onTap && tap}>
    ${sheet.region.map(({ name }, i) => html`<path class="district" stroke=${PAPERS[i]} d=${coastOf(places, name)} />`)}
    <path class="roads" d=${bordersOf(places)} />
    ${places.map(({ name, fog, site, at: [x, y] }) => html`
      <g class=${name === picked ? "picked" : ""} transform="translate(${x} ${y})">
        ${fog && html`<circle class="fog" r=${RADIUS + 7} />`}
        <circle r=${RADIUS} />
        ${linesOf(name).map((line, i, all) => html`<text y=${(i - (all.length - 1) / 2) * 16 - (site ? 8 : 0)}>${line}</text>`)}
        ${site && html`<text class="site" y=${linesOf(name).length * 8 + 2}>★ ${site}</text>`}
      </g>`)}
  </svg>`;
}
