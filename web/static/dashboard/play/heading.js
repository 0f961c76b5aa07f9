// @ts-check
// Whose turn it is, how the game stands, and what is asked.

/** @import { Meter, OnShow, View } from "../types.js" */
import { paint, percent } from "../../boards/kit.js";
import { html } from "../../vendor/preact.js";
import { say } from "../../words.js";
import { Token } from "../parts.js";
import { nameOf } from "../table.js";
import { Termed } from "./rules.js";

const LONG_QUESTION = 70;

/** Whoever's turn it is, or the winner. A player's turn begins once Shambler's scenes have made way for the question.
 * @param {View} view @param {OnShow} onShow */
export function whoseTurn({ players, turn, prompt, result, checking }, { hidesQuestion }) {
  const name = result ? result.winners[0] : turn || (prompt?.actor ?? "");
  return hidesQuestion && !checking && players.some((player) => player.name === name) ? "Shambler" : name;
}

/** @param {View} view @param {string} name */
export function seatPaint({ players }, name) {
  const player = players.find((each) => each.name === name);
  return player ? paint(player.colour) : "var(--toxic)";
}

/** @param {{view: View, name: string, me?: string, children?: unknown}} props */
export function Band({ view: { players, result, round }, name, me = "", children }) {
  const seat = players.findIndex((player) => player.name === name);
  const isMine = !result && me !== "" && me === name;
  return html`<header class="band">
    ${!result && seat >= 0 && html`<${Token} seat=${seat} colour=${players[seat].colour} />`}
    <h1 class=${isMine ? "yours" : ""}>${result ? say("Game over") : isMine ? say("Your turn") : nameOf(name)}</h1>
    <p class="round">${round > 0 && say("Round {round}", { round })}</p>
    ${children}
  </header>`;
}

/** @param {{meters: Meter[]}} props */
export function Meters({ meters }) {
  return meters.length > 0 && html`<div class="meters">${meters.map(({ label, value, most }) => html`
    <p style=${{ "--share": `${Math.min(100, (100 * value) / (most || 1))}%` }}><span>${label}</span> <b>${value}/${most}</b></p>`)}
  </div>`;
}

/** Who must act, where the band does not say it. @param {View} view @param {string} me */
function calledOn({ prompt, turn, players }, me) {
  if (!prompt) return "";
  if (prompt.defender) return prompt.defender === me ? say("You are under attack") : "";
  const isNamed = prompt.text.includes(prompt.actor);
  if (!turn || prompt.actor === turn || !players.some(({ name }) => name === prompt.actor) || prompt.kind === "notice") return "";
  return prompt.actor === me ? say("You answer") : isNamed ? "" : say("{name} answers", { name: prompt.actor });
}

/** `title` stands in for the prompt. @param {{view: View, me?: string, title?: string}} props */
export function Question({ view, me = "", title }) {
  const prompt = title ? null : view.prompt;
  const text = title ?? prompt?.text ?? "";
  const called = prompt && calledOn(view, me);
  const odds = prompt?.odds ?? null;
  return html`<section class="ask" aria-label=${say("Question")} aria-live="polite">
    <div class="grow">
      <p class="question ${text.length > LONG_QUESTION ? "long" : ""}"><${Termed} text=${text} /></p>
      ${called && html`<b class="called ${me && prompt.defender === me ? "attacked" : ""}">${called}</b>`}
    </div>
    ${odds !== null && html`<span class="gauge" style=${{ "--share": `${odds * 100}%` }}>${say("Attacker {chance}", { chance: percent(odds) })}</span>`}
  </section>`;
}

/** How the game ended for each. @param {{result: NonNullable<View["result"]>}} props */
export function Fates({ result: { fates } }) {
  return html`<ul class="players fates plain">${Object.entries(fates).map(([name, fate]) => html`<li><b>${nameOf(name)}</b> <small>${fate}</small></li>`)}</ul>`;
}
