// The owner's cards and upgrades: a list, and a form for one entry at a time.

import { get, post, put } from "../api.js";
import { html, render, useEffect, useState } from "../vendor/preact.js";
import { EntryForm, isUpgrade, unsaved } from "./form.js";
import { say, sayCount, translated } from "../words.js";

/** The faction, or "", if the game on the table sent this phone here to name a card. */
const LEARN = new URLSearchParams(location.search).get("learn");

const FACTIONS = ["Plants", "Zombies"];

function Entries({ faction, cards, open }) {
  const mine = cards.filter(({ entry }) => entry.faction === faction);
  return mine.length > 0 && html`<h2>${translated(faction)}</h2>
    <ul class="plain entries">${mine.map(({ entry, power }) => html`<li key=${entry.name}>
      <button onClick=${() => open(entry)}>
        <span>${entry.name}</span>
        <small>${isUpgrade(entry) ? sayCount("Upgrade, {count} coin", "Upgrade, {count} coins", entry.cost) : sayCount("{count} coin", "{count} coins", entry.coins)}</small>
        <small class="power">${power}</small>
      </button>
    </li>`)}</ul>`;
}

/** One card for the game in hand, new or mended, and then back to the table. */
function Learn() {
  const [about, setAbout] = useState(null);
  const [problem, setProblem] = useState("");
  const [entry, setEntry] = useState({ faction: FACTIONS.includes(LEARN) ? LEARN : "" });
  const look = () => Promise.all([get("/api/cards"), get("/api/table")]).then(setAbout, (error) => setProblem(error.message));
  useEffect(() => void look(), []);
  if (!about) return html`<p class="error" role="alert">${problem}</p>`;
  const [{ longest, cards }, { revision, game }] = about;
  function leave() {
    unsaved.keep(null);
    location.replace("/");
  }
  const save = (card) => post("/api/cards/learn", { revision, card, old: entry.name ? entry : null }).then(leave, (error) => {
    setProblem(error.status === 409 ? say("The table has moved on. Save again to add this card all the same.") : error.message);
    look();
  });
  const other = isUpgrade(entry) ? { faction: entry.faction } : { faction: entry.faction, cost: "", lasting: true };
  return html`<${EntryForm} key=${JSON.stringify(entry)} ...${{ entry, longest, problem }} onSave=${save} onCancel=${leave} />
    ${game === "pvz-skirmish" && html`<button onClick=${() => setEntry(other)}>${isUpgrade(entry) ? say("It is a card") : say("It is an upgrade")}</button>`}
    ${cards.length > 0 && html`<details key=${entry.name}><summary>${say("Mend a card that is wrong")}</summary>
      ${FACTIONS.map((side) => html`<${Entries} faction=${side} cards=${cards} open=${setEntry} />`)}
    </details>`}`;
}

function whatHappened({ old, next, isInGame }) {
  if (!next) return say("{card} is deleted.", { card: old.name });
  if (!isInGame) return say("{card} is saved.", { card: next.name });
  return say("{card} is saved, in the game on the table too.", { card: next.name });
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
      const saved = await put("/api/cards", { old: old?.name ? old : null, new: next });
      setShelf(saved);
      setLast({ old, next, isInGame: saved.in_game });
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
    ${left && html`<button onClick=${() => open(left.entry)}>${left.draft.name ? say("Go on with {card}", { card: left.draft.name }) : say("Go on with the unsaved card")}</button>`}
    <p class="dim">${say("Shambler knows none of the cards of Plants vs. Zombies. Enter them here, or name each when it turns up in a game.")}</p>
    <div class="row">
      <button class="primary grow" onClick=${() => open({ faction })}>${say("Add a card")}</button>
      <button class="grow" onClick=${() => open({ faction, cost: "", lasting: true })}>${say("Add an upgrade")}</button>
    </div>
    <div class="row" role="status">
      ${last && html`<span class="grow">${whatHappened(last)}</span>`}
      ${last && !last.next && html`<button onClick=${() => change(null, last.old)}>${say("Undo")}</button>`}
    </div>
    ${error}
    ${FACTIONS.map((side) => html`<${Entries} faction=${side} cards=${shelf.cards} open=${open} />`)}`;
}

render(html`<${LEARN === null ? Cards : Learn} />`, document.querySelector("#cards"));
