// @ts-check
// Saved games, the boards and cards that the owner has entered, and the whole box as one file.

/** @import { Listing, OwnerFile, Plain, Restored, Saved as SavedGame, View } from "../types.js" */
import { get, join, post, put, remove } from "../../api.js";
import { html, useState } from "../../vendor/preact.js";
import { say, sayCount } from "../../words.js";
import { Token, Upload } from "../parts.js";
import { attempt, useCatalogue, useFetched } from "../table.js";
import { rulesInForce } from "./settings.js";

/**
 * @typedef {(work: () => Promise<string>, meanwhile?: string) => Promise<void>} Change
 *   Does the work, and shows the words that it gives.
 */

const LARGEST_GAMES = 250_000_000;
const LARGEST_FILE = 5_000_000;
const GAMES_AT_ONCE = 12;
/** The same for both of its labels, so that the second tap lands where the first did. */
const DELETE_SIZE = { flex: "none", width: "5.8rem", height: "2.75rem", padding: "0 0.3rem", lineHeight: 1, whiteSpace: "normal" };

/** A refusal names the file. One far too large is not sent, as that could take minutes.
 * @template T @param {File} file @param {number} most @param {() => Promise<T>} send */
async function upload(file, most, send) {
  try {
    if (file.size > most) throw new Error(say("It is far too large. Check that it is the right one."));
    return await send();
  } catch (error) {
    throw new Error(say("{file} was refused. {why}", { file: file.name, why: /** @type {Error} */ (error).message }));
  }
}

/** A browser says nothing when a download is refused, so `probe` asks first whether it would be.
 * @param {string} path @param {string} [probe] */
function download(path, probe) {
  return attempt(async () => {
    await join();
    if (probe) await get(probe);
    Object.assign(document.createElement("a"), { href: path, download: "" }).click();
  });
}

/** @param {{view: View}} props */
export default function Saved({ view }) {
  const [words, setWords] = useState("");
  const [shown, setShown] = useState(GAMES_AT_ONCE);
  const key = `${view.revision} ${view.status.saves}`;
  const games = /** @type {{games: SavedGame[]} | null} */ (useFetched("/api/games", key))?.games;
  const files = /** @type {{files: OwnerFile[]} | null} */ (useFetched("/api/files", key))?.files ?? [];
  const listings = new Map(useCatalogue().map((listing) => [listing.id, listing]));

  /** @type {Change} */
  async function change(work, meanwhile = "") {
    setWords(meanwhile);
    setWords((await attempt(work)) ?? "");
  }
  /** @param {File} file */
  const take = (file) =>
    change(async () => {
      await upload(file, LARGEST_GAMES, () => post("/api/games/import", file));
      return say("{file} is imported.", { file: file.name });
    }, say("Checking every step…"));

  return html`
    <div class="row"><${Upload} onFile=${take}>${say("Import a game")}<//><p class="grow done" role="status">${words}</p></div>
    ${games?.length === 0 && html`<p class="dim">${say("None yet. Every game is saved as it is played.")}</p>`}
    <ul class="cards plain">
      ${games?.slice(0, shown).map((game) => html`<${Game} key=${game.id} game=${game}
        listing=${listings.get(game.game)} isOn=${game.id === view.saved_id} change=${change} />`)}
    </ul>
    ${games && games.length > shown && html`
      <button onClick=${() => setShown(shown * 3)}>${say("Older games ({count})", { count: games.length - shown })}</button>`}
    <${WholeBox} />
    ${files.length > 0 && html`
      <h2>${say("Your boards and cards")}</h2>
      <p class="dim">${say("Enter what is in your own box once. New games use it; saved ones keep what they began with.")}</p>
      <ul class="cards plain">${files.map((file) => html`<${FileCard} key=${file.name} file=${file} change=${change} />`)}</ul>`}`;
}

/** Undo cannot bring back what is deleted, so this alone asks twice. @param {{onDelete: () => void}} props */
function Delete({ onDelete }) {
  const [armed, setArmed] = useState(false);
  /** A double click is not two decisions. @param {MouseEvent} event */
  const tap = (event) => (armed ? event.detail < 2 && onDelete() : setArmed(true));
  return html`<button class=${armed ? "danger" : "quiet"} style=${DELETE_SIZE} onBlur=${() => setArmed(false)}
    onClick=${tap}>${armed ? say("Delete for good") : say("Delete")}</button>`;
}

/** @param {{game: SavedGame, listing?: Listing, isOn: boolean, change: Change}} props */
function Game({ game: { id, game, players, options, round, step, result, played_on, lost_steps }, listing, isOn, change }) {
  const path = `/api/games/${id}`;
  async function resume() {
    if (isOn || (await attempt(() => post(`${path}/resume`)))) location.hash = result ? "#table" : "#set-up";
  }
  return html`<li class="card stack" data-game=${id}>
    <div class="row"><b class="grow">${listing?.title ?? game}</b>${isOn && html`<span class="now">${say("On the table")}</span>`}</div>
    <ul class="players plain">${players.map(({ name, colour }, seat) => html`<li><${Token} seat=${seat} colour=${colour} />${name}</li>`)}</ul>
    <small>${result ?? (round ? say("Round {round}", { round }) : say("Setting up"))} · ${sayCount("{count} step", "{count} steps", step)} · ${played_on}
      ${lost_steps.length > 0 && ` · ${sayCount("{count} step lost to damage", "{count} steps lost to damage", lost_steps.length)}`}</small>
    ${listing && html`<small>${rulesInForce(listing, /** @type {Record<string, Plain>} */ (options)).join(" · ")}</small>`}
    <div class="segments">
      <button class="primary" onClick=${resume}>${result ? say("Open") : say("Resume")}</button>
      <button onClick=${() => download(`${path}/export`, `${path}/history?before=0`)}>${say("Export")}</button>
      <${Delete} onDelete=${() => change(() => remove(path).then(() => say("The game is deleted.")))} />
    </div>
  </li>`;
}

function WholeBox() {
  const [lines, setLines] = useState(/** @type {string[]} */ ([]));
  /** @param {File} file */
  async function restore(file) {
    setLines([say("Restoring. Each game is checked, so a full box takes some minutes. Play can go on.")]);
    const restored = await attempt(() => upload(file, LARGEST_GAMES, () => post("/api/whole-box", file)));
    setLines(restored ? reportOf(restored) : []);
  }
  return html`<h2>${say("The whole box")}</h2>
    <p class="dim">${say("One file with every game, your boards and cards, and what the tray has learned. Restoring it adds its games to those here, and puts its boards and cards to use.")}</p>
    <div class="row">
      <button onClick=${() => download("/api/whole-box")}>${say("Download all")}</button>
      <${Upload} onFile=${restore}>${say("Restore")}<//>
    </div>
    ${!isSecureContext && html`<p class="dim">${say("If the browser calls a download insecure, choose Keep. It comes from this box.")}</p>`}
    <div role="status">${lines.map((line, at) => html`<p class=${at ? "" : "done"}>${line}</p>`)}</div>`;
}

/** @param {Restored} restored */
function reportOf({ games, already_here, files, problems, notes }) {
  return [
    sayCount("Restored {count} game.", "Restored {count} games.", games),
    ...(files.length ? [sayCount("Restored {count} file.", "Restored {count} files.", files.length)] : []),
    ...(already_here ? [sayCount("{count} game was here already.", "{count} games were here already.", already_here)] : []),
    ...notes,
    ...problems.map((problem) => say("Left out: {problem}", { problem })),
  ];
}

/** @param {{file: OwnerFile, change: Change}} props */
function FileCard({ file: { name, label, page, entered, started }, change }) {
  const path = `/api/files/${name}`;
  /** @param {File} file */
  const take = (file) => change(() => upload(file, LARGEST_FILE, () => put(path, file)).then(() => say("{file} is entered.", { file: file.name })));
  return html`<li class="card stack" data-file=${name}>
    <div class="row"><b class="grow">${label}</b>
      ${entered ? html`<span class="now">${say("Entered")}</span>` : html`<small>${started ? say("Started, not finished") : say("Not entered")}</small>`}</div>
    ${entered && started && html`<small>${say("It has changes that are not yet in use.")}</small>`}
    <div class="row">
      ${page && html`<a class="button primary" href=${page}>${say("Edit")}</a>`}
      <a class="button" download=${name} href=${entered ? path : `${path}?example`}>${entered ? say("Download") : say("Example")}</a>
      <${Upload} onFile=${take}>${say("Upload")}<//>
      ${entered && html`<${Delete} onDelete=${() => change(() => remove(path).then(() => say("{file} is deleted.", { file: name })))} />`}
    </div>
  </li>`;
}
