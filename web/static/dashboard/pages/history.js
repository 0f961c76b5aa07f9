// Every step, the newest first. Any can be gone back to, and any that was undone can be redone.

import { html, useState } from "../../vendor/preact.js";
import { say } from "../../words.js";
import { Throw } from "../dice.js";
import { grouped } from "../parts.js";
import { Headline, Lines } from "../play/scenes.js";
import { act, useFetched } from "../table.js";

const PAGE = 100;
const AHEAD = 20;
const SOURCES = { phone: say("by phone"), buttons: say("by the buttons"), camera: say("by the camera") };

export default function History({ view }) {
  const [paged, setPaged] = useState(null);
  const before = paged ?? view.step + AHEAD;
  const page = useFetched(`/api/games/${view.saved_id}/history?before=${before}`, view.revision);
  if (!page?.entries.length) return null;
  const [first, last] = [page.entries[0].step, page.entries.at(-1).step];
  return html`
    <p class="dim">${say("Going back loses nothing until somebody gives a new answer.")}</p>
    ${last < page.last_step && html`<button onClick=${() => setPaged(last + 1 + PAGE)}>${say("Later steps")}</button>`}
    ${grouped([...page.entries].reverse(), (entry) => entry.round).map(([round, entries]) => html`
      <h2>${round ? say("Round {round}", { round }) : say("Set-up")}</h2>
      <ol class="history plain">${entries.map((entry) => html`<${Entry} key=${entry.step} entry=${entry} now=${page.step} />`)}</ol>`)}
    ${first > 0 && html`<button onClick=${() => setPaged(first)}>${say("Earlier steps")}</button>`}`;
}

function Entry({ entry: { step, given, lines, throw: thrown, scenes }, now }) {
  const [verb, label] = step > now ? [say("Redo"), say("Redo to step {step}", { step })] : [say("Go back"), say("Go back to step {step}", { step })];
  const rest = lines.filter((line) => line.full !== thrown?.verdict.full);
  const told = rest.map((line) => html`<p class="dim">${line.full}</p>`);
  return html`<li class=${step > now ? "undone" : ""} aria-current=${step === now ? "step" : null} data-step=${step}>
    <div class="given">
      <p class="grow"><b>${given.words.full}</b> <small>${step > now ? say("undone") : given.amended ? say("mended") : SOURCES[given.source]}</small></p>
      ${step === now
        ? html`<span class="now">${say("Now")}</span>`
        : html`<button aria-label=${label} onClick=${() => act("/api/go-to", { step })}>${verb}</button>`}
    </div>
    ${scenes.length > 0 && html`<div class="scenes">${scenes.map((scene) => html`
      ${(scene.headline?.length > 0 || scene.throw) && html`<${Headline} scene=${scene} hasReason />`}<${Lines} items=${scene.lines} />`)}</div>`}
    ${!scenes.length && thrown && html`<${Throw} ...${thrown} />`}
    ${scenes.length > 0 && rest.length > 0 ? html`<details><summary>${say("In full")}</summary>${told}</details>` : told}
  </li>`;
}
