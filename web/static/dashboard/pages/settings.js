// @ts-check
// A game's settings as controls, at set-up and between turns.

/** @import { Listing, Plain, Setting } from "../types.js" */
import { html } from "../../vendor/preact.js";
import { say } from "../../words.js";
import { Setter } from "../parts.js";

/** @param {{needs: Record<string, Plain>}} setting @param {Record<string, Plain>} options */
export const isAsked = ({ needs }, options) => Object.entries(needs).every(([id, value]) => options[id] === value);

/** The level, the main rules, and every house rule that is on, each with its value. @param {Listing} game @param {Record<string, Plain>} options */
export function rulesInForce({ settings, bots_need }, options) {
  const isAlwaysTold = (/** @type {Setting} */ { id, main }) => main || id in bots_need;
  const told = settings.filter((each) => each.id in options && isAsked(each, options) && (isAlwaysTold(each) || options[each.id] !== each.default));
  return told.map(({ id, label, choices }) => {
    return say("{rule}: {value}", { rule: label, value: choices.find(({ value }) => value === options[id])?.label ?? String(options[id]) });
  });
}

/** One of a few, side by side. @template {{label: string}} T
 * @param {{legend: string, class?: string, choices: T[], chosen?: T, noteOf?: (choice: T) => string | undefined, onChoose: (choice: T) => void}} props */
export function Choices({ legend, class: kind = "", choices, chosen, noteOf, onChoose }) {
  return html`<fieldset class="tiles ${kind}">
    <legend class="unseen">${legend}</legend>
    ${choices.map((choice) => html`<label class="tile ${choice === chosen ? "chosen" : ""}">
      <input type="radio" name=${legend} checked=${choice === chosen} onChange=${() => onChoose(choice)} />
      <span>${choice.label}${noteOf?.(choice) && html`<small>${noteOf(choice)}</small>`}</span>
    </label>`)}
  </fieldset>`;
}

/** @param {{setting: Setting, value: Plain, onChange: (value: Plain) => void}} props */
export function RuleRow({ setting, value, onChange }) {
  return html`<div class="share rule" data-setting=${setting.id}>
    <span class="grow"><b>${setting.label}</b><small>${setting.help}</small></span>
    <${Setter} ...${setting} value=${value} onChange=${onChange} />
  </div>`;
}
