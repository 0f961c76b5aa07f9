// @ts-check
// What to do on the real board: in whole, or as a strip that opens it.

/** @import { Draft, Item, View } from "../types.js" */
import { counted } from "../../boards/kit.js";
import { html, useLayoutEffect, useRef } from "../../vendor/preact.js";
import { sum } from "./draft.js";
import { grouped } from "../parts.js";
import { numbered } from "./play.js";

/** A TV's ways to show more lines, in order. play.css says what each does. */
const SQUEEZES = ["small", "no-reasons", "wide", "smaller", "no-headings", "smallest"];
const STRIP_LETTERS = 46;
const SPARE_ROWS = 6;
const LEAST_BOARD_PX = 80;

/** @param {View} view @param {Draft} draft */
export const linesOf = ({ checklist, put_back }, draft) => (draft.fromFirst && put_back ? put_back.from_first : checklist);

/** @param {View} view */
export const headingOf = ({ put_back, step }) => (put_back && put_back.from_step > step ? "Put back" : "On the board");

/** With `onTick`, each line can be ticked off on this phone.
 * @param {{items: Item[], ticked?: string[], onTick?: (text: string) => void}} props */
export function Lines({ items, ticked = [], onTick }) {
  /** @param {ReturnType<typeof numbered>[number]} item */
  function line({ text, reason, number }) {
    const words = html`<span class="grow">${text}${reason && html` <small>${reason}</small>`}</span>
      ${number && html`<span class="numeral" aria-label="arrow ${number}" role="img">${number}</span>`}`;
    return onTick
      ? html`<label class="line"><input type="checkbox" checked=${ticked.includes(text)} onChange=${() => onTick(text)} />${words}</label>`
      : html`<p class="line">${words}</p>`;
  }
  return html`<div class="checklist">
    ${grouped(numbered(items)).map(([heading, group]) => html`${heading && html`<h3>${heading}</h3>`}${group.map(line)}`)}
  </div>`;
}

/** @typedef {{view: View, draft: Draft, change: (changes: Partial<Draft>) => void}} Props */

/** @param {Props} props */
export function Checklist({ view, draft, change }) {
  const { ticked, fromFirst } = draft;
  const { put_back } = view;
  const items = linesOf(view, draft);
  const tick = (/** @type {string} */ text) => change({ ticked: ticked.includes(text) ? ticked.filter((each) => each !== text) : [...ticked, text] });
  return html`
    ${put_back && put_back.first_step !== put_back.from_step && html`<label class="line since">
      <input type="checkbox" checked=${fromFirst} onChange=${() => change({ fromFirst: !fromFirst, ticked: [] })} />
      <span class="grow">We have moved nothing since the first undo</span>
    </label>`}
    ${items.length ? html`<${Lines} items=${items} ticked=${ticked} onTick=${tick} />` : html`<p class="dim">Nothing to move.</p>`}`;
}

/** On a TV it is squeezed until every line is in view. @param {Props & {isTV: boolean, onOpen: () => void}} props */
export function WholeChecklist({ isTV, onOpen, ...props }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const part = /** @type {HTMLElement} */ (box.current);
    part.dataset.squeezed = "";
    for (const squeeze of isTV ? SQUEEZES : ["no-reasons"]) {
      if (part.scrollHeight > part.clientHeight) part.dataset.squeezed += ` ${squeeze}`;
    }
  });
  const { ticked } = props.draft;
  useLayoutEffect(() => {
    if (ticked.length) box.current?.querySelector(".checklist input:not(:checked)")?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [ticked.length]);
  const items = linesOf(props.view, props.draft);
  return html`<section class="chores whole" ref=${box} aria-label="Checklist" tabindex="0">
    <div class="row"><h3 class="grow">${headingOf(props.view)}${items.length > 1 && `: ${counted(items.length, "thing")}`}</h3>
      ${items.some(({ reason }) => reason) && html`<button class="quiet why" aria-haspopup="dialog" onClick=${onOpen}>Why?</button>`}</div>
    <${Checklist} ...${props} />
  </section>`;
}

/** As many lines as fit in `rows` rows, and a count of the rest. If the rest are few, they are shown
 * too, unless that would crowd out the answers or the board.
 * @param {Props & {rows: number, onOpen: () => void}} props */
export function ChecklistStrip({ view, draft, rows, onOpen }) {
  const items = linesOf(view, draft);
  const left = items.filter(({ text }) => !draft.ticked.includes(text));
  const height = (/** @type {string[]} */ texts) => sum(texts.map((text) => Math.ceil(text.length / STRIP_LETTERS)));
  const full = left.map(({ text }) => text);
  const texts = height(full) <= rows ? full : left.map(({ text, short }) => short || text);
  const shown = texts.filter((_, i) => !i || height(texts.slice(0, i + 1)) <= rows);
  const rest = texts.slice(shown.length);
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const strip = /** @type {HTMLElement} */ (box.current);
    strip.toggleAttribute("data-whole", height(texts) <= rows + SPARE_ROWS);
    const isCrowded = [...document.querySelectorAll(".screen, .side, .asked")].some((part) => part.scrollHeight > part.clientHeight);
    const hasBoard = (document.querySelector(".board")?.clientHeight ?? 0) >= LEAST_BOARD_PX;
    if (isCrowded || !hasBoard) strip.removeAttribute("data-whole");
  });
  return html`<button class="chores strip" ref=${box} aria-haspopup="dialog" onClick=${onOpen}>
    <span class="row"><b class="label grow">${headingOf(view)}</b>
      ${rest.length > 0 && html`<b class="more some">and ${rest.length} more</b>`}<b class="more">›</b></span>
    ${shown.map((text) => html`<span>${text}</span>`)}
    ${rest.map((text) => html`<span class="rest">${text}</span>`)}
    ${!left.length && html`<span>${items.length ? "All done." : "Nothing to move."}</span>`}
  </button>`;
}
