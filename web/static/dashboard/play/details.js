// @ts-check
// What is a tap away from the play screen: the tools, the rules, the goal, the players and Shambler's reasons.

/** @import { Entry, Forecast, Mode, View } from "../types.js" */
import { html } from "../../vendor/preact.js";
import { say } from "../../words.js";
import { useFetched } from "../table.js";
import { startAmending, startCorrecting } from "./corrections.js";
import { Meters } from "./heading.js";
import { Rules } from "./rules.js";

/** @param {{view: View, setMode: (mode: Mode) => void, children: unknown}} props */
export function Details({ view, setMode, children }) {
  const ahead = /** @type {Forecast | null} */ (useFetched(view.prompt && "/api/forecast", view.revision));
  const { lines } = /** @type {Entry} */ (view.recent.at(-1));
  const reasons = new Set(view.scenes.flatMap((scene) => [scene, ...scene.lines].flatMap(({ reason }) => reason || [])));
  const told = new Set([...lines.map(({ full }) => full), ...[...reasons].filter((reason) => !lines.some(({ full }) => full.includes(reason)))]);
  /** @param {string} label @param {Mode} mode */
  const tool = (label, mode) => html`<button onClick=${() => setMode(mode)}>${label}</button>`;
  return html`
    <div class="segments">
      ${view.prompt && tool(say("Correct the board"), startCorrecting())}
      ${view.amend && tool(say("Mend the dice"), startAmending(view))}
      ${ahead && ahead.forecast.length + ahead.places.length > 0 && tool(say("Forecast"), { name: "forecast", place: "" })}
    </div>
    ${view.prompt && html`<${Rules} view=${view} />`}
    ${view.goal && html`<p class="goal">${view.goal}</p>`}
    <${Meters} meters=${view.meters} />
    ${children}
    ${told.size > 0 && html`<div><h3>${say("What just happened")}</h3><ul class="lines plain">${[...told].map((text) => html`<li>${text}</li>`)}</ul></div>`}`;
}
