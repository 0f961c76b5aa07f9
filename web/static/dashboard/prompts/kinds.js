// @ts-check
// The five kinds of prompt. Each gives a `body` for under the board and `actions` for the dock.

/** @import { Amount, Asked, Choice, Shown } from "../types.js" */
import { html } from "../../vendor/preact.js";
import { suggestionOf, sum } from "../play/draft.js";
import { Stepper } from "../parts.js";
import { allocate } from "./allocate.js";
import { DONE, Offered, buttonOf, isOnBoard, pickAgain } from "./options.js";
import { roll } from "./roll.js";

const MOST_DOCKED = 3;
const DOCK_LETTERS = 44;
const ROWS_BESIDE_BOARD = 2;
const ROWS_ALONE = 6;
const MOST_KEYS = 30;
const KEYS_BESIDE_STEPPER = 12;

/** @param {Asked} asked @returns {Shown} */
export function asking(asked) {
  const { prompt, view, send } = asked;
  switch (prompt.kind) {
    case "choice": return choice({ ...asked, prompt });
    case "number": return number({ ...asked, prompt });
    case "allocate": return allocate({ ...asked, prompt });
    case "roll": return roll({ ...asked, prompt });
    case "notice": return { actions: html`<button class="primary" onClick=${() => send(null)}>${view.checklist.length ? "Done" : "OK"}</button>` };
  }
}

/** @param {Asked<Choice>} asked @returns {Shown} */
function choice(asked) {
  const { prompt, draft } = asked;
  const suggestion = suggestionOf(prompt);
  const usual = prompt.options.filter(({ rare }) => !rare);
  const letters = sum(usual.map(({ label, detail = "" }) => label.length + detail.length));
  const fitsDock = usual.length <= MOST_DOCKED && letters <= DOCK_LETTERS;
  const others = (fitsDock ? usual : prompt.options.filter(({ id }) => id === DONE)).filter((option) => option !== suggestion);
  const docked = suggestion ? [...others, suggestion] : others;
  const inReach = draft.picked.length ? docked.filter(({ id }) => id === DONE) : docked;
  return {
    body: html`<${Offered} asked=${asked} docked=${docked} rows=${isOnBoard(asked) ? ROWS_BESIDE_BOARD : ROWS_ALONE} />`,
    actions: [pickAgain(asked), inReach.map(buttonOf(asked, draft.picked.length ? undefined : suggestion))],
    row: buttonOf(asked),
  };
}

/** @param {Asked<Amount>} asked @returns {Shown} */
function number({ prompt: { min, max, text }, draft, change, send }) {
  const hasAllKeys = max - min < MOST_KEYS;
  const keys = Array.from({ length: hasAllKeys ? max - min + 1 : KEYS_BESIDE_STEPPER }, (_, i) => min + i);
  return {
    body: html`
      <div class="keys">${keys.map((each) => html`<button onClick=${() => send(each)}>${each}</button>`)}</div>
      ${!hasAllKeys && html`<div class="row">
        <span class="grow dim">Or up to ${max}</span>
        <${Stepper} label=${text} value=${draft.number ?? min} min=${min} max=${max} onChange=${(/** @type {number} */ n) => change({ number: n })} />
        <button onClick=${() => change({ number: max })}>Most</button>
      </div>`}`,
    actions: draft.number !== null && html`<button class="primary" onClick=${() => send(draft.number)}>OK: ${draft.number}</button>`,
  };
}
