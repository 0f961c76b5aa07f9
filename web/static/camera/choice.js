// @ts-check
// Choosing the camera: a webcam of the box, or this phone.

import { get, post } from "../api.js";
import { html, useEffect, useRef, useState } from "../vendor/preact.js";
import { say } from "../words.js";
import { send, wasTheCamera } from "./sender.js";

/** @typedef {{ chosen: string, sources: { source: string, name: string }[] }} Choices */

/** @param {unknown} error */
const wordsOf = (error) => (error instanceof Error ? error.message : String(error));

/** This phone as the camera. Its `video` is the picture, for the page to put where it likes. */
export function usePhoneCamera() {
  const [video] = useState(() => Object.assign(document.createElement("video"), { muted: true, playsInline: true }));
  const [sending, setSending] = useState(/** @type {AbortController | null} */ (null));
  const [problem, setProblem] = useState("");
  /** @param {boolean} isAsked */
  async function start(isAsked) {
    setProblem("");
    try {
      if (!isSecureContext) return location.assign((await post("/api/camera/secure")).url);
      const stopper = new AbortController();
      setSending(stopper);
      await send(video, stopper.signal, isAsked);
    } catch (error) {
      setProblem(wordsOf(error));
    }
    setSending(null);
  }
  useEffect(() => {
    if (!isSecureContext) return;
    // The plain page sends the phone here with #phone. A reload must not ask a second time.
    const isAsked = location.hash === "#phone";
    history.replaceState(null, "", location.pathname);
    if (isAsked || wasTheCamera()) start(isAsked);
  }, []);
  return { video, problem, start: () => start(true), isOn: sending !== null, stop: () => sending?.abort() };
}

/** @param {{ video: HTMLVideoElement }} props */
export function Preview({ video }) {
  const holder = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => holder.current?.append(video), [video]);
  return html`<div ref=${holder} role="img" aria-label=${say("What this phone sees")} />`;
}

/** @param {{ phone: ReturnType<typeof usePhoneCamera> }} props */
export function ThisPhone({ phone }) {
  return html`<section class="card stack">
    <h2>${phone.isOn ? say("This phone is the camera") : say("A phone as the camera")}</h2>
    <p>${phone.isOn
      ? say("Leave this page open, and play on another screen.")
      : say("Prop it about 25 cm above the tray, looking straight down, and plug it in.")}</p>
    ${!isSecureContext && html`<p class="dim">
      ${say("The browser will warn that the next page is not private, because the box made its own certificate: choose Advanced or Show details, and go on.")}
    </p>`}
    ${phone.problem && html`<p class="error" role="alert">${phone.problem}</p>`}
    <div class="row">${phone.isOn
      ? html`<button onClick=${phone.stop}>${say("Stop")}</button>`
      : html`<button class="primary grow" onClick=${phone.start}>
          ${phone.problem ? say("Try again") : say("Use this phone as the camera")}
        </button>`}</div>
  </section>`;
}

/** @param {{ kind: string }} props The list is fetched again when the `kind` of source changes. */
export function Sources({ kind }) {
  const [choices, setChoices] = useState(/** @type {Choices | null} */ (null));
  const [problem, setProblem] = useState("");
  const look = () => get("/api/camera/sources").then(setChoices, () => {});
  useEffect(() => void look(), [kind]);
  /** @param {string} source */
  async function choose(source) {
    setProblem(await post("/api/camera/source", { source }).then(() => "", wordsOf));
    await look();
  }
  return choices && html`<section class="card stack">
    <h2>${say("Which camera")}</h2>
    ${choices.chosen === "phone" && html`<p>${say("A phone is the camera. Choosing another stops it.")}</p>`}
    <div class="row" role="group" aria-label=${say("Cameras")}>
      ${choices.sources.map(({ source, name }) => html`
        <button aria-pressed=${source === choices.chosen} onClick=${() => choose(source)}>${name}</button>`)}
      <button class="quiet" onClick=${look}>${say("Look for webcams")}</button>
    </div>
    ${problem && html`<p class="error" role="alert">${problem}</p>`}
  </section>`;
}
