// @ts-check
// Call it a night: end the game on its standings.

/** @import { PageProps } from "../types.js" */
import { html } from "../../vendor/preact.js";
import { act, useCatalogue } from "../table.js";

/** @param {string} path @param {object} [body] */
export async function actAndReturn(path, body) {
  if (await act(path, body)) location.hash = "#table";
}

/** @param {PageProps} props */
export default function End({ view }) {
  const game = useCatalogue().find(({ id }) => id === view.game);
  if (view.result) {
    return html`<p class="outcome">${view.result.text}</p>
      <button class="primary" onClick=${() => actAndReturn("/api/again")}>Play again</button>`;
  }
  return game && html`
    <div class="card stack"><h2>Who wins</h2><p>${game.standings_rule}</p></div>
    <p class="dim">Shambler asks for anything that it does not know, then gives the recap. Undo takes it back.</p>
    <button class="danger" onClick=${() => actAndReturn("/api/end")}>End the game now</button>
    <p><small>To go on another night, just leave: the game is saved.</small></p>`;
}
