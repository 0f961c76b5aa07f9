// @ts-check
// The `play` object that a board drawing is given. docs/dashboard.md has the contract.

/** @import { Arrow, Draft, Item, Option, Play, Prompt, Replay, View } from "../types.js" */
import { paint } from "../../boards/kit.js";
import { litOf } from "../table.js";
import { countOf, endingAt, firstCounts, isReport, reachedBy, suggestedCounts, suggestionOf, sum, tapped } from "./draft.js";

/** A line's places are a path, unless it is shared by several places that have the same order. @param {Item} item */
const isMove = ({ places = [], orders = [], checks = [] }) => places.length > 1 && !checks.length && (!orders.length || orders.some(({ path }) => path?.length));

/** What the draft has done to an option, in a sign or two. @param {Prompt | null} prompt @param {Option | undefined} option @param {number} count */
function noteOn(prompt, option, count) {
  if (prompt?.kind !== "allocate" || !option) return undefined;
  if (prompt.level) return count ? "✓" : undefined;
  if (isReport(prompt)) return count === countOf(firstCounts(prompt), option.id) ? undefined : `=${count}`;
  if (!count) return undefined;
  return option.max === 1 ? "✓" : `+${count}`;
}

/** The places of the answer that the main button would give. @param {Prompt | null} prompt @param {Draft} draft */
function suggestedPlaces(prompt, draft) {
  if (draft.begun) return [];
  if (prompt?.kind !== "allocate") return suggestionOf(prompt)?.places ?? [];
  const counts = isReport(prompt) ? [] : suggestedCounts(prompt);
  return prompt.options.flatMap(({ id, places = [] }) => (countOf(counts, id) ? places : []));
}

/**
 * @param {object} given
 * @param {View} given.view
 * @param {Prompt | null} given.prompt Null while the board gives no answers.
 * @param {Draft} given.draft
 * @param {(changes: Partial<Draft>) => void} given.change
 * @param {Play["answer"]} given.send
 * @param {Item[]} given.lines Those on show, or the forecast.
 * @param {{place: string, places: string[]}} [given.forecast] The place that it is for, and those that it could be for.
 * @param {(place: string) => void} given.inspect Takes a tap that means nothing to the prompt.
 * @param {Replay | null} [given.replay]
 * @param {{place?: string | null, places: Set<string | null>, edited: Set<string | null>, stage: Play["stage"]} | null} given.fixing
 * @returns {Play}
 */
export function playOf({ view, prompt, draft, change, send, lines, forecast, inspect, replay = null, fixing }) {
  const chosen = fixing?.place || forecast?.place;
  const picked = chosen ? [chosen] : prompt ? draft.picked : [];
  const followed = (prompt && litOf(view)?.places) || [];
  const items = lines.map((line) => ({ ...line, places: line.places ?? [] }));
  const about = prompt?.places ?? [];
  const marked = new Set([...about, ...items.flatMap((item) => (isMove(item) ? [] : item.places))]);
  const suggested = suggestedPlaces(prompt, draft);
  const next = new Set(reachedBy(prompt, picked).flatMap(({ places = [] }) => places.slice(picked.length, picked.length + 1)));

  /** @type {Arrow[]} */
  const arrows = items.filter(isMove).map(({ places }) => ({ path: places, kind: forecast ? "forecast" : "move" }));
  if (about.length === 2) arrows.push({ path: about, kind: "prompt" });
  // Two places are no way from one to the other where both are ticked, or where one is a facing.
  const isWay = prompt?.kind !== "allocate" && !(prompt?.kind === "choice" && prompt.walk);
  if (followed.length === 2 && isWay) arrows.push({ path: followed, kind: "prompt" });

  function focus() {
    const ordered = items.flatMap(({ places }) => places);
    if (picked.length) return [...picked, ...next, ...(forecast ? ordered : [])];
    if (followed.length) return [...about, ...followed];
    return [...about, ...(prompt?.kind === "roll" && about.length ? [] : next), ...ordered];
  }

  /** @type {Play["place"]} */
  function place(name) {
    const ending = next.has(name) ? endingAt(prompt, [...picked, name]) : [];
    const count = sum(ending.map(({ id }) => countOf(draft.counts, id)));
    return {
      lit: next.has(name) || Boolean(forecast?.places.includes(name)),
      picked: picked.includes(name) || followed.includes(name),
      marked: marked.has(name),
      suggested: suggested.includes(name),
      count,
      odds: ending.length === 1 ? ending[0].odds : undefined,
      note: fixing?.edited.has(name) ? "edited" : noteOn(prompt, ending[0], count),
    };
  }

  const outcomeOf = (/** @type {string} */ name) => prompt && tapped(prompt, draft, name);

  /** @type {Play["tap"]} */
  function tap(name) {
    const outcome = outcomeOf(name);
    if (!outcome) inspect(name);
    else if (outcome.changes) change(outcome.changes);
    else send(outcome.value);
  }

  /** @type {Play["target"]} */
  function target(name, label = name, className = "") {
    const state = place(name);
    const classes = /** @type {const} */ (["lit", "picked", "marked", "suggested"]).filter((each) => state[each]);
    return {
      class: ["place", className, ...classes].join(" "),
      role: "button",
      tabindex: state.lit || state.picked || fixing?.places.has(name) ? 0 : -1,
      "aria-label": label,
      "data-place": name,
      onClick: () => tap(name),
      onKeyDown: clickByKey,
    };
  }

  const seatOf = (/** @type {string} */ name) => view.players.findIndex((player) => player.name === name);
  return {
    place, tap, target, picked, seatOf, replay,
    commits(name) {
      const outcome = outcomeOf(name);
      return Boolean(outcome && (!outcome.changes || outcome.changes.counts) && !(prompt?.kind === "allocate" && prompt.level));
    },
    answer: send,
    stage: (path, value) => fixing?.stage(path, value),
    arrows, lines,
    followed: litOf(view)?.option,
    moment: `${view.round} ${view.turn} ${view.phase}`,
    focus: [...new Set(focus())],
    correcting: Boolean(fixing || forecast),
    colourOf: (name) => paint(view.seats.find((seat) => seat.name === name)?.colour),
  };
}

/** As a real button does, so that the guard against late taps sees keys too. @param {KeyboardEvent} event */
function clickByKey(event) {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  if (!event.repeat) event.currentTarget?.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
}
