// The table as this phone last saw it, and the one way to change it.

import { get, post } from "../api.js";
import { watch } from "../live.js";
import { useEffect, useLayoutEffect, useState } from "../vendor/preact.js";

/** `live` is null until the first word from the box. `sent` is the revision being answered. */
export const table = { view: null, live: null, sent: null, message: "" };

const listeners = new Set();

function update(changes) {
  Object.assign(table, changes);
  for (const listener of listeners) listener({});
}

export function useTable() {
  const [, redraw] = useState();
  useLayoutEffect(() => {
    listeners.add(redraw);
    return () => listeners.delete(redraw);
  }, []);
  return table;
}

const PASSING_MS = 12_000;
let fading;

/** A message stays until it is dismissed or this phone acts, unless it is only `passing` news. */
export function tell(message, passing = false) {
  clearTimeout(fading);
  if (passing) fading = setTimeout(() => tell(""), PASSING_MS);
  update({ message });
}

/** A reply can overtake the stream, and the stream a reply. Neither may bring an old prompt back. */
export function show(view) {
  const old = table.view;
  const newer = !old || view.revision > old.revision;
  if (newer || (view.revision === old.revision && view.serial > old.serial)) update({ view });
}

/** A burst of steps is drawn once. A new stream is believed outright: the box may have restarted. */
export function connect() {
  let frame;
  function heard(view, isFirst) {
    cancelAnimationFrame(frame);
    if (isFirst) update({ view });
    else frame = requestAnimationFrame(() => show(view));
  }
  watch("/api/events", heard, (live) => live !== table.live && update({ live }));
}

/** Runs a call to the box. Gives its result, or tells the refusal and gives undefined. */
export async function attempt(call) {
  tell("");
  try {
    return await call();
  } catch (error) {
    tell(error.message);
  }
}

let latest;

/** Posts at the revision on screen, and says whether it was taken. A double tap is sent once. */
export async function act(path, body = {}) {
  const { revision, thinking } = table.view;
  if (table.sent === revision && !(thinking && path === "/api/undo")) return false;
  const mine = (latest = {});
  update({ sent: revision, message: "" });
  try {
    const reply = await post(path, { revision, ...body });
    if ("revision" in reply) show(reply);
    return true;
  } catch (error) {
    const isLate = error.status === 409;
    if (latest === mine) tell(isLate ? `Not taken. ${error.message}` : error.message, isLate);
    if (isLate) get("/api/table").then(show, () => {});
    return false;
  } finally {
    if (latest === mine) update({ sent: null });
  }
}

export const answer = (value) => act("/api/answer", { value });

/** What a GET gives, fetched anew whenever `key` changes. A null path fetches nothing. */
export function useFetched(path, key) {
  const [content, setContent] = useState(null);
  useEffect(() => {
    let wanted = true;
    if (!path) setContent(null);
    else if (table.live) {
      get(path).then((got) => wanted && setContent(got), (error) => wanted && tell(error.message));
    }
    return () => (wanted = false);
  }, [path, key, table.live]);
  return content;
}
