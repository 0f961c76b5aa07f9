// @ts-check
// Who plays each seat and under what name, and the rules that can change between turns.

/** @import { Listing, PageProps, Plain, Plays, Seat, View } from "../types.js" */
import { html, useState } from "../../vendor/preact.js";
import { Token } from "../parts.js";
import { act, useCatalogue } from "../table.js";
import { actAndReturn } from "./end.js";
import { RuleRow, botsNeed, isAsked } from "./settings.js";

/** @type {Record<Plays, string>} */
const PLAYS = { person: "Person", bot: "Bot", nobody: "Gone home" };

/** @param {PageProps} props */
export default function Seats({ view }) {
  const game = useCatalogue().find(({ id }) => id === view.game);
  if (view.result) return html`<p class="card">This game is over. <a href="#new">Start another</a>, or undo its last step.</p>`;
  if (!game) return null;
  const needed = botsNeed(game, view.options);
  return html`
    <p class="dim">Each change is one step, which Undo takes back.${needed && ` ${needed} Shambler will ask for the board once.`}</p>
    <ul class="cards plain">
      ${view.seats.map((seat) => html`<${SeatCard} key="${seat.id} ${seat.name}" view=${view} game=${game} seat=${seat} />`)}
      ${game.takes_latecomers && view.players.length < game.players.max && html`<${Latecomer} game=${game} />`}
    </ul>
    <${Rules} key=${JSON.stringify(view.options)} view=${view} game=${game} />`;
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
    <${NameForm} label="Name of ${name}" start=${name} game=${game} verb="Rename" onName=${(/** @type {string} */ rename) => act("/api/seats", { name, rename })}>
      <${Token} seat=${view.players.findIndex((player) => player.name === name)} colour=${colour} />
    <//>
    <div class="segments" role="group" aria-label="Who plays ${name}">
      ${game.seat_kinds.map((kind) => html`
        <button aria-pressed=${kind === plays} onClick=${() => kind !== plays && actAndReturn("/api/seats", { name, plays: kind })}>${PLAYS[kind]}</button>`)}
    </div>
  </li>`;
}

/** @param {{game: Listing}} props */
function Latecomer({ game }) {
  return html`<li class="card stack">
    <h3>Somebody has just arrived</h3>
    <${NameForm} label="Their name" game=${game} verb="Join" onName=${(/** @type {string} */ name) => actAndReturn("/api/seats", { name, join: true })} />
  </li>`;
}

/** Changes are gathered, and go as one step. @param {{view: View, game: Listing}} props */
function Rules({ view, game }) {
  const [changes, setChanges] = useState(/** @type {Record<string, Plain>} */ ({}));
  const options = { ...view.options, ...changes };
  const settings = game.settings.filter((setting) => setting.changeable && isAsked(setting, options));
  const isChanged = Object.entries(changes).some(([id, value]) => view.options[id] !== value);
  return settings.length > 0 && html`<section class="card stack">
    <h2>Rules</h2>
    <div>${settings.map((setting) => html`<${RuleRow} key=${setting.id} setting=${setting} value=${options[setting.id]}
      onChange=${(/** @type {Plain} */ value) => setChanges({ ...changes, [setting.id]: value })} />`)}</div>
    ${!view.between_turns && html`<p class="measured">Rules change between turns. Save as the next player's turn begins.</p>`}
    <button class="primary" disabled=${!isChanged || !view.between_turns} onClick=${() => actAndReturn("/api/options", { options: changes })}>Save the rules</button>
  </section>`;
}
