// The `play` object that a board drawing is given. docs/dashboard.md has the contract.

import { paint } from "../boards/kit.js";
import { countOf, isReport, reachedBy, sum, tapped } from "./draft.js";

export const isMove = (item) => item.places?.length > 1;

/** Each item with its index, and each move with the number that its arrow carries. */
export function numbered(items = []) {
  let moves = 0;
  return items.map((item, index) => ({ ...item, index, number: isMove(item) ? ++moves : null }));
}

/** What the draft has done to an option, in a sign or two. */
function noteOn(prompt, option, count) {
  if (prompt?.kind !== "allocate" || !option) return undefined;
  if (isReport(prompt)) return count === (prompt.default[option.id] ?? 0) ? undefined : `=${count}`;
  return count ? (option.max === 1 ? "✓" : `+${count}`) : undefined;
}

/** `fixing` is {subjects, subject} in Correct mode, and `forecast` its items while it is shown. */
export function playOf({ view, draft, change, send, fixing, forecast, inspect }) {
  const prompt = fixing || forecast || view.thinking ? null : view.prompt;
  const picked = fixing ? [fixing.subject].filter(Boolean) : prompt ? draft.picked : [];
  const items = numbered(forecast ?? prompt?.checklist);
  const isDone = (item) => !forecast && draft.ticked.includes(item.index);
  const about = prompt?.places ?? [];
  const marked = new Set(about);
  for (const item of items) {
    if (item.places?.length === 1 && !isDone(item)) marked.add(item.places[0]);
  }

  const next = new Map();
  for (const option of reachedBy(prompt, picked)) {
    const place = option.places[picked.length];
    if (place !== undefined) next.set(place, [...(next.get(place) ?? []), option]);
  }

  const arrows = items.filter(isMove).map((item) => ({
    path: item.places,
    kind: forecast ? "forecast" : isDone(item) ? "faded" : "move",
    label: String(item.number),
  }));
  if (about.length === 2) arrows.push({ path: about, kind: "prompt" });

  function place(name) {
    const options = next.get(name) ?? [];
    const ending = options.filter(({ places }) => places.length === picked.length + 1);
    const count = sum(ending.map(({ id }) => countOf(draft.counts, id)));
    return {
      lit: options.length > 0,
      picked: picked.includes(name),
      marked: marked.has(name),
      count,
      odds: ending.find((option) => option.odds != null)?.odds,
      note: fixing?.edited.has(name) ? "edited" : noteOn(prompt, ending[0], count),
    };
  }

  function tap(name) {
    const outcome = prompt && tapped(prompt, draft, name);
    if (!outcome) inspect(name);
    else if (outcome.changes) change(outcome.changes);
    else send(outcome.value);
  }

  function target(name, label = name, className = "") {
    const state = place(name);
    const classes = ["lit", "picked", "marked"].filter((each) => state[each]);
    return {
      class: ["place", className, ...classes].join(" "),
      role: "button",
      tabindex: state.lit || state.picked || fixing?.subjects.has(name) ? 0 : -1,
      "aria-label": label,
      "data-place": name,
      onClick: () => tap(name),
      onKeyDown(event) {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        tap(name);
      },
    };
  }

  const seatOf = (name) => view.players.findIndex((player) => player.name === name);
  const inHand = [...about, ...items.flatMap((item) => item.places ?? [])];
  return {
    place, tap, target, picked, arrows, seatOf,
    answer: send,
    correcting: Boolean(fixing),
    colourOf: (name) => paint(view.players[seatOf(name)]?.colour),
    focus: fixing ? [] : [...new Set([...picked, ...next.keys(), ...(picked.length ? [] : inHand)])],
  };
}
