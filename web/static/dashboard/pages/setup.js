// @ts-check
// A new game, on one screen: which, who, how hard and how long. Every field may be left as it is.

/** @import { Alternative, Catalogue, GameMode, Listing, OwnerFile, PageProps, Plain, Preset, Row, Setting, Sitter, View } from "../types.js" */
import { post } from "../../api.js";
import { html, useState } from "../../vendor/preact.js";
import { say, translated } from "../../words.js";
import { keep, recall } from "../kept.js";
import { attempt, useFetched } from "../table.js";
import { Choices, RuleRow, isAsked } from "./settings.js";
import { Sitters, seated } from "./sitters.js";

/** What has been filled in. `options` has what was chosen for `game`, with those of its mode.
 * @typedef {{game: string | null, options: Record<string, Plain>, seats: Sitter[], teach: boolean}} Form */

/** Those at the table now, or else those whom this phone last started a game for. @param {View} view @returns {Sitter[]} */
function lastSeats({ players, seats }) {
  const stayed = seats.filter(({ name, plays }) => plays !== "nobody" && players.some((player) => player.name === name));
  const sitters = stayed.map(({ name, colour, plays }) => ({ name: name === translated(colour) ? "" : name, colour, isBot: plays === "bot" }));
  return sitters.length ? sitters : recall("localStorage", "seats", []);
}

/** Another page may lead here with `?game=ID&option=value`. Otherwise it is as it was before a reload. @param {View} view @returns {Form} */
function firstForm(view) {
  const form = { game: view.game, options: {}, seats: lastSeats(view), teach: false, ...recall("sessionStorage", "new game", {}) };
  const { game, ...options } = Object.fromEntries(new URLSearchParams(location.search));
  if (!game) return form;
  history.replaceState(null, "", location.pathname + location.hash);
  keep("sessionStorage", "new game", { ...form, game, options });
  return { ...form, game, options };
}

/** @param {PageProps} props */
export default function Setup({ view }) {
  const catalogue = /** @type {Catalogue | null} */ (useFetched("/api/catalogue"));
  const [form, setForm] = useState(() => firstForm(view));
  if (!catalogue) return null;
  /** @param {Partial<Form>} changes */
  function fill(changes) {
    keep("sessionStorage", "new game", { ...form, ...changes });
    setForm({ ...form, ...changes });
  }
  const { games, rows } = catalogue;
  const game = games.find(({ id }) => id === form.game) ?? games[0];
  const modes = rows.flatMap((each) => each.modes).filter((each) => each.game === game.id);
  const mode = modes.findLast((each) => isAsked({ needs: each.options }, form.options)) ?? modes[0];
  const row = /** @type {Row} */ (rows.find((each) => each.modes.includes(mode)));
  const choose = (/** @type {GameMode} */ { game: id, options }) => fill({ game: id, options });
  return html`<div class="stack setup">
    ${view.status.check_offered && html`<p class="advice"><a href="/diagnostics">${say("A new box? Check its parts.")}</a></p>`}
    <${Choices} legend=${say("Game")} class="games" choices=${rows} chosen=${row} onChoose=${(/** @type {Row} */ each) => choose(each.modes[0])} />
    ${row.modes.length > 1 && html`<${Choices} legend=${say("Way to play")} choices=${row.modes} chosen=${mode} onChoose=${choose} />`}
    <${Rest} game=${game} settings=${leftToAsk(game, mode, modes)} form=${{ ...form, game: game.id }} fill=${fill} />
  </div>`;
}

/** Without what the mode has settled, and without the values that belong to the game's other rows.
 * @param {Listing} game @param {GameMode} mode @param {GameMode[]} modes @returns {Setting[]} */
function leftToAsk({ settings }, mode, modes) {
  return settings.flatMap((setting) => {
    const choices = setting.choices.filter(({ value }) => !modes.some(({ options }) => options[setting.id] === value));
    return setting.id in mode.options || choices.length === 1 ? [] : [{ ...setting, choices }];
  });
}

/** @param {{game: Listing, settings: Setting[], form: Form, fill: (changes: Partial<Form>) => void}} props */
function Rest({ game, settings, form, fill }) {
  const [isStarting, setStarting] = useState(false);
  const seats = seated(game, form.seats);
  const usual = Object.fromEntries(game.settings.map((setting) => [setting.id, setting.default]));
  const chosen = { ...usual, ...form.options };
  const locked = seats.some(({ isBot }) => isBot) ? game.bots_need : {};
  const options = { ...chosen, ...locked };
  const set = (/** @type {Record<string, Plain>} */ changes) => fill({ game: game.id, options: { ...form.options, ...changes } });
  const offered = settings.filter((setting) => isAsked(setting, options) && !(setting.id in locked));
  const folded = offered.filter(({ main }) => !main);

  // A preset stands for all of the house rules, so any other one that is on unticks it.
  const presets = game.presets.filter((preset) => isAsked(preset, options));
  const ruled = [...folded.filter(({ house }) => house).map(({ id }) => id), ...presets.flatMap((each) => Object.keys(each.options))];
  const optionsOf = (/** @type {Preset} */ each) => ({ ...Object.fromEntries(ruled.map((id) => [id, usual[id]])), ...each.options });
  const preset = presets.find((each) => isAsked({ needs: optionsOf(each) }, chosen));
  const changed = folded.filter(({ id }) => options[id] !== (preset?.options[id] ?? usual[id])).length;

  async function start() {
    setStarting(true);
    const players = seats.map(({ name, colour }) => name.trim() || game.colour_names[colour]);
    const bots = players.filter((_, i) => seats[i].isBot);
    const asked = game.settings.filter((setting) => isAsked(setting, options)).map(({ id }) => [id, options[id]]);
    const body = { game: game.id, players, bots, colours: seats.map(({ colour }) => colour), options: Object.fromEntries(asked) };
    const view = await attempt(() => post("/api/games", form.teach ? { ...body, teach: true } : body));
    setStarting(false);
    if (!view) return;
    keep("localStorage", "seats", seats);
    keep("sessionStorage", "new game", {});
    location.hash = "#table";
  }

  /** @param {Setting} setting */
  function control(setting) {
    const { id, label, help, main, choices } = setting;
    const choice = choices.find(({ value }) => value === options[id]);
    if (!main || !choice) return html`<${RuleRow} key=${id} setting=${setting} value=${options[id]} onChange=${(/** @type {Plain} */ value) => set({ [id]: value })} />`;
    return html`<div key=${id}>
      <${Choices} legend=${label} choices=${choices} chosen=${choice} noteOf=${(/** @type {Alternative} */ { measured }) => measured?.[seats.length]}
        onChoose=${(/** @type {Alternative} */ { value }) => set({ [id]: value })} />
      ${!choice.measured?.[seats.length] && html`<p class="about-choice">${help}</p>`}
    </div>`;
  }
  const advice = game.advice[seats.filter(({ isBot }) => !isBot).length];

  return html`
    <${Sitters} game=${game} seats=${seats} setSeats=${(/** @type {Sitter[]} */ wanted) => fill({ seats: wanted })} />
    ${advice && html`<p class="advice">${advice}</p>`}
    <${Files} game=${game} />
    ${presets.length > 0 && html`<div>
      <${Choices} legend=${say("How hard, and how long")} choices=${presets} chosen=${preset} onChoose=${(/** @type {Preset} */ each) => set(optionsOf(each))} />
      <p class="about-choice"><span class="measured">${preset?.measured[seats.length]}</span> ${preset ? preset.help : say("Your own house rules.")}</p>
    </div>`}
    ${offered.filter(({ main }) => main).map(control)}
    <details>
      <summary>${changed ? say("More options ({number} changed)", { number: changed }) : say("More options")}</summary>
      ${folded.map(control)}
      ${game.links.map(({ label, path }) => html`<p class="share"><a href=${path}>${label}</a></p>`)}
      <p><small>${game.credit}</small></p>
    </details>
    <div class="start">
      <label class="row"><input type="checkbox" checked=${form.teach} onChange=${() => fill({ teach: !form.teach })} />${say("Teach us")}</label>
      <button class="primary" disabled=${isStarting} onClick=${start}>${say("Start the game")}</button>
    </div>`;
}

/** The boards and cards that this game can use, and the owner has yet to enter. @param {{game: Listing}} props */
function Files({ game }) {
  const files = /** @type {{files: OwnerFile[]} | null} */ (useFetched("/api/files"))?.files ?? [];
  const lacking = files.filter(({ name, page, entered }) => game.files.includes(name) && page && !entered);
  return lacking.length > 0 && html`<p class="advice row">${lacking.map(({ label, page, started }) => html`
    <a href=${page}>${started ? say("{file} (started)", { file: label }) : label}</a>`)}</p>`;
}
