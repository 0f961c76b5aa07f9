// @ts-check
// The table as this phone last saw it, and the one way to change it.

/** @import { Listing, Option, View } from "./types.js" */
import { get, join, post } from "../api.js";
import { watch } from "../live.js";
import { useEffect, useLayoutEffect, useState } from "../vendor/preact.js";
import { language, listed, say, translated } from "../words.js";

const PASSING_MS = 12_000;
/** A tap this soon after somebody else's step was aimed at the question before it. */
const REACTION_MS = 600;
/** It takes longer to notice that a question has given way to another of its kind. */
const NOTICING_MS = 1500;

export const table = {
  /** @type {View | null} */
  view: null,
  /** Null until the first word from the box. @type {boolean | null} */
  live: null,
  /** The revision that this phone is answering. @type {number | null} */
  sent: null,
  /** Somebody else's step has only just come. */
  isFresh: false,
  message: "",
};

/** @type {Set<(state: object) => void>} */
const listeners = new Set();
let fading = 0;
let settling = 0;
let callsUnderWay = 0;

/** @param {Partial<typeof table>} changes */
function update(changes) {
  Object.assign(table, changes);
  for (const listener of listeners) listener({});
}

export function useTable() {
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    listeners.add(redraw);
    return () => listeners.delete(redraw);
  }, []);
  return table;
}

/** A message stays until it is dismissed or this phone acts, unless it is only `passing` news. @param {string} message */
export function tell(message, passing = false) {
  clearTimeout(fading);
  if (passing) fading = setTimeout(() => tell(""), PASSING_MS);
  update({ message });
}

/** What led to the question on screen, for somebody who expected another. @param {View} view */
export function lastStep({ checking, undo, redo }) {
  if (checking && redo) return say("Somebody undid {step}.", { step: redo.full });
  return undo ? say("The last step was {step}.", { step: undo.full }) : say("A new game has begun.");
}

/** What the OLED has lit, while somebody is answering on the buttons. @param {View | null} view */
export const litOf = (view) => (view?.status.lit?.revision === view?.revision ? view?.status.lit : undefined);

/** A player's name as it is, and a side of the game's own in the box's language. @param {string} name */
export function nameOf(name) {
  const { players = [], side_names = {} } = table.view ?? {};
  if (players.some((player) => player.name === name)) return name;
  return Object.hasOwn(side_names, name) ? side_names[name] : translated(name);
}

export const isFollowed = (/** @type {Option} */ { id }) => litOf(table.view)?.option === id;

/** @param {View} view */
function stand(view) {
  const old = table.view;
  if (old && (view.revision !== old.revision || view.scenes_done !== old.scenes_done) && !callsUnderWay) {
    const looksTheSame = view.prompt?.kind === old.prompt?.kind && view.recent.at(-1)?.given.source !== "camera";
    clearTimeout(settling);
    settling = setTimeout(() => update({ isFresh: false }), looksTheSame ? NOTICING_MS : REACTION_MS);
    update({ isFresh: true });
    if (old.game && view.saved_id !== old.saved_id) {
      const names = listed(view.players.map(({ name }) => name));
      tell(view.game ? say("Another game is on the table: {game}, with {names}.", { game: view.title, names }) : say("Somebody deleted the game."), true);
    }
  }
  if (view.status.language && view.status.language !== language) location.reload();
  update({ view });
}

/** A reply can overtake the stream, and the stream a reply. Neither may bring an old prompt back. @param {View} view */
export function show(view) {
  const old = table.view;
  const isNewer = !old || view.revision > old.revision;
  if (isNewer || (view.revision === old.revision && view.serial > old.serial)) stand(view);
}

/** A burst of steps is drawn once. A new stream is believed outright: the box may have restarted. */
export async function connect() {
  await join().catch(() => {}); // The stream says that the box does not answer, and tries again.
  let frame = 0;
  /** @param {View} view @param {boolean} isFirst */
  function heard(view, isFirst) {
    cancelAnimationFrame(frame);
    if (isFirst) stand(view);
    else frame = requestAnimationFrame(() => show(view));
  }
  watch("/api/events", heard, (/** @type {boolean} */ live = false) => live !== table.live && update({ live }));
}

/** Shows the table that a call gives back, as this phone's own doing. @template T @param {() => Promise<T>} call */
async function own(call) {
  callsUnderWay += 1;
  try {
    const reply = await call();
    if (reply instanceof Object && "revision" in reply) show(/** @type {View} */ (/** @type {object} */ (reply)));
    return reply;
  } finally {
    callsUnderWay -= 1;
  }
}

/** Runs a call to the box. Gives its result, or tells the refusal and gives undefined. @template T @param {() => Promise<T>} call */
export async function attempt(call) {
  tell("");
  try {
    return await own(call);
  } catch (error) {
    tell(/** @type {Error} */ (error).message);
  }
}

let latest = 0;

/** Posts at the revision on screen, and says whether it was taken. A double tap is sent once. @param {string} path */
export async function act(path, body = {}) {
  const { revision, thinking } = /** @type {View} */ (table.view);
  if (table.sent === revision && !(thinking && path === "/api/undo")) return false;
  const mine = ++latest;
  update({ sent: revision, message: "" });
  try {
    await own(() => post(path, { revision, ...body }));
    return true;
  } catch (thrown) {
    const { status, message } = /** @type {Error & {status?: number}} */ (thrown);
    const isLate = status === 409;
    if (latest === mine) tell(isLate ? say("Not taken. {why}", { why: message }) : message, isLate);
    if (isLate) get("/api/table").then(show, () => {});
    return false;
  } finally {
    if (latest === mine) update({ sent: null });
  }
}

/** What a GET gives, fetched anew whenever `key` changes. No path fetches nothing.
 * @template T @param {string | false | null} path @param {unknown} [key] @returns {T | null} */
export function useFetched(path, key) {
  const [content, setContent] = useState(null);
  useEffect(() => {
    let isWanted = true;
    if (!path) setContent(null);
    else if (table.live) {
      get(path).then((got) => isWanted && setContent(got), (error) => isWanted && tell(error.message));
    }
    return () => {
      isWanted = false;
    };
  }, [path, key, table.live]);
  return content;
}

/** Every game that the box knows. Empty until it has answered. */
export function useCatalogue() {
  return /** @type {{games: Listing[]} | null} */ (useFetched("/api/catalogue"))?.games ?? [];
}
