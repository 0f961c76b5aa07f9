// @ts-check
// A game's settings as controls, at set-up and between turns.

/** @import { Listing, Plain, Setting } from "../types.js" */
import { html, useState } from "../../vendor/preact.js";
import { say } from "../../words.js";
import { Setter } from "../parts.js";

/** @param {{needs: Record<string, Plain>}} setting @param {Record<string, Plain>} options */
export const isAsked = ({ needs }, options) => Object.entries(needs).every(([id, value]) => options[id] === value);

/** The main rules, and every house rule that is on, each with its value. @param {Listing} game @param {Record<string, Plain>} options */
export function rulesInForce({ settings }, options) {
  const told = settings.filter((setting) => setting.id in options && isAsked(setting, options) && (setting.main || options[setting.id] !== setting.default));
  return told.map(({ id, label, choices }) => {
    return say("{rule}: {value}", { rule: label, value: choices.find(({ value }) => value === options[id])?.label ?? String(options[id]) });
  });
}

/** @param {{name: string, label: string, isChosen: boolean, isLocked?: boolean, measured?: string, onChoose: () => void, children?: unknown}} props */
export function Tile({ name, label, isChosen, isLocked, measured, onChoose, children }) {
  return html`<label class="tile ${isChosen ? "chosen" : ""}">
    <input type="radio" name=${name} checked=${isChosen} disabled=${isLocked} onChange=${onChoose} />
    <span><b>${label}</b><small>${children}${measured && html`<span class="measured">${measured}</span>`}</small></span>
  </label>`;
}

/** @typedef {{setting: Setting, value: Plain, onChange: (value: Plain) => void}} Props */

/** @param {Props} props */
export function RuleRow({ setting, value, onChange }) {
  return html`<div class="share rule">
    <span class="grow"><b>${setting.label}</b><small>${setting.help}</small></span>
    <${Setter} ...${setting} value=${value} onChange=${onChange} />
  </div>`;
}

/** Rare choices show on request. @param {Props & {players: number, isLocked: boolean}} props */
export function RuleTiles({ setting: { id, label, help, choices }, value, onChange, players, isLocked }) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = choices.filter((choice) => choice.value === value || (!isLocked && (showsAll || !choice.rare)));
  return html`<fieldset>
    <legend>${label}</legend>
    <div class="tiles ${choices.some(({ measured }) => measured) ? "wordy" : ""}">
      ${shown.map((choice) => html`<${Tile} name=${id} label=${choice.label} measured=${choice.measured?.[players]}
        isChosen=${choice.value === value} isLocked=${isLocked} onChoose=${() => onChange(choice.value)} />`)}
      ${!isLocked && shown.length < choices.length &&
      html`<button type="button" class="quiet" aria-label="More choices for ${label}" onClick=${() => setShowsAll(true)}>More choices</button>`}
    </div>
    <small>${isLocked ? "A bot needs this." : help}</small>
  </fieldset>`;
}
