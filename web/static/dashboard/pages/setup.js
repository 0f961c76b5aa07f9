// @ts-check
// A new game: which, who, and under what rules. Every field may be left as it is.

/** @import { Listing, OwnerFile, PageProps, Plain, Preset, Setting, View } from "../types.js" */
import { post } from "../../api.js";
import { html, useState } from "../../vendor/preact.js";
import { keep, recall } from "../kept.js";
import { Token } from "../parts.js";
import { attempt, useCatalogue, useFetched } from "../table.js";
import { RuleRow, RuleTiles, Tile, isAsked } from "./settings.js";

const MOST_TILES = 4;

/** @typedef {{name: string, colour: string, isBot: boolean}} Sitter */
/** @typedef {{game: Listing, seats: Sitter[], setSeats: (seats: Sitter[]) => void}} Props */

/** Those at the table now, or else those whom this phone last started a game for. @param {View} view @returns {Sitter[]} */
function lastSeats({ players, seats }) {
  const stayed = seats.filter(({ name, plays }) => plays !== "nobody" && players.some((player) => player.name === name));
  const sitters = stayed.map(({ name, colour, plays }) => ({ name: name === colour ? "" : name, colour, isBot: plays === "bot" }));
  return sitters.length ? sitters : recall("localStorage", "seats", []);
}

/** @param {PageProps} props */
export default function Setup({ view }) {
  const games = useCatalogue();
  const [id, setId] = useState(view.game);
  const [seats, setSeats] = useState(() => lastSeats(view));
  if (!games.length) return null;
  const game = games.find((each) => each.id === id) ?? games[0];
  return html`
    <fieldset>
      <legend>Game</legend>
      <div class="tiles wordy">
        ${games.map((each) => html`<${Tile} name="game" isChosen=${each === game} onChoose=${() => setId(each.id)} label=${each.title}>
          ${each.players.min === each.players.max ? each.players.min : `${each.players.min} to ${each.players.max}`} players<//>`)}
      </div>
    </fieldset>
    <${Form} key=${game.id} game=${game} seats=${seated(game, seats)} setSeats=${setSeats} />
    <p><small>${game.credit}</small></p>`;
}

/** The names typed so far, fitted to this game's number of seats and its colours. @param {Listing} game @param {Sitter[]} seats @returns {Sitter[]} */
function seated({ players, colours, fixed_seats, seat_kinds }, seats) {
  const count = Math.max(players.min, Math.min(players.max, seats.length || 2));
  const own = Array.from({ length: count }, (_, i) => (!fixed_seats && colours.includes(seats[i]?.colour) ? seats[i].colour : null));
  const free = colours.filter((colour) => !own.includes(colour));
  return own.map((colour, i) => ({
    name: seats[i]?.name ?? "",
    colour: colour ?? free.shift() ?? "",
    isBot: seat_kinds.includes("bot") && Boolean(seats[i]?.isBot),
  }));
}

/** @param {Props} props */
function Form({ game, seats, setSeats }) {
  const usual = Object.fromEntries(game.settings.map((setting) => [setting.id, setting.default]));
  const [chosen, setChosen] = useState(usual);
  const [isStarting, setStarting] = useState(false);
  const locked = seats.some(({ isBot }) => isBot) ? game.bots_need : {};
  const options = { ...chosen, ...locked };
  const set = (/** @type {Record<string, Plain>} */ changes) => setChosen({ ...chosen, ...changes });
  const presets = game.presets.filter((preset) => isAsked(preset, options));
  const presetKeys = game.presets.flatMap((preset) => Object.keys(preset.options));
  const optionsOf = (/** @type {Preset} */ preset) => ({ ...Object.fromEntries(presetKeys.map((key) => [key, usual[key]])), ...preset.options });
  const offered = game.settings.filter((setting) => isAsked(setting, options));
  const house = offered.filter(({ id, main }) => !main && !(id in locked));
  const changed = house.filter(({ id }) => options[id] !== usual[id]).length;

  /** @param {Event} event */
  async function start(event) {
    event.preventDefault();
    setStarting(true);
    const players = seats.map(({ name, colour }) => name.trim() || colour);
    const bots = players.filter((_, i) => seats[i].isBot);
    const view = await attempt(() => post("/api/games", { game: game.id, players, bots, colours: seats.map(({ colour }) => colour), options }));
    setStarting(false);
    if (!view) return;
    keep("localStorage", "seats", seats);
    location.hash = "#table";
  }

  /** @param {Setting} setting */
  function control(setting) {
    const { id, main, choices } = setting;
    const Control = main && choices.length && choices.length <= MOST_TILES ? RuleTiles : RuleRow;
    return html`<${Control} key=${id} setting=${setting} value=${options[id]} players=${seats.length} isLocked=${id in locked}
      onChange=${(/** @type {Plain} */ value) => set({ [id]: value })} />`;
  }

  return html`<form class="stack setup" onSubmit=${start}>
    <${Seats} game=${game} seats=${seats} setSeats=${setSeats} />
    <${Advice} game=${game} people=${seats.filter(({ isBot }) => !isBot).length} />
    ${offered.filter(({ main }) => main).map(control)}
    ${presets.length > 0 && html`<fieldset>
      <legend>Preset</legend>
      <div class="tiles wordy">${presets.map((preset) => html`
        <${Tile} name="preset" label=${preset.label} measured=${preset.measured[seats.length]} onChoose=${() => set(optionsOf(preset))}
          isChosen=${Object.entries(optionsOf(preset)).every(([key, value]) => chosen[key] === value)}>${preset.help}<//>`)}
      </div>
    </fieldset>`}
    ${house.length > 0 && html`<details><summary>House rules ${changed > 0 && html`<small>(${changed} changed)</small>`}</summary>${house.map(control)}</details>`}
    <div class="start"><button class="primary" disabled=${isStarting}>Start the game</button></div>
  </form>`;
}

/** What can be played with the boards and cards that the owner has entered. @param {{game: Listing, people: number}} props */
function Advice({ game, people }) {
  const files = /** @type {{files: OwnerFile[]} | null} */ (useFetched("/api/files"))?.files.filter(({ name }) => game.files.includes(name)) ?? [];
  const advice = game.advice[people];
  return (advice || files.length > 0) && html`<div class="card stack advice">
    ${advice && html`<p>${advice}</p>`}
    ${files.map(({ label, page, entered, started }) => html`<p class="row">
      <a class="grow" href=${page || "#saved"}>${label}</a>
      <small>${entered ? "Entered, and used in new games" : started ? "Started, not finished" : "Not entered"}</small>
    </p>`)}
    ${game.links.map(({ label, path }) => html`<a href=${path}>${label}</a>`)}
  </div>`;
}

/** @param {Props} props */
function Seats({ game, seats, setSeats }) {
  const { players, colours, fixed_seats } = game;
  const hasBots = game.seat_kinds.includes("bot");
  /** @param {number} at @param {Partial<Sitter>} changes */
  const edit = (at, changes) => setSeats(seats.map((seat, i) => (i === at ? { ...seat, ...changes } : seat)));
  /** @param {number} at @param {string} colour */
  function recolour(at, colour) {
    const swapped = (/** @type {Sitter} */ seat) => (seat.colour === colour ? seats[at].colour : seat.colour);
    setSeats(seats.map((seat, i) => ({ ...seat, colour: i === at ? colour : swapped(seat) })));
  }
  const add = (/** @type {boolean} */ isBot) => () => setSeats([...seats, { name: "", colour: "", isBot }]);
  return html`<fieldset class="seats">
    <legend>Players, in order of play</legend>
    ${seats.map(({ name, colour, isBot }, i) => html`<div class="seat">
      <span class="colour"><${Token} seat=${i} colour=${colour} />
        ${!fixed_seats && html`<select aria-label="Colour of player ${i + 1}" value=${colour}
          onChange=${(/** @type {{target: HTMLSelectElement}} */ { target }) => recolour(i, target.value)}>
          ${colours.map((each) => html`<option value=${each}>${each}</option>`)}
        </select>`}
      </span>
      <input class="grow" aria-label="Name of player ${i + 1}" placeholder=${colour} value=${name} maxlength=${game.longest_name}
        autocomplete="off" onInput=${(/** @type {{target: HTMLInputElement}} */ { target }) => edit(i, { name: target.value })} />
      ${fixed_seats && name && html`<small>${colour}</small>`}
      ${hasBots && html`<button type="button" aria-label="Bot plays player ${i + 1}" aria-pressed=${isBot} onClick=${() => edit(i, { isBot: !isBot })}>Bot</button>`}
      ${seats.length > players.min &&
      html`<button type="button" class="quiet" aria-label="Remove player ${i + 1}" onClick=${() => setSeats(seats.filter((_, n) => n !== i))}>✕</button>`}
    </div>`)}
    ${seats.length < players.max && html`<div class="segments">
      <button type="button" onClick=${add(false)}>Add a player</button>
      ${hasBots && html`<button type="button" onClick=${add(true)}>Add a bot</button>`}
    </div>`}
  </fieldset>`;
}
