// Every step, the newest first. Any can be gone back to, and any that was undone can be redone.

import { html, useState } from "../../vendor/preact.js";
import { Throw } from "../dice.js";
import { grouped } from "../parts.js";
import { act, useFetched } from "../table.js";

const PAGE = 100;
const AHEAD = 20;
const SOURCES = { phone: "by phone", buttons: "by the buttons", camera: "by the camera" };

export default function History({ view }) {
  const [paged, setPaged] = useState(null);
  const before = paged ?? view.step + AHEAD;
  const page = useFetched(`/api/games/${view.saved_id}/history?before=${before}`, view.revision);
  if (!page?.entries.length) return null;
  const [first, last] = [page.entries[0].step, page.entries.at(-1).step];
  return html`
    <p class="dim">Going back loses nothing until somebody gives a new answer.</p>
    ${last < page.last_step && html`<button onClick=${() => setPaged(last + 1 + PAGE)}>Later steps</button>`}
    ${grouped([...page.entries].reverse(), (entry) => entry.round).map(([round, entries]) => html`
      <h2>${round ? `Round ${round}` : "Set-up"}</h2>
      <ol class="history plain">${entries.map((entry) => html`<${Entry} key=${entry.step} entry=${entry} now=${page.step} />`)}</ol>`)}
    ${first > 0 && html`<button onClick=${() => setPaged(first)}>Earlier steps</button>`}`;
}

function Entry({ entry: { step, given, lines, throw: thrown }, now }) {
  const verb = step > now ? "Redo" : "Go back";
  const rest = lines.filter((line) => line.full !== thrown?.verdict.full);
  return html`<li class=${step > now ? "undone" : ""} aria-current=${step === now ? "step" : null} data-step=${step}>
    <div class="given">
      <p class="grow"><b>${given.words.full}</b> <small>${step > now ? "undone" : SOURCES[given.source]}${given.amended && ", re-entered"}</small></p>
      ${step === now
        ? html`<span class="now">Now</span>`
        : html`<button aria-label="${verb} to step ${step}" onClick=${() => act("/api/go-to", { step })}>${verb}</button>`}
    </div>
    ${thrown && html`<${Throw} ...${thrown} />`}
    ${rest.map((line) => html`<p class="dim">${line.full}</p>`)}
  </li>`;
}
