// @ts-check
// A number, by itself or with the option that it is for.

/** @import { Allocate, Amount, Asked, Option, Shown } from "../types.js" */
import { html } from "../../vendor/preact.js";
import { say } from "../../words.js";
import { Stepper } from "../parts.js";
import { levelPicks, toggled } from "../play/draft.js";
import { isFollowed, litOf } from "../table.js";

const MOST_KEYS = 30;
const KEYS_BESIDE_STEPPER = 18;

/** A key for each number, or for the first few and a stepper for the rest.
 * @param {Asked<Amount | Allocate>} asked @param {number} min @param {number} max @param {(number: number) => void} give @returns {Shown} */
function keypad({ view, prompt, draft, change }, min, max, give) {
  const hasAllKeys = max - min < MOST_KEYS;
  const keys = Array.from({ length: hasAllKeys ? max - min + 1 : KEYS_BESIDE_STEPPER - 1 }, (_, i) => min + i);
  const { number } = draft;
  const isPastKeys = number !== null && !keys.includes(number);
  return {
    body: isPastKeys
      ? html`<div class="row beyond">
          <button onClick=${() => change({ number: min })}>${min}…</button>
          <${Stepper} label=${prompt.text} value=${number} min=${min} max=${max} onChange=${(/** @type {number} */ n) => change({ number: n })} />
          ${prompt.kind === "number" && html`<button onClick=${() => change({ number: max })}>${say("Most")}</button>`}
        </div>`
      : html`<div class="keys">
          ${keys.map((each) => html`<button class=${litOf(view)?.number === each ? "followed" : ""} onClick=${() => give(each)}>${each}</button>`)}
          ${!hasAllKeys && html`<button onClick=${() => change({ number: min + keys.length })}>${min + keys.length}…</button>`}
        </div>`,
    actions: number !== null && html`<button class="primary" onClick=${() => give(number)}>${say("OK: {number}", { number })}</button>`,
  };
}

export const number = (/** @type {Asked<Amount>} */ asked) => keypad(asked, asked.prompt.min, asked.prompt.max, asked.send);

/** Pick one option, and any that tie with it, and then their number. @param {Asked<Allocate>} asked @returns {Shown} */
export function level(asked) {
  const { prompt, draft, change, send } = asked;
  const picks = levelPicks(prompt, draft);
  const most = Math.min(prompt.max, ...picks.map(({ max }) => max ?? prompt.max));
  const give = (/** @type {number} */ count) => send(Object.fromEntries(picks.map(({ id }) => [id, count])));
  const keys = picks.length ? keypad(asked, Math.max(1, prompt.min), most, give) : {};
  /** @param {Option} option */
  const pick = (option) => html`<button key=${option.id} class="option span-3 ${isFollowed(option) ? "followed" : ""}" data-option=${option.id}
    aria-pressed=${picks.includes(option)} onClick=${() => change({ counts: toggled(draft.counts, option) })}>
    <span>${option.label}${option.detail && html`<small>${option.detail}</small>`}</span></button>`;
  const hasChoice = prompt.options.length > 1;
  return {
    // The keys come up above the options, so that those stay under the finger for a tie.
    body: html`<div class="level">
      ${hasChoice && html`<div class="options">${prompt.options.map(pick)}</div>`}
      ${picks.length > 0 && html`<div>${hasChoice && html`<p class="label">${say("How many? If others tie, tap them first.")}</p>`}${keys.body}</div>`}
    </div>`,
    actions: keys.actions,
  };
}
