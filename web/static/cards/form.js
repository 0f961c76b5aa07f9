// The form for one card or upgrade. It asks only what the chosen effect needs.

import { keep, recall } from "../dashboard/kept.js";
import { html, useState } from "../vendor/preact.js";

/** By effect: its label, what `amount` means to it, and which other fields it has. */
const EFFECTS = {
  none: ["Something else, or coins only"],
  bonus: ["Add to a die, or take from it", "Add (or minus)", "when whose die"],
  "change-die": ["Change a die to any face", "", "when whose"],
  dice: ["More or fewer dice", "Dice more (or minus)", "when whose"],
  "re-roll": ["Re-roll", "Dice, at most", "when whose"],
  add: ["Add units", "Units"],
  remove: ["Remove enemy units", "Units"],
  move: ["Move units", "Units", "reach"],
  "extra-units": ["Deploy more units", "Units more"],
  "extra-actions": ["Take more actions", "Actions more"],
};
const WHEN = {
  battle: "In any battle", attack: "Attacking", defence: "Defending",
  ranged: "Ranged attack", eating: "Zombies eating", any: "Any throw",
};
const USUAL = {
  name: "", coins: 1, cost: "", effect: "none", amount: 1, lasting: false,
  when: "battle", whose: "own", die: "highest", reach: 0, note: "",
};
const NUMBERS = ["coins", "cost", "amount", "reach"];

export const isUpgrade = (entry) => "cost" in entry;

/** What was typed and neither saved nor cancelled: {entry, draft}. It outlasts Back and a reload. */
export const unsaved = {
  recall: () => recall("sessionStorage", "shambler-card", null),
  keep: (typed) => keep("sessionStorage", "shambler-card", typed),
};

function firstDraft(entry) {
  const left = unsaved.recall();
  return JSON.stringify(left?.entry) === JSON.stringify(entry) ? left.draft : { ...USUAL, ...entry };
}

export function EntryForm({ entry, longest, problem, onSave, onCancel, onDelete }) {
  const upgrade = isUpgrade(entry);
  const [draft, setDraft] = useState(() => firstDraft(entry));
  const [, amount = "", others = ""] = EFFECTS[draft.effect];
  const signed = ["bonus", "dice"].includes(draft.effect);
  const whose = { own: "Your own", enemy: "The enemy's", ...(signed ? {} : { either: "Either side's" }) };
  const shown = { ...draft, whose: draft.whose in whose ? draft.whose : "own" };
  const canLast = upgrade || signed;
  const keys = ["name", "faction", upgrade ? "cost" : "coins", "effect", amount && "amount", canLast && "lasting",
    ...others.split(" "), "note"].filter(Boolean);
  const effects = Object.entries(EFFECTS).filter(([id]) => upgrade || !id.startsWith("extra-"));

  const bound = (key) => ({
    name: key,
    value: String(shown[key]),
    onInput: ({ target }) => setDraft((old) => {
      const next = { ...old, [key]: target.value };
      unsaved.keep({ entry, draft: next });
      return next;
    }),
  });
  const field = (key, label, control, wide) => keys.includes(key) &&
    html`<label key=${key} class=${wide ? "wide" : ""}><span class="label">${label}</span>${control}</label>`;
  const input = (key, label, more, wide) => field(key, label, html`<input ...${bound(key)} ...${more} />`, wide);
  const number = (key, label, min) => input(key, label, { type: "number", required: true, min, max: 30 });
  const select = (key, label, choices, wide) => field(key, label, html`<select ...${bound(key)}>
    ${Object.entries(choices).map(([value, text]) => html`<option key=${value} value=${value}>${text}</option>`)}
  </select>`, wide);

  function submit(event) {
    event.preventDefault();
    const typed = (key) => (NUMBERS.includes(key) ? Number(shown[key]) : key === "lasting" ? String(shown[key]) === "true" : shown[key]);
    onSave(Object.fromEntries(keys.map((key) => [key, typed(key)])));
  }

  return html`<form class="card stack" onSubmit=${submit}>
    <h2>${entry.name ? "Change" : "New"} ${upgrade ? "upgrade" : "card"}</h2>
    <div class="fields">
      ${input("name", "Name", { required: true, maxlength: longest.name, autocomplete: "off" }, true)}
      ${select("faction", "Faction", { Plants: "Plants", Zombies: "Zombies" })}
      ${select("coins", "Coins", { 1: "1", 2: "2" })}
      ${number("cost", "Cost in coins", 1)}
      ${select("effect", "Effect", Object.fromEntries(effects.map(([id, [label]]) => [id, label])), true)}
      ${number("amount", amount, signed ? -30 : 1)}
      ${select("when", "When", WHEN)}
      ${select("whose", "Whose dice", whose)}
      ${select("die", "Which die", { highest: "Highest", lowest: "Lowest", all: "All" })}
      ${number("reach", "Steps (0 for any)", 0)}
      ${select("lasting", "Lasts for", { false: "One use", true: upgrade ? "The game" : "The invasion" })}
      ${input("note", "In your own words (optional)", { maxlength: longest.note, autocomplete: "off" }, true)}
    </div>
    <p class="error" role="alert">${problem}</p>
    <div class="row">
      ${entry.name && html`<button type="button" class="danger" onClick=${onDelete}>Delete</button>`}
      <button type="button" onClick=${onCancel}>Cancel</button>
      <button class="primary grow">Save</button>
    </div>
  </form>`;
}
