// @ts-check
// The rules of the game on the table, with its house rules applied, to read or to search.

/** @import { Catalogue, Help, Topic } from "../dashboard/types.js" */
import { get } from "../api.js";
import { html, render, useEffect, useState } from "../vendor/preact.js";
import { say } from "../words.js";

/** Without case or accents. @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Those that hold every word typed. Any that is named by them comes first. @param {Topic[]} topics @param {string} typed */
function matching(topics, typed) {
  const holds = (/** @type {string[]} */ texts) => plain(typed).split(/\s+/).every((word) => plain(texts.join(" ")).includes(word));
  const named = topics.filter(({ title, terms }) => holds([title, ...terms]));
  return [...new Set([...named, ...topics.filter(({ title, text, more }) => holds([title, text, more]))])];
}

/** @param {{help: Help, games: Catalogue["games"]}} props */
function Page({ help: { title, topics }, games }) {
  const [typed, setTyped] = useState("");
  const found = matching(topics, typed);
  useEffect(() => document.querySelector(".topic.sought")?.scrollIntoView(), []);
  return html`
    <h1>${title}</h1>
    <input type="search" aria-label=${say("Search the rules")} placeholder=${say("Search the rules")} value=${typed}
      onInput=${(/** @type {{target: HTMLInputElement}} */ { target }) => setTyped(target.value)} />
    <p role="status">${!found.length && say("No rule has those words. Try fewer.")}</p>
    ${found.map(({ id, title: name, text, more }) => html`<section key=${id} id=${id} class="card stack topic ${location.hash === `#${id}` ? "sought" : ""}">
      <h2>${name}</h2><p>${text}</p>${more.split("\n").map((part) => part && html`<p>${part}</p>`)}
    </section>`)}
    <nav class="stack" aria-label=${say("Other games")}><h3>${say("Other games")}</h3>
      ${games.filter((game) => game.title !== title).map((game) => html`<a href="/help?game=${game.id}">${game.title}</a>`)}
    </nav>
    <a class="button primary back" href="/">${say("Back to the game")}</a>`;
}

const root = /** @type {HTMLElement} */ (document.getElementById("help"));
try {
  const [help, { games }] = await Promise.all([get(`/api/help${location.search}`), get("/api/catalogue")]);
  render(html`<${Page} help=${help} games=${games} />`, root);
} catch (error) {
  render(html`<p class="error" role="alert">${/** @type {Error} */ (error).message}</p>`, root);
}
