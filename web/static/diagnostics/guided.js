// @ts-check
// The guided check. The box's own screen shows the same step, and either can answer it.

import { get, post } from "../api.js";
import { html, useEffect, useState } from "../vendor/preact.js";
import { say } from "../words.js";

const RUNNING_MS = 500;
const RESTING_MS = 3000;

/** @typedef {{stage: string, serial: number, title: string, text: string, yes: string, no: string, advice: string[], to_mend: {text: string}[]}} Step */

const PATH = "/api/diagnostics/guided";

export function Guided() {
  const [step, setStep] = useState(/** @type {Step | null} */ (null));
  const [looks, setLooks] = useState(0);
  useEffect(() => {
    const wait = step ? (step.stage === "none" ? RESTING_MS : RUNNING_MS) : looks && RESTING_MS;
    const timer = setTimeout(async () => {
      await get(PATH).then(setStep, () => {});
      setLooks(looks + 1);
    }, wait);
    return () => clearTimeout(timer);
  }, [looks, step?.stage]);
  if (!step) return null;

  // A step that somebody else has answered is replaced at the next look.
  /** @param {string} answer */
  const giving = (answer) => () => post(PATH, { answer, serial: step.serial }).then(setStep, () => {});
  if (step.stage === "none") return html`<button onClick=${giving("start")}>${say("Start the guided check")}</button>`;
  const isEnd = step.stage === "end";
  return html`<section class="card stack guided" aria-live="polite">
    <h2>${step.title}</h2>
    ${isEnd
      ? html`
          <ul>${step.to_mend.map(({ text }) => html`<li>${text}</li>`)}</ul>
          <a class="button" href="/api/diagnostics/bug-report" download>${say("Download the report, to send us")}</a>
        `
      : html`<p class="asked">${step.text}</p>`}
    ${step.advice.map((words) => html`<p>${words}</p>`)}
    ${["camera", "throws"].includes(step.stage) &&
    html`<img src="/api/camera/picture?${looks}" alt=${say("What the camera sees")} />`}
    <div class="row">
      ${step.no && html`<button class="grow" onClick=${giving("no")}>${step.no}</button>`}
      ${step.yes && html`<button class="primary grow" onClick=${giving("yes")}>${step.yes}</button>`}
    </div>
    ${!isEnd && step.stage !== "offer" && html`<button class="quiet" onClick=${giving("stop")}>${say("Stop the check")}</button>`}
  </section>`;
}
