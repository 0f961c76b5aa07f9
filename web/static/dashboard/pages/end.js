// @ts-check
// Call it a night: pack the game away, or end it on its standings.

/** @import { PageProps } from "../types.js" */
import { html } from "../../vendor/preact.js";
import { say } from "../../words.js";
import { act, useCatalogue } from "../table.js";

/** @param {string} path @param {object} [body] */
export async function actAndReturn(path, body) {
  if (await act(path, body)) location.hash = "#table";
}

/** @param {PageProps} props */
export default function End({ view }) {
  const game = useCatalogue().find(({ id }) => id === view.game);
  return game && html`
    <section class="card stack">
      <h2>${say("Go on another night")}</h2>
      <p>${say("The game is saved.")} ${view.packing?.text}</p>
      ${view.packing?.can_take_down && html`<button class="primary" onClick=${() => actAndReturn("/api/take-down")}>${say("Tell Shambler the rest")}</button>`}
    </section>
    <section class="card stack">
      <h2>${say("Or end it here")}</h2>
      <p>${game.standings_rule}</p>
      <button onClick=${() => actAndReturn("/api/end", { ask: true })}>${say("See who would win")}</button>
    </section>`;
}
