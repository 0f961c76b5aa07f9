// @ts-check
// What the drawings of Plants vs. Zombies share: the cards in play, and those in a bot's hand.

import { html } from "./kit.js";

/** @typedef {Record<string, number>} Hand */

/** @param {{title: string, children: unknown[]}} props */
export function List({ title, children }) {
  return children.length > 0 && html`<section><h3>${title}</h3><ul class="plain">${children}</ul></section>`;
}

/** @param {{cards: {in_play: {faction: string, name: string, power: string}[], shambler: Hand, shambler_plants?: Hand}}} props */
export function Cards({ cards }) {
  const hands = Object.entries({ Plants: cards.shambler_plants ?? {}, Zombies: cards.shambler });
  return html`<${List} title="Cards in play">
      ${cards.in_play.map(({ faction, name, power }) => html`<li>${faction}: ${name} <small>${power}</small></li>`)}
    <//>
    ${hands.map(([faction, hand]) => html`<${List} title="The ${faction}' cards">
      ${Object.entries(hand).filter(([, count]) => count).map(([name, count]) => html`<li>${count} × ${name}</li>`)}
    <//>`)}`;
}
