// @ts-check
// The owner's photo with what has been traced on it. It can be pinched and dragged.

import { Stage } from "../boards/stage.js";
import { html } from "../vendor/preact.js";
import { middle } from "./geometry.js";
import { PAPERS, photoPath } from "./shapes.js";
import { say } from "../words.js";

/** @import {Pair, Place, Point} from "./geometry.js" */
/** @typedef {{id: string, width: number, height: number}} Photo */
/** @typedef {{name: string, bonus: number | null}} Region */
/** @typedef {{photo: Photo, territory: Place[], region: Region[]}} Sheet */

const MARKER_PX = 8;
const FINGER_PX = 22;

/** Those that have been traced. @param {Sheet} sheet */
export const placesOf = (sheet) => sheet.territory.filter((each) => each.at);

/**
 * `onTap` hears where it was tapped, and how far a finger reaches, in the map's units.
 * `lines` are borders, or proposals that were struck out. `look` is a place to move in on.
 * @param {{sheet: Sheet, picked?: string, look?: string, lines?: {pair: Pair, isOn: boolean}[],
 *   onTap: (point: Point, reach: number) => void}} props
 */
export function Canvas({ sheet, picked, look, lines = [], onTap }) {
  const { photo } = sheet;
  const places = placesOf(sheet);
  const at = (/** @type {string} */ name) => places.find((each) => each.name === name)?.at;
  const radius = (MARKER_PX * photo.width) / 360;

  /** @param {MouseEvent & {currentTarget: SVGGElement}} event */
  function tap({ clientX, clientY, currentTarget }) {
    const toMap = currentTarget.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toMap);
    const within = (/** @type {number} */ value, /** @type {number} */ most) => Math.round(Math.max(0, Math.min(most, value)));
    onTap([within(x, photo.width), within(y, photo.height)], Math.max(radius, FINGER_PX * (toMap?.a ?? 1)));
  }

  const paperOf = (/** @type {string} */ region) => PAPERS[sheet.region.findIndex((each) => each.name === region)] ?? "#fff";
  const play = { focus: look ? [look] : [] };
  return html`<div class="canvas" style=${{ aspectRatio: `${photo.width} / ${photo.height}` }}>
    <${Stage} width=${photo.width} height=${photo.height} label=${say("Your photo of the board")} ...${{ play, at }}>
      <g class="tracing" onClick=${tap}>
        <image href=${photoPath(photo)} width=${photo.width} height=${photo.height} preserveAspectRatio="none" />
        ${lines.map(({ pair, isOn }) => html`<g class=${isOn ? "border" : "border struck"}>
          <path d="M${pair[0].at}L${pair[1].at}" />
          <circle transform="translate(${middle(pair)})" r=${radius * 0.6} />
        </g>`)}
        ${places.map(({ name, at, region, fog, site }) => html`
          <g key=${name} class="marker ${name === picked ? "picked" : ""} ${name === look ? "see-through" : ""}" transform="translate(${at})">
            <title>${name}</title>
            ${fog && html`<circle class="fog" r=${radius * 1.6} />`}
            <circle r=${name === look ? radius * 2.4 : radius} fill=${paperOf(region)} />
            ${site && name !== look && html`<text font-size=${radius * 1.7}>★</text>`}
          </g>`)}
      </g>
    <//>
  </div>`;
}
