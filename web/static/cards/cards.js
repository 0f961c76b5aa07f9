// The owner's cards and upgrades: a list, and a form that rewrites the file one entry at a time.

import { get, put } from "../api.js";
import { html, render, useEffect, useState } from "../vendor/preact.js";
import { EntryForm, isUpgrade } from "./form.js";

/** JSON's strings, whole numbers and booleans are TOML's too. */
function fileOf(format, entries) {
  const blocks = entries.map((entry) => [
    isUpgrade(entry) ? "[[upgrade]]" : "[[card]]",
    ...Object.entries(entry).filter(([, value]) => value !== "").map(([key, value]) => `${key} = ${JSON.stringify(value)}`),
  ].join("\n"));
  return `${[`format = ${format}`, ...blocks].join("\n\n")}\n`;
}

/** Puts `next` in place of `old`; either may be null. Another phone's entries are kept. */
async function swap(old, next) {
  const { file, format, cards } = await get("/api/cards");
  const entries = cards.map(({ entry }) => entry);
  const place = entries.findIndex(({ name, faction }) => name === old?.name && faction === old.faction);
  entries.splice(place < 0 ? entries.length : place, 1, ...(next ? [next] : []));
  await put(`/api/files/${file}`, fileOf(format, entries));
  return get("/api/cards");
}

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

function Cards() {
  const [shelf, setShelf] = useState(null);
  const [editing, setEditing] = useState(null);
  const [last, setLast] = useState(null);
  const [problem, setProblem] = useState("");
  useEffect(() => void get("/api/cards").then(setShelf, (error) => setProblem(error.message)), []);

  function open(entry) {
    setProblem("");
    setEditing(entry);
    scrollTo(0, 0);
  }

  async function change(old, next) {
    try {
      setShelf(await swap(old, next));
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
  return html`
    <p class="dim">For Risk: Plants vs. Zombies. Shambler knows none of the box's cards. Enter one here, and from
      the next new game you can play it by name, and so can Shambler. A card that is not here can still be played.</p>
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

render(html`<${Cards} />`, document.querySelector("#cards"));
