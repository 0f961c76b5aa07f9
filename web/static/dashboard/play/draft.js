// @ts-check
// A half-made answer, and what a tap on the board does to it.

/** @import { Allocate, Counts, Draft, Option, Prompt, View } from "../types.js" */
import { useRef, useState } from "../../vendor/preact.js";
import { say } from "../../words.js";
import { keep, recall } from "../kept.js";
import { lastStep, litOf, table, tell } from "../table.js";

export const sum = (/** @type {number[]} */ numbers) => numbers.reduce((total, each) => total + each, 0);
export const totalOf = (/** @type {Counts} */ counts) => sum(counts.map(([, count]) => count));
/** @param {Counts} counts @param {string} id */
export const countOf = (counts, id) => counts.find(([key]) => key === id)?.[1] ?? 0;
export const optionsOf = (/** @type {Prompt | null} */ prompt) => (prompt && "options" in prompt ? prompt.options : []);

/** The option that the main button may offer: never a guess, and nothing drastic. @param {Prompt | null} prompt */
export function suggestionOf(prompt) {
  if (!prompt?.suggests || prompt.kind === "notice") return undefined;
  return optionsOf(prompt).find(({ id, drastic }) => id === prompt.default && !drastic);
}

/** @param {Allocate} prompt @returns {Counts} */
export const suggestedCounts = (prompt) => (prompt.suggests ? Object.entries(prompt.default).filter(([, count]) => count) : []);

/** Counts with a free total start from the default, to be amended. Pieces to share out start at none. @param {Allocate} prompt */
export const isReport = ({ min, max, options, level }) => !level && min < max && options.some((option) => option.max !== 1);

export const firstCounts = (/** @type {Prompt | null} */ prompt) => (prompt?.kind === "allocate" && isReport(prompt) ? suggestedCounts(prompt) : []);

/** The same for as long as the same question waits. A correction may change its odds and hints. @param {View} view */
function questionOf({ saved_id, prompt, recent }) {
  const answered = recent.findLast(({ given }) => !["correction", "options"].includes(given.kind))?.step;
  const limits = prompt && ("dice" in prompt ? prompt.dice : "max" in prompt && [prompt.min, prompt.max]);
  const offered = optionsOf(prompt).map(({ id, max }) => [id, max]);
  return JSON.stringify([saved_id, answered, prompt?.kind, prompt?.text, prompt?.actor, limits, offered]);
}

/** @param {View} view @returns {Draft} */
export function blank(view) {
  const { prompt } = view;
  return {
    question: questionOf(view),
    begun: false,
    picked: [],
    counts: firstCounts(prompt),
    touched: null,
    number: prompt?.kind === "number" && prompt.suggests ? prompt.default : null,
    faces: prompt?.kind === "roll" ? prompt.dice.map(() => []) : [],
  };
}

const given = (/** @type {Draft} */ { picked, counts, faces }) => JSON.stringify([picked, counts, faces]);

/** The draft and a function that changes it. It outlives a reload, as phones drop hidden pages.
 * @param {View} view @returns {[Draft, (changes: Partial<Draft>) => void]} */
export function useDraft(view) {
  const [stored] = useState(() => /** @type {Draft} */ ({ ...blank(view), ...recall("sessionStorage", "draft", {}) }));
  const held = useRef(stored);
  const [, redraw] = useState({});
  const old = held.current;
  if (old.question !== questionOf(view)) {
    held.current = blank(view);
    keep("sessionStorage", "draft", held.current);
    if (old.begun && old !== stored && table.sent === null) tell(say("The table moved on before you finished. {why}", { why: lastStep(view) }), true);
  }
  /** @param {Partial<Draft>} changes */
  function change(changes) {
    const draft = { ...held.current, ...changes };
    held.current = { ...draft, begun: changes.begun ?? given(draft) !== given(blank(view)) };
    keep("sessionStorage", "draft", held.current);
    redraw({});
  }
  return [held.current, change];
}

/** What the buttons have half made, unless this phone has begun an answer of its own. @param {View} view @param {Draft} draft @returns {Draft} */
export function following(view, draft) {
  const lit = litOf(view);
  if (!lit || draft.begun) return draft;
  const counts = Object.entries(lit.counts ?? {}).filter(([, count]) => count);
  return { ...draft, counts: counts.length ? counts : draft.counts, number: lit.number ?? draft.number };
}

/** The options that will take a level's number. @param {Allocate} prompt @param {Draft} draft */
export const levelPicks = ({ options }, { counts }) => options.filter(({ id }) => options.length === 1 || countOf(counts, id));

/** @param {Counts} counts @param {Option} option @returns {Counts} */
export const toggled = (counts, { id }) => (countOf(counts, id) ? counts.filter(([key]) => key !== id) : [...counts, [id, 1]]);

/** The counts with this option's set as near to `wanted` as the prompt allows.
 * @param {Allocate} prompt @param {Counts} counts @param {Option} option @param {number} wanted @returns {Counts} */
export function withCount(prompt, counts, option, wanted) {
  const others = counts.filter(([id]) => id !== option.id);
  const count = Math.min(wanted, option.max ?? wanted, prompt.max - totalOf(others));
  return count > 0 ? [...others, [option.id, count]] : others;
}

/** The options whose places begin with these. @param {Prompt | null} prompt @param {string[]} picked */
export function reachedBy(prompt, picked) {
  return optionsOf(prompt).filter(({ places }) => places?.length && picked.every((place, i) => places[i] === place));
}

/** The options whose places are just these. @param {Prompt | null} prompt @param {string[]} picked */
export const endingAt = (prompt, picked) => reachedBy(prompt, picked).filter(({ places }) => places?.length === picked.length);

/** What a tap does: `{value}` to answer, `{changes}` to the draft, or null for nothing.
 * A drastic option is only picked, and then has a button of its own.
 * @param {Prompt} prompt @param {Draft} draft @param {string} place
 * @returns {{value?: string, changes?: Partial<Draft>} | null} */
export function tapped(prompt, draft, place) {
  const onward = [...draft.picked, place];
  const goesOn = reachedBy(prompt, onward).length > 0;
  if (!goesOn && draft.picked.includes(place)) {
    return { changes: { picked: draft.picked.slice(0, draft.picked.indexOf(place)) } };
  }
  const picked = goesOn ? onward : [place];
  const [option, ...others] = reachedBy(prompt, picked);
  if (!option) return draft.picked.length ? { changes: { picked: [] } } : null;
  const isNearMiss = !goesOn && draft.picked.length > 0;
  if (others.length || option.places?.length !== picked.length) return { changes: { picked } };
  if (prompt.kind !== "allocate") return option.drastic || isNearMiss ? { changes: { picked } } : { value: option.id };
  if (prompt.level) return { changes: { picked: [], counts: toggled(draft.counts, option) } };
  const count = countOf(draft.counts, option.id);
  const wanted = option.max === 1 ? 1 - count : count + 1;
  return { changes: { picked: [], touched: option.id, counts: withCount(prompt, draft.counts, option, wanted) } };
}
