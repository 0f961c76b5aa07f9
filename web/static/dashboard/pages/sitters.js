// @ts-check
// Who sits down to a new game.

/** @import { Listing, Sitter } from "../types.js" */
import { html } from "../../vendor/preact.js";
import { say } from "../../words.js";
import { Token } from "../parts.js";

/** The names typed so far, fitted to this game's number of seats and its colours. @param {Listing} game @param {Sitter[]} seats @returns {Sitter[]} */
export function seated({ players, usual_players, colours, fixed_seats, seat_kinds }, seats) {
  const count = Math.max(players.min, Math.min(players.max, seats.length || usual_players));
  const own = Array.from({ length: count }, (_, i) => (!fixed_seats && colours.includes(seats[i]?.colour) ? seats[i].colour : null));
  const free = colours.filter((colour) => !own.includes(colour));
  return own.map((colour, i) => ({
    name: seats[i]?.name ?? "",
    colour: colour ?? free.shift() ?? "",
    isBot: seat_kinds.includes("bot") && Boolean(seats[i]?.isBot),
  }));
}

/** Enter goes on to the next name. @param {KeyboardEvent & {target: HTMLElement}} event */
function onward({ key, target }) {
  if (key !== "Enter") return;
  const next = target.closest(".seat")?.nextElementSibling?.querySelector("input");
  if (next) next.focus();
  else target.blur();
}

/** @param {{game: Listing, seats: Sitter[], setSeats: (seats: Sitter[]) => void}} props */
export function Sitters({ game, seats, setSeats }) {
  const { players, colours, colour_names, fixed_seats } = game;
  const hasBots = game.seat_kinds.includes("bot");
  /** @param {number} at @param {Partial<Sitter>} changes */
  const edit = (at, changes) => setSeats(seats.map((seat, i) => (i === at ? { ...seat, ...changes } : seat)));
  /** @param {number} at @param {string} colour */
  function recolour(at, colour) {
    const swapped = (/** @type {Sitter} */ seat) => (seat.colour === colour ? seats[at].colour : seat.colour);
    setSeats(seats.map((seat, i) => ({ ...seat, colour: i === at ? colour : swapped(seat) })));
  }
  return html`<fieldset class="seats">
    <legend class="unseen">${say("Players, in order of play")}</legend>
    ${seats.map(({ name, colour, isBot }, i) => html`<div class="seat">
      <span class="colour"><${Token} seat=${i} colour=${colour} />
        ${!fixed_seats && html`<select aria-label=${say("Colour of player {number}", { number: i + 1 })} value=${colour}
          onChange=${(/** @type {{target: HTMLSelectElement}} */ { target }) => recolour(i, target.value)}>
          ${colours.map((each) => html`<option value=${each}>${colour_names[each]}</option>`)}
        </select>`}
      </span>
      <input class="grow" aria-label=${say("Name of player {number}", { number: i + 1 })} placeholder=${colour_names[colour]} value=${name}
        maxlength=${game.longest_name} autocomplete="off" enterkeyhint="next" onKeyDown=${onward}
        onInput=${(/** @type {{target: HTMLInputElement}} */ { target }) => edit(i, { name: target.value })} />
      ${fixed_seats && name && html`<small>${colour_names[colour]}</small>`}
      ${hasBots && html`<button aria-label=${say("Bot plays player {number}", { number: i + 1 })} aria-pressed=${isBot}
        onClick=${() => edit(i, { isBot: !isBot })}>${say("Bot")}</button>`}
      ${seats.length > players.min && html`<button class="quiet" aria-label=${say("Remove player {number}", { number: i + 1 })}
        onClick=${() => setSeats(seats.filter((_, n) => n !== i))}>✕</button>`}
    </div>`)}
    ${seats.length < players.max &&
    html`<button class="quiet add" onClick=${() => setSeats([...seats, { name: "", colour: "", isBot: false }])}>${say("Add a player")}</button>`}
  </fieldset>`;
}
