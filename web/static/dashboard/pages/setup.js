// A new game: which, who, and under what rules. Every field may be left as it is.

import { post } from "../../api.js";
import { html, useState } from "../../vendor/preact.js";
import { Setter, Token } from "../parts.js";
import { attempt, show, useFetched } from "../table.js";

export default function Setup({ view }) {
  const games = useFetched("/api/catalogue")?.games;
  const [id, setId] = useState(view.game);
  const [seats, setSeats] = useState(() => view.players.map(({ name, colour }) => ({ name: name === colour ? "" : name, colour })));
  if (!games?.length) return null;
  const game = games.find((each) => each.id === id) ?? games[0];
  return html`
    <fieldset>
      <legend>Game</legend>
      <div class="tiles wordy">
        ${games.map((each) => html`<${Tile} name="game" chosen=${each === game} onChoose=${() => setId(each.id)} label=${each.title}>
          ${each.players.min === each.players.max ? each.players.min : `${each.players.min} to ${each.players.max}`} players<//>`)}
      </div>
    </fieldset>
    <${Form} key=${game.id} game=${game} seats=${seated(game, seats)} setSeats=${setSeats} />
    <p><small>${game.credit}</small></p>`;
}

/** The names typed so far, fitted to this game's number of seats and its colours. */
function seated({ players, colours, fixed_seats }, seats) {
  const count = Math.max(players.min, Math.min(players.max, seats.length || 2));
  const own = Array.from({ length: count }, (_, i) => (!fixed_seats && colours.includes(seats[i]?.colour) ? seats[i].colour : null));
  const free = colours.filter((colour) => !own.includes(colour));
  return own.map((colour, i) => ({ name: seats[i]?.name ?? "", colour: colour ?? free.shift() }));
}

function Tile({ name, label, chosen, onChoose, children }) {
  return html`<label class="tile ${chosen ? "chosen" : ""}">
    <input type="radio" name=${name} checked=${chosen} onChange=${onChoose} />
    <span><b>${label}</b><small>${children}</small></span>
  </label>`;
}

function Form({ game, seats, setSeats }) {
  const usual = Object.fromEntries(game.settings.map((setting) => [setting.id, setting.default]));
  const [options, setOptions] = useState(usual);
  const [starting, setStarting] = useState(false);
  const set = (changes) => setOptions({ ...options, ...changes });
  const presetKeys = game.presets.flatMap((preset) => Object.keys(preset.options));
  const optionsOf = (preset) => Object.fromEntries(presetKeys.map((key) => [key, key in preset.options ? preset.options[key] : usual[key]]));
  const offered = game.settings.filter(({ needs }) => Object.entries(needs).every(([id, value]) => options[id] === value));
  const house = offered.filter((setting) => !setting.main);
  const changed = house.filter(({ id }) => options[id] !== usual[id]).length;

  async function start(event) {
    event.preventDefault();
    setStarting(true);
    const players = seats.map(({ name, colour }) => name.trim() || colour);
    const view = await attempt(() => post("/api/games", { game: game.id, players, colours: seats.map((seat) => seat.colour), options }));
    setStarting(false);
    if (!view) return;
    show(view);
    location.hash = "#table";
  }

  const rule = (setting) => html`<div key=${setting.id} class="share rule">
    <span class="grow"><b>${setting.label}</b><small>${setting.help}</small></span>
    <${Setter} ...${setting} value=${options[setting.id]} onChange=${(value) => set({ [setting.id]: value })} />
  </div>`;
  const tiles = ({ id, label, help, choices }) => html`<fieldset key=${id}>
    <legend>${label}</legend>
    <div class="tiles">${choices.map((choice) => html`
      <${Tile} name=${id} label=${choice.label} chosen=${options[id] === choice.value} onChoose=${() => set({ [id]: choice.value })} />`)}
    </div>
    <small>${help}</small>
  </fieldset>`;

  return html`<form class="stack setup" onSubmit=${start}>
    <${Seats} game=${game} seats=${seats} setSeats=${setSeats} />
    ${offered.filter((setting) => setting.main).map((setting) => (setting.choices.length && setting.choices.length <= 4 ? tiles : rule)(setting))}
    ${game.presets.length > 0 && html`<fieldset>
      <legend>Preset</legend>
      <div class="tiles wordy">${game.presets.map((preset) => html`
        <${Tile} name="preset" label=${preset.label} onChoose=${() => set(optionsOf(preset))}
          chosen=${Object.entries(optionsOf(preset)).every(([key, value]) => options[key] === value)}>
          ${preset.help}${preset.measured[seats.length] && html`<span class="measured">${preset.measured[seats.length]}</span>`}
        <//>`)}
      </div>
    </fieldset>`}
    ${house.length > 0 && html`<details><summary>House rules ${changed > 0 && html`<small>(${changed} changed)</small>`}</summary>${house.map(rule)}</details>`}
    ${game.files.length > 0 && html`<p><small>This game can use your own box's board or cards. <a href="#saved">Enter them once</a>.</small></p>`}
    <div class="start"><button class="primary" disabled=${starting}>Start the game</button></div>
  </form>`;
}

function Seats({ game, seats, setSeats }) {
  const { players, colours, fixed_seats } = game;
  const rename = (at, name) => setSeats(seats.map((seat, i) => (i === at ? { ...seat, name } : seat)));
  function recolour(at, colour) {
    const swapped = (seat) => (seat.colour === colour ? seats[at].colour : seat.colour);
    setSeats(seats.map((seat, i) => ({ ...seat, colour: i === at ? colour : swapped(seat) })));
  }
  return html`<fieldset class="seats">
    <legend>Players, in order of play</legend>
    ${seats.map(({ name, colour }, i) => html`<div class="seat">
      <${Token} seat=${i} colour=${colour} />
      <input class="grow" aria-label="Name of player ${i + 1}" placeholder=${colour} value=${name} maxlength=${game.longest_name}
        autocomplete="off" onInput=${(event) => rename(i, event.target.value)} />
      ${fixed_seats ? html`<span class="dim">${colour}</span>` : html`
        <select aria-label="Colour of player ${i + 1}" value=${colour} onChange=${(event) => recolour(i, event.target.value)}>
          ${colours.map((each) => html`<option value=${each}>${each}</option>`)}
        </select>`}
      ${seats.length > players.min &&
      html`<button type="button" class="quiet" aria-label="Remove player ${i + 1}" onClick=${() => setSeats(seats.filter((_, n) => n !== i))}>✕</button>`}
    </div>`)}
    ${seats.length < players.max && html`<button type="button" onClick=${() => setSeats([...seats, { name: "" }])}>Add a player</button>`}
  </fieldset>`;
}
