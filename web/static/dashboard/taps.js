// @ts-check
// No tap or key may answer a question that it was not aimed at.

import { say } from "../words.js";
import { lastStep, table, tell } from "./table.js";

const DOUBLE_TAP_MS = 350;

/** Controls that answer lie under `aria-disabled` while somebody else's step is fresh. @param {HTMLElement} root */
export function guardTaps(root) {
  const onScreen = () => root.querySelector(".screen")?.getAttribute("data-shown");
  let pressedAt = onScreen();
  let last = { time: 0, shown: pressedAt };

  root.addEventListener("pointerdown", () => {
    pressedAt = onScreen();
  }, { capture: true });

  root.addEventListener("click", (event) => {
    const shown = onScreen();
    const guarded = /** @type {Element} */ (event.target).closest("[aria-disabled]");
    const isEcho = event.detail > 1 && event.timeStamp - last.time < DOUBLE_TAP_MS && shown !== last.shown;
    const isLate = guarded && (guarded.getAttribute("aria-disabled") === "true" || (event.detail > 0 && pressedAt !== shown));
    if (!isEcho && !isLate) {
      last = { time: event.timeStamp, shown };
      return;
    }
    event.stopPropagation();
    event.preventDefault();
    if (!isEcho && table.view) tell(say("Not taken: the question had just changed. {why}", { why: lastStep(table.view) }), true);
  }, { capture: true });

  // A key that is held down must not answer prompt after prompt.
  root.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
}
