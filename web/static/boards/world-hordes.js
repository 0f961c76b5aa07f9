// @ts-check
// What the world's map shows of the hordes: their names, and where each may go.

/** @import { Play, View } from "../dashboard/types.js" */

import { say, translated } from "../words.js";
import { Arrows, html, Tag } from "./kit.js";
import { LANDS, WIDTH } from "./world-shapes.js";

const lands = /** @type {Record<string, {x: number, y: number}>} */ (LANDS);

/** @param {string} origin */
export const hordeName = (origin) => say("{place} horde", { place: translated(origin) });

/**
 * The ways between which a horde has yet to choose: in its question, or in the forecast.
 * @param {View} view @param {Play} play @returns {string[][]}
 */
function openWays({ prompt, board }, play) {
  if (play.correcting) {
    const restless = /** @type {Record<string, string[]>} */ (board?.restless);
    const sources = play.lines.flatMap(({ places = [] }) => (places.length === 1 ? places : []));
    return sources.flatMap((source) => (restless[source] ?? []).map((target) => [source, target]));
  }
  if (prompt?.kind !== "allocate" || !prompt.level || play.replay) return [];
  return prompt.options.map(({ id }) => [prompt.places[0], id]);
}

/** @param {{view: View, play: Play}} props */
export function Hordes({ view, play }) {
  const arrows = openWays(view, play).map((path) => ({ path, kind: "forecast" }));
  const at = (/** @type {string} */ name) => [lands[name].x, lands[name].y];
  const names = Object.entries(view.board?.named_hordes ?? {});
  return html`<g pointer-events="none">
    <${Arrows} play=${{ arrows }} at=${at} size=${12} gap=${13.5} wrap=${WIDTH} />
    ${names.map(([name, origin]) => html`<g class="named-horde" transform="translate(${at(name)})"><g class="body">
      <${Tag} x=${0} y=${-24} size=${11} kind="odds">${hordeName(origin)}<//></g></g>`)}
  </g>`;
}
