// @ts-check
// The box's one language, which any phone can change. Every open page then loads anew.

import { post } from "../api.js";
import { html, useState } from "../vendor/preact.js";
import { say } from "../words.js";
import { attempt, useFetched } from "./table.js";

/** @typedef {{language: string, languages: Record<string, string>, offered: string | null}} Spoken */

const choose = (/** @type {string} */ language) => attempt(() => post("/api/language", { language }));

/** @param {{spoken: Spoken, codes: string[], onChosen?: () => void}} props */
function Buttons({ spoken, codes, onChosen }) {
  return codes.map((code) => html`<button lang=${code} aria-pressed=${code === spoken.language}
    onClick=${() => choose(code).then(onChosen)}>${spoken.languages[code]}</button>`);
}

export function Languages() {
  const spoken = /** @type {Spoken | null} */ (useFetched("/api/language"));
  return spoken && html`<div class="segments" role="group" aria-label=${say("Language")}>
    <${Buttons} spoken=${spoken} codes=${Object.keys(spoken.languages)} />
  </div>`;
}

/** A new box offers the language of the first browser that joins. */
export function LanguageOffer() {
  const spoken = /** @type {Spoken | null} */ (useFetched("/api/language"));
  const [isChosen, setChosen] = useState(false);
  return spoken?.offered && !isChosen && html`<div class="segments offered" role="group" aria-label=${say("Language")}>
    <${Buttons} spoken=${spoken} codes=${[spoken.offered, spoken.language]} onChosen=${() => setChosen(true)} />
  </div>`;
}
