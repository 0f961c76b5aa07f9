// @ts-check
// Sharing out pieces, naming cards, or reporting counts.

/** @import { Allocate, Asked, Counts, Option, Shown } from "../types.js" */
import { html } from "../../vendor/preact.js";
import { say, sayCount } from "../../words.js";
import { countOf, firstCounts, isReport, reachedBy, suggestedCounts, totalOf, withCount } from "../play/draft.js";
import { Stepper } from "../parts.js";
import { isFollowed } from "../table.js";
import { ListButton, OptionList, isOnBoard, pickAgain } from "./options.js";

const FEW = 3;

/** @param {Asked<Allocate>} asked @returns {Shown} */
export function allocate(asked) {
  const { prompt, draft, change, send } = asked;
  const row = (/** @type {Option} */ option) => html`<${Share} key=${option.id} asked=${asked} option=${option} />`;
  const isAllListed = asked.isFollowing || !isOnBoard(asked) || prompt.options.length <= FEW;
  const atHand = draft.picked.length
    ? reachedBy(prompt, draft.picked)
    : prompt.options.filter(({ id, places, rare }) => id === draft.touched || !(places?.length || rare));
  const offersNone = !prompt.min && !totalOf(draft.counts) && !isReport(prompt) && suggestedCounts(prompt).length > 0;
  return {
    row,
    body: isAllListed
      ? html`<${OptionList} options=${prompt.options} row=${row} isPlain=${asked.isFollowing} />`
      : html`<div class="options">${atHand.slice(0, FEW).map(row)}<${ListButton} asked=${asked} isAlone /></div>`,
    actions: [
      pickAgain(asked),
      draft.begun && html`<button class="lesser" onClick=${() => change({ counts: firstCounts(prompt), picked: [], touched: null })}>${say("Reset")}</button>`,
      offersNone && html`<button class="lesser" onClick=${() => send({})}>${say("None")}</button>`,
      finish(asked),
    ],
  };
}

/** @param {{asked: Asked<Allocate>, option: Option}} props */
function Share({ asked: { prompt, draft, change }, option }) {
  const count = countOf(draft.counts, option.id);
  const room = Math.min(option.max ?? prompt.max, count + prompt.max - totalOf(draft.counts));
  const set = (/** @type {number} */ wanted) => change({ touched: option.id, counts: withCount(prompt, draft.counts, option, wanted) });
  const words = html`<span class="grow">${option.label}${option.detail && html`<small>${option.detail}</small>`}</span>`;
  const followed = isFollowed(option) ? "followed" : "";
  return option.max === 1
    ? html`<label class="share span-3 ${followed}" data-option=${option.id}>
        <input type="checkbox" checked=${count > 0} disabled=${!room} onChange=${() => set(1 - count)} />${words}</label>`
    : html`<div class="share span-6 ${count ? "some" : ""} ${followed}" data-option=${option.id}>${words}
        <${Stepper} label=${option.label} value=${count} min=${0} max=${room} onChange=${set} /></div>`;
}

/** The main button, which says what it will give. @param {Asked<Allocate>} asked */
function finish({ prompt, draft, send }) {
  const { options, min } = prompt;
  const total = totalOf(draft.counts);
  const usual = suggestedCounts(prompt);

  /** @param {Counts} counts @param {string} label */
  function button(counts, label, isMain = true) {
    const named = options.flatMap(({ id, label: name, max }) => {
      const count = countOf(counts, id);
      return count ? [max === 1 ? name : `${name} ${count}`] : [];
    });
    const more = named.length > FEW ? [sayCount("{count} more", "{count} more", named.length - FEW)] : [];
    return html`<button class="option ${isMain ? "primary" : ""}" onClick=${() => send(Object.fromEntries(counts))}>
      <span>${label}${named.length > 0 && html`<small>${[...named.slice(0, FEW), ...more].join(", ")}</small>`}</span></button>`;
  }

  if (!total && !min && !prompt.suggests) return button([], say("None"), false);
  if (isReport(prompt) && total >= min) return button(draft.counts, draft.begun ? say("OK") : say("OK, as shown"));
  if (!isReport(prompt) && !total && usual.length) return button(usual, say("As suggested"));
  if (total >= min) return button(draft.counts, total ? say("OK: {total} in all", { total }) : say("OK: none"));
  const last = options.find(({ id }) => id === draft.counts.at(-1)?.[0]);
  if (last && prompt.suggests && !isReport(prompt)) {
    const filled = withCount(prompt, draft.counts, last, countOf(draft.counts, last.id) + min - total);
    if (totalOf(filled) === min) return button(filled, say("OK, with the other {rest}", { rest: min - total }));
  }
  const wanted = min < prompt.max ? say("Give at least {number}", { number: min }) : say("Choose {number}", { number: min });
  return html`<p class="lacking" role="status">${total ? say("{number} more to go", { number: min - total }) : wanted}</p>`;
}
