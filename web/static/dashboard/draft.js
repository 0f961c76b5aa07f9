// A half-made answer, and what a tap on the board does to it.

import { useRef, useState } from "../vendor/preact.js";
import { keep, recall } from "./kept.js";
import { table, tell } from "./table.js";

export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
export const totalOf = (counts) => sum(counts.map(([, count]) => count));
export const countOf = (counts, id) => counts.find(([key]) => key === id)?.[1] ?? 0;

/** Counts with a free total start from the default, to be amended. Pieces to share out start at none. */
export function isReport(prompt) {
  return prompt?.kind === "allocate" && prompt.min < prompt.max && prompt.options.some(({ max }) => max > 1);
}

export const firstCounts = (prompt) => (isReport(prompt) ? Object.entries(prompt.default).filter(([, n]) => n) : []);

/** The same for as long as the same question waits. A correction may change its odds and hints. */
function questionOf({ saved_id, prompt, recent }) {
  const answered = recent.findLast((entry) => entry.given.kind !== "correction")?.step;
  const { kind, text, actor, min, max, dice, options } = prompt ?? {};
  const offered = options?.map((option) => [option.id, option.max]);
  return JSON.stringify([saved_id, answered, kind, text, actor, min, max, dice, offered]);
}

/** `counts` is [id, count] pairs, the last touched last: an id may be any text that a person typed. */
function blank({ prompt }) {
  return {
    picked: [],
    counts: firstCounts(prompt),
    number: prompt?.kind === "number" ? prompt.default : null,
    faces: prompt?.dice?.map(() => []) ?? [],
    ticked: [],
    filter: "",
  };
}

const given = ({ picked, counts, faces }) => JSON.stringify([picked, counts, faces]);

/** The draft and a function that changes it. It outlives a reload, as phones drop hidden pages. */
export function useDraft(view) {
  const held = useRef(null);
  const [, redraw] = useState();
  const question = questionOf(view);
  const old = held.current;
  if (old?.question !== question) {
    const stored = old ? null : recall("sessionStorage", "draft", null);
    held.current = stored?.question === question ? stored : { question, ...blank(view) };
    keep("sessionStorage", "draft", held.current);
    if (old?.begun && table.sent === null) {
      tell(`The table moved on before you finished.${view.undo ? ` Last step: ${view.undo.full}.` : ""}`, true);
    }
  }
  function change(changes) {
    const draft = { ...held.current, ...changes };
    held.current = { ...draft, begun: changes.begun ?? given(draft) !== given(blank(view)) };
    keep("sessionStorage", "draft", held.current);
    redraw({});
  }
  return [held.current, change];
}

/** The counts with this option's set as near to `wanted` as the prompt allows. */
export function withCount(prompt, counts, option, wanted) {
  const others = counts.filter(([id]) => id !== option.id);
  const count = Math.min(wanted, option.max, prompt.max - totalOf(others));
  return count > 0 ? [...others, [option.id, count]] : others;
}

/** The options whose places begin with these. */
export function reachedBy(prompt, picked) {
  const placed = prompt?.options?.filter((option) => option.places?.length) ?? [];
  return placed.filter(({ places }) => picked.every((place, i) => places[i] === place));
}

/** What a tap does: `{value}` to answer, `{changes}` to the draft, or null for nothing. */
export function tapped(prompt, draft, place) {
  const onward = [...draft.picked, place];
  const goesOn = reachedBy(prompt, onward).length > 0;
  if (!goesOn && draft.picked.includes(place)) {
    return { changes: { picked: draft.picked.slice(0, draft.picked.indexOf(place)) } };
  }
  const picked = goesOn ? onward : [place];
  const [option, ...others] = reachedBy(prompt, picked);
  if (!option) return draft.picked.length ? { changes: { picked: [] } } : null;
  if (others.length || option.places.length > picked.length) return { changes: { picked } };
  if (prompt.kind !== "allocate") return { value: option.id };
  const count = countOf(draft.counts, option.id);
  const wanted = option.max === 1 ? 1 - count : count + 1;
  return { changes: { picked: [], counts: withCount(prompt, draft.counts, option, wanted) } };
}
