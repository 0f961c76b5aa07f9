// @ts-check
// Who plays each seat and under what name, and the rules that can change between turns.

/** @import { Listing, PageProps, Plain, Plays, Seat, View } from "../types.js" */
import { html, useState } from "../../vendor/preact.js";
import { say } from "../../words.js";
import { Token } from "../parts.js";
import { act, useCatalogue } from "../table.js";
import { actAndReturn } from "./end.js";
import { RuleRow, isAsked, rulesInForce } from "./settings.js";

/** @type {Record<Plays, string>} */
const PLAYS = { person: say("Person"), bot: say("Bot"), nobody: say("Gone home") };

/** @param {PageProps} props */
export default function Seats({ view }) {
  const game = useCatalogue().find(({ id }) => id === view.game);
  if (!game) return null;
  if (view.result) return html`<p class="card">${say("This game is over.")}</p><${InForce} view=${view} game=${game} />`;
  const asksForBoard = Object.entries(game.bots_need).some(([id, value]) => view.options[id] !== value);
  return html`
    <p class="dim">${say("Undo takes back any of these.")} ${asksForBoard && say("To seat a bot, Shambler asks once what is on the board.")}</p>
    <ul class="cards plain">
      ${view.seats.map((seat) => html`<${SeatCard} key="${seat.id} ${seat.name}" view=${view} game=${game} seat=${seat} />`)}
      ${game.takes_latecomers && view.players.length < game.players.max && html`<${Latecomer} game=${game} />`}
    </ul>
    <${Rules} key=${JSON.stringify(view.options)} view=${view} game=${game} />
    <${InForce} view=${view} game=${game} />`;
}

/** @param {{view: View, game: Listing}} props */
function InForce({ view, game }) {
  return html`<section class="card stack in-force"><h2>${say("Rules of this game")}</h2>
    <ul class="lines plain">${rulesInForce(game, view.options).map((rule) => html`<li>${rule}</li>`)}</ul>
  </section>`;
}

/** @param {{label: string, start?: string, game: Listing, verb: string, onName: (name: string) => void, children?: unknown}} props */
function NameForm({ label, start = "", game, verb, onName, children }) {
  const [name, setName] = useState(start);
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    onName(name);
  }
  return html`<form class="seat" onSubmit=${submit}>
    ${children}
    <input class="grow" aria-label=${label} placeholder=${label} value=${name} maxlength=${game.longest_name} autocomplete="off"
      onInput=${(/** @type {{target: HTMLInputElement}} */ { target }) => setName(target.value)} />
    <button disabled=${!name.trim() || name.trim() === start}>${verb}</button>
  </form>`;
}

/** @param {{view: View, game: Listing, seat: Seat}} props */
function SeatCard({ view, game, seat: { name, colour, plays } }) {
  return html`<li class="card stack" data-seat=${name}>
    <${NameForm} label=${say("Name of {name}", { name })} start=${name} game=${game} verb=${say("Rename")} onName=${(/** @type {string} */ rename) => act("/api/seats", { name, rename })}>
      <${Token} seat=${view.players.findIndex((player) => player.name === name)} colour=${colour} />
    <//>
    <div class="segments" role="group" aria-label=${say("Who plays {name}", { name })}>
      ${game.seat_kinds.map((kind) => html`
        <button aria-pressed=${kind === plays} onClick=${() => kind !== plays && actAndReturn("/api/seats", { name, plays: kind })}>${PLAYS[kind]}</button>`)}
    </div>
  </li>`;
}

/** @param {{game: Listing}} props */
function Latecomer({ game }) {
  return html`<li class="card stack">
    <h3>${say("Somebody has just arrived")}</h3>
    <${NameForm} label=${say("Their name")} game=${game} verb=${say("Join")} onName=${(/** @type {string} */ name) => actAndReturn("/api/seats", { name, join: true })} />
  </li>`;
}

/** Changes are gathered, and go as one step. @param {{view: View, game: Listing}} props */
function Rules({ view, game }) {
  const [changes, setChanges] = useState(/** @type {Record<string, Plain>} */ ({}));
  const options = { ...view.options, ...changes };
  const settings = game.settings.filter((setting) => setting.changeable && isAsked(setting, options));
  const isChanged = Object.entries(changes).some(([id, value]) => view.options[id] !== value);
  return settings.length > 0 && html`<section class="card stack">
    <h2>${say("Change the rules")}</h2>
    <div>${settings.map((setting) => html`<${RuleRow} key=${setting.id} setting=${setting} value=${options[setting.id]}
      onChange=${(/** @type {Plain} */ value) => setChanges({ ...changes, [setting.id]: value })} />`)}</div>
    ${!view.between_turns && html`<p class="measured">${say("Rules change between turns. Save as the next player's turn begins.")}</p>`}
    <button class="primary" disabled=${!isChanged || !view.between_turns} onClick=${() => actAndReturn("/api/options", { options: changes })}>${say("Save the rules")}</button>
  </section>`;
}
