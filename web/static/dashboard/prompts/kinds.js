// @ts-check
// The five kinds of prompt. Each gives a `body` for under the board and `actions` for the dock.

/** @import { Asked, Choice, Shown } from "../types.js" */
import { html } from "../../vendor/preact.js";
import { say } from "../../words.js";
import { suggestionOf, sum } from "../play/draft.js";
import { allocate } from "./allocate.js";
import { level, number } from "./number.js";
import { Offered, buttonOf, endsPhase, isOnBoard, pickAgain } from "./options.js";
import { roll } from "./roll.js";

const MOST_DOCKED = 3;
const DOCK_LETTERS = 44;
const ROWS_BESIDE_BOARD = 2;
const ROWS_ALONE = 6;

/** @param {Asked} asked @returns {Shown} */
export function asking(asked) {
  const { prompt, view, send } = asked;
  switch (prompt.kind) {
    case "choice": return choice({ ...asked, prompt });
    case "number": return number({ ...asked, prompt });
    case "allocate": return (prompt.level ? level : allocate)({ ...asked, prompt });
    case "roll": return roll({ ...asked, prompt });
    case "notice": return { actions: html`<button class="primary" onClick=${() => send(null)}>${view.checklist.length ? say("Done") : say("OK")}</button>` };
  }
}

/** @param {Asked<Choice>} asked @returns {Shown} */
function choice(asked) {
  const { prompt, draft } = asked;
  const suggestion = suggestionOf(prompt);
  const usual = prompt.options.filter(({ rare }) => !rare);
  const letters = sum(usual.map(({ label, detail = "" }) => label.length + detail.length));
  const fitsDock = usual.length <= MOST_DOCKED && letters <= DOCK_LETTERS;
  const others = (fitsDock ? usual : prompt.options.filter(endsPhase)).filter((option) => option !== suggestion);
  const docked = suggestion ? [...others, suggestion] : others;
  const inReach = draft.picked.length ? docked.filter(endsPhase) : docked;
  return {
    body: html`<${Offered} asked=${asked} docked=${docked} rows=${isOnBoard(asked) ? ROWS_BESIDE_BOARD : ROWS_ALONE} />`,
    actions: [pickAgain(asked), inReach.map(buttonOf(asked, draft.picked.length ? undefined : suggestion))],
    row: buttonOf(asked),
  };
}
