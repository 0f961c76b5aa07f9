// @ts-check
// What has just happened: the step's dice and headline.

/** @import { Entry, View, Words } from "../types.js" */
import { html } from "../../vendor/preact.js";
import { Hands } from "../dice.js";
import { sum } from "./draft.js";

const ROW_LETTERS = 42;
const ROW_LETTERS_BESIDE_DICE = 32;

/** A step with no news of its own tells its last detail, or else what was given.
 * A notice keeps the news that led up to it. @param {View} view @returns {Words[]} */
function headlineOf({ headline, put_back, step, redo, recent, prompt }) {
  if (put_back && put_back.from_step > step && redo) {
    const more = put_back.from_step - step > 1 ? `, and ${put_back.from_step - step - 1} more` : "";
    return [{ short: `Undone: ${redo.short}${more}`, full: `Undone: ${redo.full}${more}.` }];
  }
  const { lines, given } = /** @type {Entry} */ (recent.at(-1));
  if (headline.length) return headline;
  const before = recent.at(-2)?.headline ?? [];
  if (prompt?.kind === "notice" && before.length) return before;
  return [lines.at(-1) ?? { short: `✓ ${given.words.full}`, full: `✓ ${given.words.full}` }];
}

/** Each line in full, but for as many of the longest as must be shortened to fit. @param {Words[]} lines @param {number} rows @param {number} letters */
function fitted(lines, rows, letters) {
  const texts = lines.map(({ full }) => full);
  for (const line of lines.toSorted((a, b) => b.full.length - a.full.length)) {
    if (sum(texts.map((text) => Math.ceil(text.length / letters))) > rows) texts[lines.indexOf(line)] = line.short;
  }
  return texts;
}

/** @param {{view: View, rows: number, isTV: boolean, onAmend: () => void, onOpen: () => void}} props */
export function News({ view, rows, isTV, onAmend, onOpen }) {
  const entry = /** @type {Entry} */ (view.recent.at(-1));
  const isUndone = view.put_back !== null && view.put_back.from_step > view.step;
  const thrown = isUndone ? null : entry.throw;
  const lines = headlineOf(view);
  const texts = isTV
    ? lines.map(({ short, full }) => html`<span><b>${short}</b> ${view.headline.length > 0 && full.replace(/\.$/, "") !== short && html`<small>${full}</small>`}</span>`)
    : fitted(lines, rows, thrown ? ROW_LETTERS_BESIDE_DICE : ROW_LETTERS).map((text) => html`<span>${text} </span>`);
  const mood = isUndone ? "undone" : view.headline.length ? entry.sound : "plain-step";
  return html`<section class="news" aria-label="What happened" aria-live="polite">
    <div key=${view.revision} class="story" data-mood=${mood}>
      ${thrown && html`<div class="thrown">
        <${Hands} ...${thrown} />
        ${view.amend && html`<button class="quiet" onClick=${onAmend}>Misread?</button>`}
      </div>`}
      <button class="headline" aria-haspopup="dialog" onClick=${onOpen}>${texts}</button>
    </div>
  </section>`;
}

/** The last few bulletins, for a TV that has room. @param {{view: View}} props */
export function Bulletins({ view }) {
  const told = view.recent.toReversed().filter(({ bulletin, sound }) => sound && bulletin.length);
  return told.length > 0 && html`<div><h3>On the air</h3>
    <ul class="radio plain">${told.map(({ step, bulletin }) => html`<li key=${step}>${bulletin.join(" ")}</li>`)}</ul>
  </div>`;
}

/** The last few steps in full, the newest first. @param {{view: View}} props */
export function Log({ view }) {
  return html`${view.recent.toReversed().map(({ step, given, lines }) => html`<div key=${step}>
    <h3>${given.words.full}</h3>
    <ul class="lines plain">${lines.map(({ full }) => html`<li>${full}</li>`)}</ul>
  </div>`)}
  <a class="button" href="#history">The whole history</a>`;
}
