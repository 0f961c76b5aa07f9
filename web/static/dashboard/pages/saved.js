// Saved games, and the boards and cards that the owner has entered.

import { join, post, put, remove } from "../../api.js";
import { html, useState } from "../../vendor/preact.js";
import { Token, Upload } from "../parts.js";
import { attempt, show, useFetched } from "../table.js";

const LARGEST_UPLOAD = 16_000_000;

/** A refusal names the file. One far too large is not sent, as that could take minutes. */
async function upload(file, send) {
  try {
    if (file.size > LARGEST_UPLOAD) throw new Error("It is too large: the limit is 16 MB. Check that it is the right one.");
    return await send(file);
  } catch (error) {
    throw new Error(`${file.name} was refused. ${error.message}`);
  }
}

export default function Saved({ view }) {
  const [done, setDone] = useState({});
  const key = `${view.revision} ${done.at}`;
  const games = useFetched("/api/games", key)?.games;
  const files = useFetched("/api/files", key)?.files ?? [];
  const titles = new Map(useFetched("/api/catalogue")?.games.map(({ id, title }) => [id, title]));
  const change = async (call, words) => setDone({ at: performance.now(), words: (await attempt(call)) && words });
  const take = (file) => change(() => upload(file, () => post("/api/games/import", file)), `${file.name} is imported.`);
  return html`
    <div class="row"><${Upload} onFile=${take}>Import a game<//><p class="grow done" role="status">${done.words}</p></div>
    ${games?.length === 0 && html`<p class="dim">None yet. Every game is saved as it is played.</p>`}
    <ul class="cards plain">
      ${games?.map((game) => html`<${Game} key=${game.id} game=${game} title=${titles.get(game.game) ?? game.game}
        isOn=${game.id === view.saved_id} change=${change} />`)}
    </ul>
    ${files.length > 0 && html`
      <h2>Your boards and cards</h2>
      <p class="dim">Enter what is in your own box once. New games use it; saved ones keep what they began with.</p>
      <ul class="cards plain">${files.map((file) => html`<${File} key=${file.name} ...${file} change=${change} />`)}</ul>`}`;
}

/** Undo cannot bring back what is deleted, so this alone asks twice. */
function Delete({ onDelete }) {
  const [armed, setArmed] = useState(false);
  return html`<button class=${armed ? "danger" : "quiet"} onBlur=${() => setArmed(false)}
    onClick=${(event) => (armed ? event.detail < 2 && onDelete() : setArmed(true))}>${armed ? "Delete for good" : "Delete"}</button>`;
}

function Game({ game: { id, players, round, result, played_on }, title, isOn, change }) {
  async function resume() {
    const view = isOn || (await attempt(() => post(`/api/games/${id}/resume`)));
    if (view && !isOn) show(view);
    if (view) location.hash = "#table";
  }
  async function save() {
    if (await attempt(join)) Object.assign(document.createElement("a"), { href: `/api/games/${id}/export`, download: "" }).click();
  }
  return html`<li class="card stack" data-game=${id}>
    <div class="row"><b class="grow">${title}</b>${isOn && html`<span class="now">On the table</span>`}</div>
    <ul class="players plain">${players.map(({ name, colour }, seat) => html`<li><${Token} seat=${seat} colour=${colour} />${name}</li>`)}</ul>
    <small>${result ?? (round ? `Round ${round}` : "Setting up")} · ${played_on}</small>
    <div class="row">
      <button class="primary" onClick=${resume}>${result ? "Open" : "Resume"}</button>
      <button onClick=${save}>Export</button>
      <${Delete} onDelete=${() => change(() => remove(`/api/games/${id}`), "The game is deleted.")} />
    </div>
  </li>`;
}

function File({ name, label, page, entered, change }) {
  const path = `/api/files/${name}`;
  const take = (file) => change(() => upload(file, () => put(path, file)), `${file.name} is entered.`);
  return html`<li class="card stack" data-file=${name}>
    <div class="row"><b class="grow">${label}</b>${entered ? html`<span class="now">Entered</span>` : html`<small>Not entered</small>`}</div>
    <div class="row">
      ${page && html`<a class="button primary" href=${page}>Edit</a>`}
      <a class="button" download=${name} href=${entered ? path : `${path}?example`}>${entered ? "Download" : "Example"}</a>
      <${Upload} onFile=${take}>Upload<//>
      ${entered && html`<${Delete} onDelete=${() => change(() => remove(path), `${name} is deleted.`)} />`}
    </div>
  </li>`;
}
