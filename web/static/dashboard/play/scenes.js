// @ts-check
// What has happened, and what the table must do about it: as many scenes as fit on the screen.

/** @import { Entry, Item, OnShow, Scene, View } from "../types.js" */
import { html, useLayoutEffect, useState } from "../../vendor/preact.js";
import { say } from "../../words.js";
import { Hands } from "../dice.js";
import { grouped } from "../parts.js";
import { sum } from "./draft.js";
import { Termed } from "./rules.js";

/** No screen holds more, so no more are measured. */
const MOST_ROWS = 48;
const WORDS_A_SCREEN = 39;
const MOST_WORDS_PACED = 2 * WORDS_A_SCREEN;

/** A scene's headline, or one of its lines. @typedef {{scene: number, line?: Item}} Row */

/** @param {View} view @returns {Row[]} */
function rowsOwed({ scenes, scenes_done, thinking }) {
  const rows = scenes.flatMap(({ headline, throw: thrown, lines }, scene) => [
    ...(headline?.length || thrown ? [{ scene }] : []),
    ...lines.map((line) => ({ scene, line })),
  ]);
  return thinking ? [] : rows.filter(({ scene }) => scene >= scenes_done);
}

export const wordsIn = (/** @type {string} */ text) => text.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
const wordsOf = (/** @type {Scene} */ { headline = [], lines }) => wordsIn([...headline.map(({ short }) => short), ...lines.map(({ text }) => text)].join(" "));

/** Whether a Next or two keep each screen brief. A longer step fills its screens instead, to save taps. @param {View} view */
export function isPaced({ scenes, checking }) {
  const words = scenes.map(wordsOf);
  return !checking && Math.max(...words) <= WORDS_A_SCREEN && sum(words) <= MOST_WORDS_PACED;
}

/** How many rows end within `room` pixels: whole scenes, unless even the first is too long.
 * @param {Row[]} rows @param {number} room @param {(first: number, last: number) => boolean} isBrief Of these scenes together. */
function fitting(rows, room, isBrief) {
  const { top } = /** @type {Element} */ (document.querySelector(".scenes")).getBoundingClientRect();
  const within = [...document.querySelectorAll(".scenes [data-row]")].filter((row) => row.getBoundingClientRect().bottom - top <= room).length;
  const whole = rows.slice(0, within).findLastIndex(({ scene }, at) => rows[at + 1]?.scene !== scene && isBrief(rows[0].scene, scene)) + 1;
  return whole || Math.max(1, within);
}

/**
 * Chooses what to show, by laying it out before the browser paints: first all that is owed with the question,
 * then, if that is too much, without the question, and then only what fits.
 * @param {View} view
 * @param {string} layout Changes with anything else that takes room.
 * @param {(isWithQuestion: boolean) => number} excess By how many pixels the screen is too full.
 * @param {boolean} [isBrief] Whether a screen holds only so many words.
 * @returns {OnShow}
 */
export function useOnShow(view, layout, excess, isBrief = false) {
  const ledger = `${view.revision} ${view.scenes_done}`;
  const [turned, setTurned] = useState({ ledger, rows: 0 });
  const passed = turned.ledger === ledger ? turned.rows : 0;
  const owed = rowsOwed(view).slice(passed);
  const key = `${ledger} ${passed} ${view.thinking} ${layout}`;
  const [measured, setMeasured] = useState({ key: "", isAlone: false, count: 0 });
  const fit = measured.key === key ? measured : { key, isAlone: owed.length > MOST_ROWS, count: 0 };
  const rows = owed.slice(0, fit.count || MOST_ROWS);

  useLayoutEffect(() => {
    const part = document.querySelector(".scenes");
    if (!rows.length || !part) return;
    const tooMuch = excess(!fit.isAlone);
    /** @param {number} first @param {number} last */
    const areBrief = (first, last) => !isBrief || sum(view.scenes.slice(first, last + 1).map(wordsOf)) <= WORDS_A_SCREEN;
    if (fit.isAlone) setMeasured({ ...fit, count: fit.count || fitting(owed, part.getBoundingClientRect().height - tooMuch + 1, areBrief) });
    else if (tooMuch > 0) setMeasured({ ...fit, isAlone: true });
  }, [key, fit.isAlone, Boolean(rows.length && fit.isAlone && !fit.count)]);

  const last = rows.at(-1)?.scene ?? -1;
  const isCut = owed[rows.length]?.scene === last;
  return {
    key: `${ledger} ${passed}`,
    isSettled: !fit.isAlone || fit.count > 0,
    scenes: grouped(rows, ({ scene }) => scene).map(([number, own]) => ({
      ...view.scenes[number],
      number,
      lines: own.flatMap((/** @type {Row} */ { line }) => line ?? []),
      isContinued: Boolean(own[0].line),
    })),
    hidesQuestion: fit.isAlone,
    linesLeft: owed.slice(rows.length).filter(({ line }) => line).length,
    through: isCut ? null : last,
    turnBack: passed ? () => setTurned({ ledger, rows: 0 }) : null,
    turnPage: () => setTurned({ ledger, rows: passed + rows.length }),
  };
}

/** What stands in for scenes where the step has none: what was undone, its headline, or what was given. @param {View} view @returns {Scene | null} */
function newsOf({ scenes, checking, redo, recent, result, thinking }) {
  const entry = /** @type {Entry} */ (recent.at(-1));
  const only = (/** @type {string} */ text) => ({ lines: [], headline: [{ short: text, full: text }] });
  if (thinking) return null;
  if (checking && redo) return only(say("Undone: {what}", { what: redo.short }));
  if (scenes.length && !result && !(checking && entry.given.amended)) return null;
  if (entry.headline.length || entry.throw) return { ...entry, lines: [] };
  return entry.step ? only(`✓ ${entry.given.words.short}`) : null;
}

/** @param {{items: Item[], hasReasons?: boolean}} props */
export function Lines({ items, hasReasons }) {
  return items.map(({ text, group, reason }, at) => html`<div data-row class="order">
    ${group && group !== items[at - 1]?.group && html`<h3>${group}</h3>`}
    <p class="line"><${Termed} text=${text} />${hasReasons && reason && html` <small>${reason}</small>`}</p>
  </div>`);
}

/** A headline is short where orders or other headlines say the rest, or the table has just done it itself.
 * @param {{scene: Scene, isOwed?: boolean, hasReason?: boolean, onAmend?: false | (() => void)}} props */
export function Headline({ scene: { headline = [], throw: thrown, lines, sound, big, reason }, isOwed, hasReason, onAmend }) {
  const isShort = lines.length > 0 || headline.length > 1 || !(isOwed || hasReason || thrown || sound);
  return html`<div class="story ${big ? "big" : ""}" data-mood=${sound} data-row=${isOwed ? "" : null}>
    ${thrown && html`<div class="thrown"><${Hands} ...${thrown} /></div>`}
    <p class="headline">${headline.map(({ short, full }) => html`<span><${Termed} text=${isShort ? short : full} /> </span>`)}
      ${hasReason && reason && html`<small>${reason}</small>`}</p>
    ${thrown && onAmend && html`<button class="quiet misread" onClick=${onAmend}>${say("Misread?")}</button>`}
  </div>`;
}

/** @param {{view: View, onShow: OnShow, playing?: number, hasReasons?: boolean, onAmend?: () => void}} props */
export function Scenes({ view, onShow: { scenes, key }, playing, hasReasons, onAmend }) {
  const news = newsOf(view);
  const amend = view.amend !== null && onAmend;
  const ours = view.scenes.findIndex((scene) => scene.throw);
  return html`<section class="scenes" aria-label=${say("What happened, and what to do")} aria-live="polite">
    ${news && html`<${Headline} key=${view.revision} scene=${news} onAmend=${amend} />`}
    ${scenes.length > 0 && view.checklist_heading && html`<h2>${view.checklist_heading}</h2>`}
    ${scenes.map((scene) => html`<div key="${key} ${scene.number}" class="scene ${scene.number === playing ? "playing" : ""} ${scene.topic ? "lesson" : ""}">
      ${!scene.isContinued && html`<${Headline} scene=${scene} isOwed hasReason=${hasReasons} onAmend=${scene.number === ours && amend} />`}
      <${Lines} items=${scene.lines} />
    </div>`)}
  </section>`;
}
