// @ts-check
// The list that somebody is going through on the buttons, with the OLED's row lit.

/** @import { Draft, Prompt } from "../types.js" */
import { html, useLayoutEffect } from "../../vendor/preact.js";
import { Odds, grouped } from "../parts.js";
import { countOf, optionsOf } from "../play/draft.js";
import { isFollowed } from "../table.js";

/** @param {{prompt: Prompt, draft: Draft}} props */
export function Followed({ prompt, draft }) {
  useLayoutEffect(() => document.querySelector(".rows .followed")?.scrollIntoView({ block: "center" }));
  const isLevel = prompt.kind === "allocate" && prompt.level;
  /** @param {ReturnType<typeof optionsOf>[number]} option */
  function row(option) {
    const count = countOf(draft.counts, option.id);
    return html`<p class="row ${isFollowed(option) ? "followed" : ""}" data-option=${option.id}>
      <span class="grow">${option.label}</span><${Odds} chance=${option.odds} />${count > 0 && html`<b>${option.max === 1 || isLevel ? "✓" : count}</b>`}
    </p>`;
  }
  return html`
    ${draft.number !== null && html`<p class="turned">${draft.number}</p>`}
    <div class="rows">${grouped(optionsOf(prompt)).map(([heading, options]) => html`${heading && html`<h3>${heading}</h3>`}${options.map(row)}`)}</div>`;
}
