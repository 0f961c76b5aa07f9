// @ts-check
// A change that waits for OK on the box, and how it goes.

import { get, post } from "../api.js";
import { html, useEffect, useRef, useState } from "../vendor/preact.js";
import { say } from "../words.js";

const LOOK_MS = 700;

/**
 * @typedef {{state: "waiting" | "working" | "done" | "failed", text: string}} Change
 * @typedef {ReturnType<typeof useChange>} Changing
 */

/** @param {Change | null} change */
const isUnderWay = (change) => change?.state === "waiting" || change?.state === "working";

/** `ended` counts the changes that have ended, so that whatever shows one can be read again. */
export function useChange() {
  const [change, setChange] = useState(/** @type {Change | null} */ (null));
  const [advice, setAdvice] = useState("");
  const [ended, setEnded] = useState(0);

  useEffect(() => {
    if (!isUnderWay(change)) return;
    const timer = setTimeout(async () => {
      // The box is out of reach while it changes its network.
      const now = await get("/api/change").then((reply) => reply.change, () => ({ ...change }));
      setChange(now);
      if (!isUnderWay(now)) setEnded((count) => count + 1);
    }, LOOK_MS);
    return () => clearTimeout(timer);
  }, [change]);

  /** `whatNext` is said beforehand, as the phone may lose the box. @param {string} path @param {object} body */
  async function ask(path, body, whatNext = "") {
    setAdvice(whatNext);
    try {
      setChange((await post(path, body)).change);
    } catch (error) {
      setChange({ state: "failed", text: /** @type {Error} */ (error).message });
    }
  }

  return { change, advice, ended, ask, dismiss: () => setChange(null) };
}

/** @param {{changing: Changing}} props */
export function ChangeDialog({ changing: { change, advice, dismiss } }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useEffect(() => {
    if (!change) dialog.current?.close();
    else if (!dialog.current?.open) dialog.current?.showModal();
  }, [change]);
  return html`<dialog ref=${dialog} aria-labelledby="change-text" onClose=${dismiss}>
    <div class="stack">
      <p id="change-text" role="alert" class="asked ${change?.state === "failed" ? "error" : ""}">${change?.text}</p>
      ${isUnderWay(change) && advice && html`<p>${advice}</p>`}
      <button class=${isUnderWay(change) ? "" : "primary"} onClick=${dismiss}>${say("Close")}</button>
    </div>
  </dialog>`;
}
