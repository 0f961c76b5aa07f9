// @ts-check
// Set up the board: for a game that was packed away.

import { html } from "../../vendor/preact.js";
import { say } from "../../words.js";
import { actAndReturn } from "./end.js";

export default function SetUp() {
  return html`
    <p>${say("Was the game packed away? Shambler says what goes where, place by place, with the cards.")}</p>
    <button class="primary" onClick=${() => actAndReturn("/api/set-up")}>${say("Set up the board")}</button>
    <a class="button" href="#table">${say("It is still on the table")}</a>`;
}
