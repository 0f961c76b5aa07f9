// The owner's cards and upgrades: a list, and a form for one entry at a time.

import { get, post, put } from "../api.js";
import { html, render, useEffect, useState } from "../vendor/preact.js";
import { EntryForm, isUpgrade, unsaved } from "./form.js";

/** The faction, or "", if the game on the table sent this phone here to name a card. */
const LEARN = new URLSearchParams(location.search).get("learn");

function Entries({ faction, cards, open }) {
  const mine = cards.filter(({ entry }) => entry.faction === faction);
  const coins = (count) => `${count} coin${count === 1 ? "" : "s"}`;
  return mine.length > 0 && html`<h2>${faction}</h2>
    <ul class="plain entries">${mine.map(({ entry, power }) => html`<li key=${entry.name}>
      <button onClick=${() => open(entry)}>
        <span>${entry.name}</span>
        <small>${isUpgrade(entry) ? `Upgrade, ${coins(entry.cost)}` : coins(entry.coins)}</small>
        <small class="power">${power}${entry.lasting ? " (lasting)" : ""}</small>
      </button>
    </li>`)}</ul>`;
}

/** One card for the game in hand, and then back to the table. */
function Learn() {
  const [about, setAbout] = useState(null);
  const [problem, setProblem] = useState("");
  const [entry, setEntry] = useState({ faction: LEARN === "Zombies" ? LEARN : "Plants" });
  const look = () => Promise.all([get("/api/cards"), get("/api/table")]).then(setAbout, (error) => setProblem(error.message));
  useEffect(() => void look(), []);
  if (!about) return html`<p class="error" role="alert">${problem}</p>`;
  const [{ longest }, { revision, game }] = about;
  function leave() {
    unsaved.keep(null);
    location.replace("/");
  }
  const save = (card) => post("/api/cards/learn", { revision, card }).then(leave, (error) => {
    setProblem(error.status === 409 ? "The table has moved on. Save again to add this card all the same." : error.message);
    look();
  });
  const other = isUpgrade(entry) ? { faction: entry.faction } : { faction: entry.faction, cost: "", lasting: true };
  return html`<${EntryForm} key=${isUpgrade(entry)} ...${{ entry, longest, problem }} onSave=${save} onCancel=${leave} />
    ${game === "pvz-skirmish" && html`<button onClick=${() => setEntry(other)}>It is ${isUpgrade(entry) ? "a card" : "an upgrade"}</button>`}`;
}

function Cards() {
  const [shelf, setShelf] = useState(null);
  const [editing, setEditing] = useState(null);
  const [last, setLast] = useState(null);
  const [problem, setProblem] = useState("");
  useEffect(() => void get("/api/cards").then(setShelf, (error) => setProblem(error.message)), []);

  // The form is an entry in the browser's history, so that Back leads to the list.
  useEffect(() => addEventListener("popstate", () => setEditing(null)), []);

  function open(entry) {
    setProblem("");
    if (entry) history.pushState(null, "");
    else if (editing) {
      unsaved.keep(null);
      history.back();
    }
    setEditing(entry);
    scrollTo(0, 0);
  }

  async function change(old, next) {
    try {
      setShelf(await put("/api/cards", { old: old?.name ? old : null, new: next }));
      setLast({ old, next });
      open(null);
    } catch (error) {
      setProblem(error.message);
    }
  }

  const error = html`<p class="error" role="alert">${problem}</p>`;
  if (!shelf) return error;
  if (editing) {
    return html`<${EntryForm} entry=${editing} longest=${shelf.longest} problem=${problem}
      onSave=${(entry) => change(editing, entry)} onDelete=${() => change(editing, null)} onCancel=${() => open(null)} />`;
  }
  const faction = last?.next?.faction ?? "Plants";
  const left = unsaved.recall();
  return html`
    ${left && html`<button onClick=${() => open(left.entry)}>Go on with ${left.draft.name || "the unsaved entry"}</button>`}
    <p class="dim">For Risk: Plants vs. Zombies. Shambler knows none of the box's cards. Enter one here, and from
      the next new game you can play it by name, and so can Shambler. You can also name one during a game, when it turns up.</p>
    <div class="row">
      <button class="primary grow" onClick=${() => open({ faction })}>Add a card</button>
      <button class="grow" onClick=${() => open({ faction, cost: "", lasting: true })}>Add an upgrade</button>
    </div>
    <div class="row" role="status">
      ${last && html`<span class="grow">${(last.next ?? last.old).name} is ${last.next ? "saved" : "deleted"}.</span>`}
      ${last && !last.next && html`<button onClick=${() => change(null, last.old)}>Undo</button>`}
    </div>
    ${error}
    ${["Plants", "Zombies"].map((side) => html`<${Entries} faction=${side} cards=${shelf.cards} open=${open} />`)}`;
}

render(html`<${LEARN === null ? Cards : Learn} />`, document.querySelector("#cards"));
