// @ts-check
// What the drawings of Plants vs. Zombies share: the cards in play, and those in a bot's hand.

import { html } from "./kit.js";
import { say, sayCount, translated } from "../words.js";

/** @typedef {Record<string, number>} Hand */

/** @type {Record<string, string>} */
const UNNAMED = { "(1 coin)": say("1 coin"), "(2 coins)": say("2 coins") };

/** @param {string} side @param {number} count */
export function pieces(side, count) {
  if (side === "Plants") return sayCount("{count} plant", "{count} plants", count);
  if (side === "Zombies") return sayCount("{count} zombie", "{count} zombies", count);
  return sayCount("{count} gnome", "{count} gnomes", count);
}

/** @param {{title: string, children: unknown[]}} props */
export function List({ title, children }) {
  return children.length > 0 && html`<section><h3>${title}</h3><ul class="plain">${children}</ul></section>`;
}

/** @param {{cards: {in_play: {faction: string, name: string, power: string}[], shambler: Hand, shambler_plants?: Hand}}} props */
export function Cards({ cards }) {
  const hands = Object.entries({ Plants: cards.shambler_plants ?? {}, Zombies: cards.shambler });
  return html`<${List} title=${say("Cards in play")}>
      ${cards.in_play.map(({ faction, name, power }) => html`<li>${translated(faction)}: ${name} <small>${power}</small></li>`)}
    <//>
    ${hands.map(([faction, hand]) => html`<${List} title=${say("{side}: {thing}", { side: translated(faction), thing: say("A bot's cards") })}>
      ${Object.entries(hand).filter(([, count]) => count).map(([name, count]) => html`<li>${count} × ${UNNAMED[name] ?? name}</li>`)}
    <//>`)}`;
}
