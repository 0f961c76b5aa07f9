// Zombie Plague: the house, the figures and their facing, and where they can go and shoot.

import { act } from "../dashboard/table.js";
import { useMemo } from "../vendor/preact.js";
import { CELL, Car, Ground, STRIDES, Walls, area, box, centre, isUpright, marked, sizeOf } from "./house-plan.js";
import { Arrows, SHAPES, Stage, html, stylesheet } from "./kit.js";

await stylesheet("/static/boards/house.css");

const HALF = CELL / 2;
const ANGLES = { north: 0, east: 90, south: 180, west: 270 };
const isSquare = (place) => /^[A-Z]\d+$/.test(place ?? "");
const Halo = () => html`<rect class="halo" x=${1 - HALF} y=${1 - HALF} width=${CELL - 2} height=${CELL - 2} rx="3" />`;

/** Everybody on the board. `subject` names a figure's fixes, and `path` is its place in `board`. */
function figuresOf({ humans, zombies }) {
  return [
    ...Object.entries(humans).filter(([, human]) => human.fate === "playing")
      .map(([name, human]) => ({ ...human, subject: name, path: ["humans", name], mark: [...name][0] })),
    ...Object.entries(zombies).filter(([, zombie]) => zombie.square)
      .map(([number, zombie]) => ({ ...zombie, subject: `Zombie ${number}`, path: ["zombies", number], mark: number })),
  ];
}

export default function Board({ view, play }) {
  const { board } = view;
  const { house } = board;
  const [width, height] = sizeOf(house);
  const [ground, walls] = useMemo(() => [html`<${Ground} house=${house} />`, html`<${Walls} house=${house} />`], [view.saved_id]);
  const figures = figuresOf(board);
  const last = play.picked.at(-1);
  const held = play.correcting && figures.find((figure) => figure.subject === last);
  const pivot = held ? held.square : isSquare(last) && !play.correcting && last;

  function at(place) {
    const figure = figures.find(({ subject }) => subject === place);
    if (figure) return centre(figure.square);
    if (Object.hasOwn(STRIDES, place)) return pivot && beside(pivot, place);
    return place.split("/").every(isSquare) && centre(place);
  }

  const correct = (part, value) => act("/api/correct", { board: { [held.path[0]]: { [held.path[1]]: { [part]: value } } } });
  const taken = new Set(figures.map((figure) => figure.square));
  const free = marked(house, ".").filter((square) => !taken.has(square));
  const indoors = Object.values(house.rooms).flat();
  const reach = Object.keys(board.reach).map((pose) => pose.split(" ")[0]);
  const zooms = { House: box(indoors, CELL), ...(reach.length > 0 && { "In reach": box(reach, CELL) }) };
  const focus = held ? [held.square, ...Object.keys(STRIDES)] : play.focus;
  return html`<${Stage} width=${width} height=${height} label=${house.name} play=${{ ...play, focus }} at=${at} roomy=${1.25}
    zooms=${zooms}>
    <g class="plague">
      ${ground}
      <${Car} board=${board} play=${play} />
      ${Object.entries(board.humans).map(([name, { covers }]) => html`
        <path class="covers ${name === view.turn ? "now" : ""}" d=${area(covers)} />`)}
      ${held
        ? free.map((square) => html`<${Spot} square=${square} label="Move ${held.subject} to ${square}" onTap=${() => correct("square", square)} />`)
        : free.map((square) => html`<${Square} square=${square} board=${board} play=${play} />`)}
      ${Object.entries(board.searched).map(([square, by]) => html`<${Search} square=${square} by=${by} play=${play} />`)}
      ${walls}
      <${Arrows} play=${{ arrows: play.arrows.map((arrow) => ({ ...arrow, label: "" })) }} at=${at} size=${7} gap=${HALF * 0.8} />
      ${figures.map((figure) => html`<${Figure} key=${figure.subject} figure=${figure} view=${view} play=${play} />`)}
      ${Object.keys(house.openings).map((edge) => html`<${Opening} edge=${edge} board=${board} play=${play} />`)}
      ${pivot && Object.keys(STRIDES).filter((facing) => (held ? facing !== held.facing : play.place(facing).lit)).map((facing) => html`
        <${Facing} square=${pivot} facing=${facing} cost=${held ? "" : board.reach[`${pivot} ${facing}`]}
          tap=${held ? tapping(`Face ${facing}`, () => correct("facing", facing)) : play.target(facing, `Face ${facing}`)} />`)}
    </g>
  <//>`;
}

function beside(square, facing, far = CELL * 1.05) {
  return centre(square).map((middle, axis) => middle + STRIDES[facing][axis] * far);
}

const tapping = (label, onTap) => ({
  class: "place", role: "button", tabindex: 0, "aria-label": label, onClick: onTap,
  onKeyDown: (event) => event.key === "Enter" && onTap(),
});

function Spot({ square, label, onTap }) {
  return html`<g ...${tapping(label, onTap)} tabindex="-1" transform="translate(${centre(square)})"><${Halo} /></g>`;
}

/** A free square is drawn only while it is in play, with the least AP that it costs. */
function Square({ square, board, play }) {
  const { lit, picked, marked: isMarked, count } = play.place(square);
  if (!(lit || picked || isMarked || count)) return null;
  const cost = Math.min(...Object.keys(STRIDES).map((facing) => board.reach[`${square} ${facing}`] ?? Infinity));
  const hasCost = Number.isFinite(cost);
  return html`<g ...${play.target(square, hasCost ? `${square}, ${cost} AP` : square, "square")} transform="translate(${centre(square)})">
    <${Halo} />
    ${count > 0 ? html`<circle class="placed" r="6" />` : hasCost && html`<text>${cost}</text>`}
  </g>`;
}

function Search({ square, by, play }) {
  const names = Object.keys(by).filter((name) => by[name]);
  const label = `Search square ${square}, ${names.length ? `searched by ${names.join(", ")}` : "not searched"}`;
  return html`<g ...${play.target(square, label, names.length ? "search done" : "search")} transform="translate(${centre(square)})">
    <rect class="tile" x="-8" y="-8" width="16" height="16" rx="2" />
    <path d=${names.length ? "M-4-2l3 3 5-6" : "M-4.5-4.5l9 9m0-9l-9 9"} />
    ${names.map((name, n) => html`<circle cx=${(n - (names.length - 1) / 2) * 4} cy="5" r="1.7" fill=${play.colourOf(name)} />`)}
    <${Halo} />
  </g>`;
}

function Opening({ edge, board, play }) {
  const isUp = board.barricades[edge];
  const state = board.besieged.includes(edge) ? "about to break" : isUp ? "barricaded" : "open";
  const classes = ["opening", state === "about to break" && "besieged", play.correcting && "fixable"].filter(Boolean).join(" ");
  return html`<g ...${play.target(edge, `The ${board.house.openings[edge]} ${edge}, ${state}`, classes)}
    transform="translate(${centre(edge)}) rotate(${isUpright(edge) ? 90 : 0})">
    ${isUp && html`<path class="planks" d="M-10-3.5h20v7h-20zM-6-3.5l4 7M2-3.5l4 7" />`}
    <rect class="halo" x="-9" y="-4.5" width="18" height="9" rx="3" />
  </g>`;
}

function Figure({ figure, view, play }) {
  const { subject, square, facing, kind, mark, wields, player } = figure;
  const about = kind ? (kind === "ordinary" ? "" : `, ${kind}`) : `, ${view.board.cards[wields].name}`;
  const label = `${subject} on ${square}, facing ${facing}${about}${player ? `, played by ${player}` : ""}`;
  return html`<g ...${play.target(play.correcting ? subject : square, label, kind ? `walker ${kind}` : "human")}
    transform="translate(${centre(square)})" style=${{ "--paint": kind ? player && play.colourOf(player) : play.colourOf(subject) }}>
    <${Halo} />
    <path class="nose" d="M0-13l6 8h-12z" transform="rotate(${ANGLES[facing]})" />
    <path class="base" d=${SHAPES[kind ? 0 : play.seatOf(subject)]} transform="scale(.68)" />
    <text>${mark}</text>
  </g>`;
}

/** In a correction the arrows sit close, and leave the next square free to tap. */
function Facing({ square, facing, cost, tap }) {
  const isClose = cost === "";
  return html`<g ...${tap} transform="translate(${beside(square, facing, isClose ? HALF * 1.1 : undefined)}) scale(${isClose ? 0.5 : 1})">
    <circle class="facing-ground" r="11" />
    <path class="facing" d="M0-10L9.5 1H5.5V8H-5.5V1H-9.5z" transform="rotate(${ANGLES[facing]})" />
    <text class="cost">${cost}</text>
  </g>`;
}

function weaponOf({ weapon, wields, loads }, cards) {
  const state = wields !== weapon ? " (empty)" : weapon === "double-barrel" ? ` (${loads} of 2)` : "";
  return cards[weapon].name + state;
}

export function facts({ board, turn, phase }) {
  const humans = Object.entries(board.humans).map(([name, human]) => {
    const ap = phase === "humans" && name === turn ? `${board.ap} AP, ` : "";
    return [name, human.fate === "playing" ? ap + weaponOf(human, board.cards) : human.fate === "waiting" ? "" : human.fate];
  });
  const zombies = Object.values(board.zombies).filter((zombie) => zombie.square);
  const bonus = zombies.filter((zombie) => zombie.kind !== "ordinary").length;
  const count = `${zombies.length - bonus} (limit ${board.zombie_limit})${bonus ? ` + ${bonus} bonus` : ""}`;
  return Object.fromEntries([...humans, ["Zombies", count]]);
}

export function Aside({ view: { board } }) {
  const { search, barricade, kill } = board.to_win;
  const jobs = [["Search", search], ["Barricade", barricade], ["Clear the house", kill.map((n) => `zombie ${n}`)]];
  const cards = Object.values(board.deck).reduce((sum, left) => sum + left, 0);
  return html`<div class="plague-aside stack">
    ${board.stench && html`<p class="warning">Stench of Fear: the zombies have 4 AP on their next turn.</p>`}
    ${board.besieged.map((edge) => html`<p class="warning">Four zombies are at ${edge}. It falls on their next turn.</p>`)}
    <div>
      <h3>Left to win</h3>
      <dl>${jobs.map(([job, left]) => html`<dt>${job}</dt><dd class=${left.length ? "" : "done"}>${left.join(", ") || "✓ done"}</dd>`)}</dl>
    </div>
    <div>
      <h3>In hand <small>(${cards} left in the deck)</small></h3>
      <dl>${Object.entries(board.humans).filter(([, { fate }]) => fate !== "turned" && fate !== "escaped").map(([name, human]) => html`
        <dt>${name}</dt>
        <dd>
          ${[weaponOf(human, board.cards), ...Object.entries(human.items).flatMap(([item, n]) => Array(n).fill(board.cards[item].name))].join(", ")}
          <small>${board.cards[human.wields].effect}.${human.car_ap > 0 && ` ${human.car_ap} of 4 AP spent at the car.`}</small>
        </dd>`)}</dl>
    </div>
    <p class="dim"><small>North is up. Numbers on squares are AP, and red squares are in a weapon's reach. In Correct, tap a figure and then its real square.</small></p>
  </div>`;
}
