// @ts-check
// The form for one card or upgrade. A usual card takes a name and four taps at most.

import { keep, recall } from "../dashboard/kept.js";
import { html, useState } from "../vendor/preact.js";
import { say, translated } from "../words.js";

/** @typedef {Record<string, any>} Entry As the file has it. */
/** @typedef {{label: string, sets: Entry, amount?: string, has?: string[]}} Kind */

const ON_DICE = ["when", "whose"];
const BONUS = { amount: say("Add (or minus)"), has: [...ON_DICE, "die"] };
const DICE = { amount: say("Dice more (or minus)"), has: ON_DICE };
const UNITS = say("How many?");

/** What cards usually do. `amount` is what that means to it, and `has` its other fields. @type {Kind[]} */
const KINDS = [
  { label: say("+1 to my die"), sets: { effect: "bonus", amount: 1, whose: "own" }, ...BONUS },
  { label: say("-1 to their die"), sets: { effect: "bonus", amount: -1, whose: "enemy" }, ...BONUS },
  { label: say("One more die"), sets: { effect: "dice", amount: 1, whose: "own" }, ...DICE },
  { label: say("Enemy -1 die"), sets: { effect: "dice", amount: -1, whose: "enemy" }, ...DICE },
  { label: say("Re-roll"), sets: { effect: "re-roll", amount: 1, whose: "own" }, amount: UNITS, has: ON_DICE },
  { label: say("Change a die"), sets: { effect: "change-die", amount: 1, whose: "either" }, has: ON_DICE },
  { label: say("Add units"), sets: { effect: "add", amount: 1 }, amount: UNITS },
  { label: say("Remove units"), sets: { effect: "remove", amount: 1 }, amount: UNITS },
  { label: say("Move units"), sets: { effect: "move", amount: 1 }, amount: UNITS, has: ["reach"] },
  { label: say("Deploy more"), sets: { effect: "extra-units", amount: 1 }, amount: UNITS },
  { label: say("More actions"), sets: { effect: "extra-actions", amount: 1 }, amount: UNITS },
  { label: say("Something else"), sets: { effect: "none", amount: 1 } },
];
const WHEN = {
  battle: say("In any battle"), attack: say("Attacking"), defence: say("Defending"),
  ranged: say("Shooting"), eating: say("Zombies eating"), any: say("Any throw"),
};
const USUAL = {
  name: "", faction: "", coins: 1, cost: "", effect: "none", amount: 1, lasting: false,
  when: "battle", whose: "own", die: "highest", reach: 0, note: "",
};
const NUMBERS = ["coins", "cost", "amount", "reach"];

export const isUpgrade = (/** @type {Entry} */ entry) => "cost" in entry;
const isSigned = (/** @type {Entry} */ { effect }) => ["bonus", "dice"].includes(effect);

/** @param {Entry} draft */
function kindOf(draft) {
  const fits = (/** @type {Kind} */ { sets }) => sets.effect === draft.effect && (!isSigned(draft) || sets.amount < 0 === draft.amount < 0);
  return KINDS.find(fits) ?? KINDS[KINDS.length - 1];
}

/** What was typed and neither saved nor cancelled. It outlasts Back and a reload. */
export const unsaved = {
  /** @returns {{entry: Entry, draft: Entry} | null} */
  recall: () => recall("sessionStorage", "shambler-card", null),
  keep: (/** @type {{entry: Entry, draft: Entry} | null} */ typed) => keep("sessionStorage", "shambler-card", typed),
};

/** @param {Entry} entry @returns {Entry} */
function firstDraft(entry) {
  const left = unsaved.recall();
  return left && JSON.stringify(left.entry) === JSON.stringify(entry) ? left.draft : { ...USUAL, ...entry };
}

/** @param {{label: string, choices: [string, boolean, () => void][]}} props */
function Taps({ label, choices }) {
  return html`<div class="taps" role="group" aria-label=${label}>
    ${choices.map(([text, isOn, pick]) => html`<button type="button" aria-pressed=${isOn} onClick=${pick}>${text}</button>`)}
  </div>`;
}

/**
 * @param {{entry: Entry, longest: {name: number, note: number}, problem: string,
 *   onSave: (entry: Entry) => void, onCancel: () => void, onDelete?: () => void}} props
 */
export function EntryForm({ entry, longest, problem, onSave, onCancel, onDelete }) {
  const [draft, setDraft] = useState(() => firstDraft(entry));
  const [upgrade, signed, kind] = [isUpgrade(entry), isSigned(draft), kindOf(draft)];
  const whose = { own: say("Your own"), enemy: say("The enemy's"), ...(signed ? {} : { either: say("Either side's") }) };
  const keys = ["name", "faction", upgrade ? "cost" : "coins", "effect", "note", ...(kind.has ?? [])];
  if (kind.amount) keys.push("amount");
  if (upgrade || signed) keys.push("lasting");

  const set = (/** @type {Entry} */ changes) => setDraft((old) => {
    unsaved.keep({ entry, draft: { ...old, ...changes } });
    return { ...old, ...changes };
  });
  const bound = (/** @type {string} */ key) => ({
    name: key,
    value: String(draft[key]),
    onInput: (/** @type {{target: HTMLInputElement}} */ { target }) => set({ [key]: target.value }),
  });
  /** @param {string} key @param {string} label @param {unknown} control */
  const field = (key, label, control) => keys.includes(key) && html`<label key=${key} class=${key}><span class="label">${label}</span>${control}</label>`;
  /** @param {string} key @param {string} label @param {object} more */
  const input = (key, label, more) => field(key, label, html`<input autocomplete="off" ...${bound(key)} ...${more} />`);
  /** @param {string} key @param {string} label @param {number} min */
  const number = (key, label, min) => input(key, label, { type: "number", required: true, min, max: 30 });
  /** @param {string} key @param {string} label @param {Record<string, string>} choices */
  const select = (key, label, choices) => field(key, label, html`<select ...${bound(key)}>
    ${Object.entries(choices).map(([value, text]) => html`<option key=${value} value=${value}>${text}</option>`)}
  </select>`);
  /** @param {string} key @param {string} label @param {[unknown, string][]} choices */
  const taps = (key, label, choices) => keys.includes(key) &&
    html`<${Taps} label=${label} choices=${choices.map(([value, text]) => [text, draft[key] === value, () => set({ [key]: value })])} />`;

  function submit(/** @type {Event} */ event) {
    event.preventDefault();
    onSave(Object.fromEntries(keys.map((key) => [key, NUMBERS.includes(key) ? Number(draft[key]) : draft[key]])));
  }

  const kinds = KINDS.filter(({ sets }) => upgrade || !sets.effect.startsWith("extra-"));
  const amount = number("amount", kind.amount ?? "", signed ? -30 : 1);
  const when = select("when", say("When"), WHEN);
  return html`<form class="card stack" onSubmit=${submit}>
    <div class="fields">
      ${input("name", upgrade ? say("The upgrade's name") : say("The card's name"), { required: true, maxlength: longest.name })}
      ${number("cost", say("Cost in coins"), 1)}
    </div>
    ${taps("faction", say("Whose is it?"), ["Plants", "Zombies"].map((side) => [side, translated(side)]))}
    ${taps("coins", say("Coins"), [[1, say("1 coin")], [2, say("2 coins")]])}
    <${Taps} label=${say("What does it do?")} choices=${kinds.map((each) => [each.label, each === kind, () => set(each.sets)])} />
    ${taps("lasting", say("How long does it last?"), [[false, say("One use")], [true, upgrade ? say("The game") : say("The invasion")]])}
    <div class="fields">${!signed && amount}${upgrade && when}</div>
    <details>
      <summary>${say("More")}</summary>
      <div class="fields">
        ${signed && amount}${!upgrade && when}
        ${select("whose", say("Whose dice"), whose)}
        ${select("die", say("Which die"), { highest: say("Highest"), lowest: say("Lowest"), all: say("Every die") })}
        ${number("reach", say("Steps (0 for any)"), 0)}
        ${input("note", say("In your own words"), { maxlength: longest.note })}
      </div>
    </details>
    <p class="error" role="alert">${problem}</p>
    <div class="row">
      ${entry.name && onDelete && html`<button type="button" class="danger" onClick=${onDelete}>${say("Delete")}</button>`}
      <button type="button" onClick=${onCancel}>${say("Cancel")}</button>
      <button class="primary grow" disabled=${!draft.faction}>${draft.faction ? say("Save") : say("Whose is it?")}</button>
    </div>
  </form>`;
}
