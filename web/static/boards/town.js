// The town of Risk: Plants vs. Zombies: its map in full tracking, and a scoreboard in light.

import { spacing } from "../town/geometry.js";
import { HEIGHT, PAPERS, WIDTH, bordersOf, coastOf, photoPath } from "../town/shapes.js";
import { useState } from "../vendor/preact.js";
import { html, paint, stylesheet } from "./kit.js";
import { Cards, List, pieces } from "./pvz.js";
import { around } from "./stage.js";
import { TerritoryMap } from "./territories.js";
import { say, sayCount, translated } from "../words.js";

await stylesheet("/static/boards/town.css");

const TINTS = ["#3b4a2c", "#25415c", "#5a4426", "#443659", "#1f4d4b", "#5a3037"];
const PAINTS = { Plants: paint("plants"), Zombies: paint("zombies"), Gnomes: "#d9c9a3" };
const WAGON = say("Wagon")[0];
const SIZE = 21;
const ROOM = 120; // Between neighbours on a photo, so that counters are as large on any.

export default function Board({ view, play }) {
  const { map, regions, territories: lands } = view.board;
  const [lost, setLost] = useState("");
  if (!map) return html`<${Scoreboard} view=${view} />`;
  const names = Object.keys(regions);
  const photo = map.photo?.id === lost ? undefined : map.photo;
  const traced = Object.entries(lands).map(([name, land]) => ({ name, ...land }));
  const { width, height, move, scale } = frameOf(traced, map);
  const places = traced.map((each) => ({ ...each, at: move(each.at) }));
  const territories = places.map(({ name, owner, units, at: [x, y], region, wagon, fog, site }) => {
    const marks = [site && { sign: "★", label: site }, wagon && { sign: WAGON, label: say("wagon") }].filter(Boolean);
    const words = [name, owner ? pieces(owner, units) : say("empty"), fog && say("in fog"), ...marks.map((m) => m.label)];
    return {
      name, x, y, region, marks,
      short: name.length > 18 ? name.replace(/^\S+ (?=\S+ )/, (first) => `${first[0]}. `) : name,
      owner,
      armies: units,
      paint: PAINTS[owner],
      label: words.filter(Boolean).join(", "),
    };
  });
  const under = html`<g class="town ${photo ? "photographed" : ""}" aria-hidden="true">
    ${photo
      ? html`<svg ...${{ width, height }}><image href=${photoPath(photo)} onError=${() => setLost(photo.id)} preserveAspectRatio="none"
          transform="translate(${move([0, 0])}) scale(${scale})" width=${photo.width} height=${photo.height} /></svg>`
      : html`${names.map((region, i) => html`<path class="district" stroke=${TINTS[i]} d=${coastOf(places, region)} />`)}
          <path class="roads" d=${bordersOf(places)} />
          ${places.map(({ fog, at: [x, y] }) => fog && html`<circle class="fog" cx=${x} cy=${y} r=${SIZE * 2 + 6} />`)}`}
    ${map.practice && html`<text class="ours" x=${width / 2} y=${height + 12}>${say("Shambler's practice map, not the box's")}</text>`}
  </g>`;
  const bySide = { ...play, seatOf: (side) => Object.keys(PAINTS).indexOf(side) };
  const zooms = Object.fromEntries(names.map((name, i) => [name, { tint: TINTS[i], short: shortOf(name, names) }]));
  return html`<${TerritoryMap} label=${map.name} width=${width} height=${height + (map.practice ? 22 : 0)}
    size=${SIZE} regions=${zooms} play=${bySide} ...${{ territories, under }} />`;
}

/** A photo is cut down to the board in it. `move` takes a traced point to the drawing's own units. */
function frameOf(places, { photo }) {
  if (!photo) return { width: WIDTH, height: HEIGHT, move: (point) => point, scale: 1 };
  const gap = Math.max(20, spacing(places));
  const [left, top, wide, high] = around(places.map((each) => each.at), gap * 0.6);
  const scale = ROOM / gap;
  return { width: wide * scale, height: high * scale, scale, move: ([x, y]) => [(x - left) * scale, (y - top) * scale] };
}

function shortOf(name, names) {
  const start = (each) => each.split(/[ -]/)[0].slice(0, 9);
  return names.filter((other) => start(other) === start(name)).length > 1 ? name : start(name);
}

function Scoreboard({ view }) {
  const goals = view.options.goal !== "domination";
  return html`<div class="stage town-score">
    ${Object.entries(view.board.factions).map(([faction, has]) => html`
      <section class=${view.turn === has.player ? "playing" : ""} style=${{ "--side": PAINTS[faction] }}>
        <h2>${translated(faction)}</h2>
        ${goals && html`<p class="stars" role="img" aria-label=${say("{count} of 3 objectives", { count: has.objectives })}>
          ${"★".repeat(has.objectives)}${"☆".repeat(3 - has.objectives)}
        </p>`}
        ${has.counted && html`<p>${sayCount("{count} territory", "{count} territories", has.territories)}</p>`}
        ${has.region_bonus > 0 && html`<p>${say("Regions +{bonus}", { bonus: has.region_bonus })}</p>`}
      </section>`)}
  </div>`;
}

export function facts({ board, options }) {
  return Object.fromEntries(Object.values(board.factions).map(({ player, units, territories, objectives }) => {
    const parts = [units !== null && say("{units} units in {territories}", { units, territories }), options.goal !== "domination" && say("{count} of 3 ★", { count: objectives })];
    return [player, parts.filter(Boolean).join(", ")];
  }));
}

export function Aside({ view: { board } }) {
  const objectives = Object.entries(board.objectives);
  return html`<div class="town-aside stack">
    ${objectives.length > 0 && html`<${List} title=${say("Objectives")}>
      ${objectives.map(([, { title, collected_by: side, achieved_by: near }]) => html`
        <li class=${side ? "collected" : ""}>
          <span>${title}</span>
          ${side && html`<b style=${{ color: PAINTS[side] }}>★ ${translated(side)}</b>`}
          ${near.map((each) => html`<b style=${{ color: PAINTS[each] }}>${say("{side} can collect it", { side: translated(each) })}</b>`)}
        </li>`)}
    <//>`}
    <${Cards} cards=${board.cards} />
    ${board.map && html`<${Key} board=${board} />`}
  </div>`;
}

function Key({ board: { map, regions, territories } }) {
  const sites = Object.entries(territories).filter(([, land]) => land.site);
  return html`<ul class="legend plain" aria-label=${say("Key to the map")}>
      ${Object.entries(regions).map(([name, { bonus }], i) => html`
        <li><i style=${{ background: TINTS[i], borderColor: PAPERS[i] }}></i>${name} +${bonus}</li>`)}
      <li><i class="foggy"></i>${say("Fog")}</li>
      <li>${WAGON} ${say("Wagon")}</li>
      ${sites.map(([name, { site }]) => html`<li>★ ${site}: ${name}</li>`)}
    </ul>
    ${map.practice && html`<small>
      ${say("{map} is our own practice map, not the box's.", { map: map.name })}
      ${" "}<a href="/town/practice">${say("Print the practice map")}</a> · <a href="/town/map">${say("Trace your map")}</a>
    </small>`}`;
}
