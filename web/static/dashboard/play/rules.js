// @ts-check
// The rules, a tap away: those of this step in a sheet, and each term on the screen as a way to its own.

/** @import { Help, Topic, View } from "../types.js" */
import { createContext, html, useContext } from "../../vendor/preact.js";
import { say } from "../../words.js";
import { act, useFetched } from "../table.js";

/** Those of the game on the table. With none, as on a TV, no term is marked. */
export const Topics = createContext(/** @type {Topic[]} */ ([]));

/** @param {View} view */
export function useTopics({ options }) {
  return /** @type {Help | null} */ (useFetched("/api/help", JSON.stringify(options)))?.topics ?? [];
}

/** A text in which the first term of each topic leads to the help. Keyboards get there by the sheet. @param {{text: string}} props */
export function Termed({ text }) {
  const topics = new Map(useContext(Topics).flatMap((topic) => topic.terms.map((term) => [term.toLowerCase(), topic.id])));
  if (!topics.size) return text;
  const terms = [...topics.keys()].sort((a, b) => b.length - a.length).map((term) => term.replace(/[^\p{L}\p{N} ]/gu, "."));
  const met = new Set();
  return text.split(new RegExp(`(?<!\\p{L})((?:${terms.join("|")})\\p{L}{0,3})(?!\\p{L})`, "iu")).map((part, at) => {
    const id = at % 2 && [...topics].find(([term]) => part.toLowerCase().startsWith(term))?.[1];
    if (!id || met.has(id)) return part;
    met.add(id);
    return html`<span class="term" onClick=${() => location.assign(`/help#${id}`)}>${part}</span>`;
  });
}

/** @param {{view: View}} props */
export function Rules({ view: { prompt, reminder, teaching } }) {
  const topics = useContext(Topics).filter(({ id }) => prompt?.topics.includes(id));
  return html`
    ${reminder && html`<p>${reminder}</p>`}
    ${topics.map(({ id, title, text }) => html`<div><h3><a href="/help#${id}">${title}</a></h3><p>${text}</p></div>`)}
    <div class="segments">
      <a class="button" href="/help">${say("All the rules")}</a>
      <button onClick=${() => act("/api/teach", { on: !teaching })}>${teaching ? say("Stop teaching") : say("Teach us")}</button>
    </div>`;
}
