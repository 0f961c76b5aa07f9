// The owner enters the box's town map, once.

import { html, render, useState } from "../vendor/preact.js";
import { Draft } from "./draft.js";
import { Chips, Messages, forgetWhereWeWere, useKept } from "./parts.js";
import { TABS } from "./tabs.js";
import { TakePhoto, Trace } from "./trace.js";
import { marked, say, translated } from "../words.js";

const draft = new Draft(() => render(html`<${Editor} />`, document.getElementById("town")));

function Editor() {
  const [tab, setTab] = useKept("tab", "Photo");
  const { sheet, review } = draft;
  function startOver() {
    forgetWhereWeWere();
    setTab("Photo");
  }
  const files = html`<${Files} onAnother=${startOver} />`;
  if (!sheet) return html`<${Messages} draft=${draft} />${files}`;
  if (tab === "Photo" && sheet.photo) {
    return html`<${Trace} ...${{ draft, sheet }} onLists=${() => setTab("Names")}><${Progress} review=${review} /><//>`;
  }
  const Page = TABS[tab] ?? TakePhoto;
  return html`${sheet.practice && html`<p class="card">${say("This is Shambler's practice map. For the box's, choose Start again.")}</p>`}
    <div class="tabs">
      <${Chips} label=${say("Parts of the map")} names=${[marked("Photo"), ...Object.keys(TABS)]} show=${translated} isOn=${(name) => name === tab} onTap=${setTab} />
    </div>
    <section class="stack" aria-label=${translated(tab)}><${Page} draft=${draft} sheet=${sheet} /></section>
    ${files}
    <${Progress} review=${review} />`;
}

function Files({ onAnother }) {
  function takeIn({ target }) {
    if (target.files.length) draft.takeIn(target.files[0]).then(() => (target.value = ""));
  }
  return html`<div class="row files">
    <a class="button" href="/api/town/draft/file" download>${say("Export")}</a>
    <label class="button">${say("Import")}<input class="unseen" type="file" onChange=${takeIn} /></label>
    <button onClick=${() => draft.startAgain().then(onAnother)}>${say("Start again")}</button>
    ${draft.review?.has_earlier && html`<button onClick=${draft.bringBack}>${say("Bring back the earlier map")}</button>`}
  </div>`;
}

function Progress({ review: { checks, scenarios, in_use: inUse } }) {
  const problems = checks.map((check) => check.problem).filter(Boolean);
  const [isOpen, setOpen] = useState(false);
  const status = draft.unsent ? say("Saving…") : inUse ? say("New games use this map.") : say("Draft saved on the box.");
  return html`<footer class="progress">
    <${Messages} draft=${draft} />
    <ul class="plain checks" aria-label=${say("Checks")}>
      ${[...checks, ...scenarios].map(({ label, problem }, i) => html`
        <li class=${problem ? "" : "good"}>${problem ? (i < checks.length ? "✗" : "○") : "✓"} ${label}</li>`)}
    </ul>
    ${isOpen && html`<ul class="to-mend">${problems.map((problem) => html`<li>${problem}</li>`)}</ul>`}
    <div class="row">
      <button disabled=${!draft.past.length} onClick=${draft.undo}>${say("Undo")}</button>
      <small class="grow" role="status">${status}</small>
      ${problems.length > 0 && html`<button aria-expanded=${isOpen} onClick=${() => setOpen(!isOpen)}>${say("What is left?")}</button>`}
      ${!problems.length && (inUse
        ? html`<a class="button primary" href="/?game=pvz-basic&tracking=full#new">${say("Play on it")}</a>`
        : html`<button class="primary" disabled=${draft.unsent} onClick=${draft.putToUse}>${say("Use this map")}</button>`)}
    </div>
  </footer>`;
}

draft.open();
