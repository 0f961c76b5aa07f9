// @ts-check
// The board's drawing, and who has what.

/** @import { Board as Standing, Drawing, Play, View } from "../types.js" */
import { get } from "../../api.js";
import { html, useEffect, useErrorBoundary, useState } from "../../vendor/preact.js";
import { say } from "../../words.js";
import * as listing from "./listing.js";
import { Token } from "../parts.js";
import { nameOf } from "../table.js";

/** The game's drawing, once it has loaded. One that fails must not stop the game: the list takes its place.
 * @param {string} name @returns {[Drawing | undefined, () => void]} */
export function useDrawing(name) {
  const [drawing, setDrawing] = useState(/** @type {Drawing | undefined} */ (name ? undefined : listing));
  const giveUp = () => setDrawing(listing);
  useEffect(() => {
    if (!name) return;
    import(`../../boards/${name}.js`).then(setDrawing, (error) => {
      console.error(error);
      giveUp();
    });
  }, [name]);
  return [drawing, giveUp];
}

/** The board as it stands after this scene. The one on show stays until the box has sent it. @param {View} view @param {number | undefined} scene */
export function useBoardAfter(view, scene) {
  const isLast = scene === undefined || view.checking || scene === view.scenes.length - 1;
  const [board, setBoard] = useState(view.board);
  useEffect(() => {
    let isWanted = true;
    const stand = (/** @type {Standing} */ sent) => isWanted && setBoard(sent);
    if (isLast) stand(view.board);
    else get(`/api/board/${view.revision}/${scene}`).then((got) => stand(got.board), () => stand(view.board));
    return () => {
      isWanted = false;
    };
  }, [view.revision, scene]);
  return isLast ? view.board : board;
}

export const hasPlaces = (/** @type {Drawing | undefined} */ drawing) => drawing !== listing;

/** `seen` is a place that was tapped to no effect. It says what it holds, in the words of its own label.
 * @param {{drawing?: Drawing, view: View, play: Play, seen?: string | null, onSeen?: () => void, onCorrect?: () => void, onFail: () => void}} props */
export function Board({ drawing, view, play, seen, onSeen, onCorrect, onFail }) {
  useErrorBoundary((error) => {
    console.error(error);
    onFail();
  });
  const label = seen && document.querySelector(`[data-place="${CSS.escape(seen)}"]`)?.getAttribute("aria-label");
  return html`<div class="drawing">
    ${drawing && html`<${drawing.default} view=${view} play=${play} />`}
    ${label && html`<div class="seen"><button onClick=${onSeen}>${label}</button>
      ${onCorrect && html`<button onClick=${onCorrect}>${say("Correct")}</button>`}</div>`}
  </div>`;
}

/** @param {{drawing?: Drawing, view: View, me?: string}} props */
export function Players({ drawing, view, me }) {
  const facts = new Map(Object.entries(drawing?.facts?.(view) ?? {}));
  const others = [...facts.keys()].filter((name) => !view.players.some((player) => player.name === name));
  /** @param {string} name */
  function role(name) {
    const plays = view.seats.find((seat) => seat.name === name)?.plays;
    return plays === "bot" ? say("bot") : plays === "nobody" ? say("gone home") : name === me && say("you");
  }
  return html`<ul class="players plain" aria-label=${say("Players")}>
    ${view.players.map(({ name, colour }, seat) => html`<li aria-current=${name === view.turn ? "true" : null}>
      <${Token} seat=${seat} colour=${colour} /><b>${name}</b>${role(name) && html`<i>${role(name)}</i>`}<small>${facts.get(name)}</small>
    </li>`)}
    ${others.map((name) => html`<li class="other"><b>${nameOf(name)}</b><small>${facts.get(name)}</small></li>`)}
  </ul>`;
}
