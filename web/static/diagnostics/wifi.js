// @ts-check
// The networks that the box can join or forget.

import { get } from "../api.js";
import { html, useEffect, useState } from "../vendor/preact.js";
import { say } from "../words.js";

const LOOK_MS = 10_000;

/**
 * @typedef {{name: string, strength: number, security: string}} Seen
 * @typedef {{in_use: string | null, is_hotspot: boolean, known: string[], seen: Seen[]}} Networks
 * @typedef {import("./change.js").Changing} Changing
 */

/** A network's name and password are never tidied. */
export const AS_TYPED = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: false };

/** @param {Networks} wifi */
function whereItIs({ in_use: name, is_hotspot }) {
  if (name === null) return say("The box is on no Wi-Fi.");
  return is_hotspot ? say("The box is on its own Wi-Fi, {name}.", { name }) : say("The box is on {name}.", { name });
}

/** With a name of "", it asks for one. @param {{name: string, wifi: Networks, changing: Changing}} props */
function Form({ name, wifi, changing }) {
  const isKnown = wifi.known.includes(name);
  const isOpen = wifi.seen.some((each) => each.name === name && each.security === "open");

  /** @param {SubmitEvent} event */
  function join(event) {
    event.preventDefault();
    const typed = Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (event.target)));
    const network = { name, ...typed };
    const whatNext = say("Then put this phone on {name}, and scan the new code on the box. If it fails, the box comes back here within a minute.", network);
    changing.ask("/api/wifi/join", network, whatNext);
  }

  const forget = () => changing.ask("/api/wifi/forget", { name });
  return html`<form class="stack" onSubmit=${join}>
    ${!name && html`<label class="field">${say("Name")}<input name="name" required ...${AS_TYPED} /></label>`}
    ${!isOpen &&
    html`<label class="field">
      ${isKnown ? say("Password, if it has changed") : say("Password")}
      <input name="password" required=${Boolean(name) && !isKnown} ...${AS_TYPED} />
    </label>`}
    <div class="row">
      ${isKnown && html`<button type="button" class="danger" onClick=${forget}>${say("Forget")}</button>`}
      <button class="primary grow">${say("Join")}</button>
    </div>
  </form>`;
}

/** @param {{changing: Changing}} props */
export function Wifi({ changing }) {
  const [wifi, setWifi] = useState(/** @type {Networks | null} */ (null));
  const [picked, setPicked] = useState(/** @type {string | null} */ (null));
  useEffect(() => {
    const look = () => get("/api/wifi").then((reply) => setWifi(reply.wifi), () => {});
    look();
    // The list holds still under an open form.
    const timer = picked === null ? setInterval(look, LOOK_MS) : undefined;
    return () => clearInterval(timer);
  }, [changing.ended, picked === null]);
  if (!wifi) return null;

  const names = [...new Set([...wifi.seen.map((each) => each.name), ...wifi.known]), ""];
  return html`<section class="card stack" id="wifi">
    <h2>${say("Wi-Fi")}</h2>
    <p>${whereItIs(wifi)}</p>
    <ul class="plain stack networks">
      ${names.map(
        (name) => html`<li key=${name} class="stack">
          <button aria-expanded=${picked === name} onClick=${() => setPicked(picked === name ? null : name)}>
            <span class="grow">${name || say("Another network")}</span>
            ${wifi.known.includes(name) && html`<small>${say("known")}</small>`}
          </button>
          ${picked === name && html`<${Form} name=${name} wifi=${wifi} changing=${changing} />`}
        </li>`,
      )}
    </ul>
  </section>`;
}
