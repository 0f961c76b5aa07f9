// @ts-check
// Zombie Plague: the house, the figures and their facing, and where they can go and shoot.

/** @import { DrawingProps, Play, View } from "../dashboard/types.js" */
/** @import { Figure, PlagueBoard } from "./house-types.js" */
import { useMemo } from "../vendor/preact.js";
import { listed, say, sayCount, translated } from "../words.js";
import { CELL, Car, Ground, HALF, MARGIN, Names, Rulers, STRIDES, Walls, area, box, centre, isUpright, marked, sizeOf } from "./house-plan.js";
import { SHAPES, Stage, html, stylesheet } from "./kit.js";

await stylesheet("/static/boards/house.css");

/** Pixels to a unit at which a square is about as wide as a finger. */
const ROOMY = 1.15;
/** @type {Record<string, number>} */
const ANGLES = { north: 0, east: 90, south: 180, west: 270 };
const FACINGS = Object.keys(ANGLES);
const isSquare = (/** @type {string} */ place) => /^[A-Z]\d+$/.test(place);
const squareOf = (/** @type {string} */ pose) => pose.split(" ")[0];
const boardOf = (/** @type {View} */ view) => /** @type {PlagueBoard} */ (view.board);
const Halo = () => html`<rect class="halo" x=${1 - HALF} y=${1 - HALF} width=${CELL - 2} height=${CELL - 2} rx="3" />`;

/** @type {Record<string, string>} */
const KINDS = { bonus: say("a bonus zombie"), surprise: say("a bonus zombie"), turned: say("once a human") };
/** @type {Record<string, string>} */
const FATES = { "in the car": say("In the car"), escaped: say("Escaped"), turned: say("Turned"), left: say("Gone home") };

/** A zombie's number that is free has no square, until a correction gives it one.
 * @param {PlagueBoard} board @param {Play} play @returns {Figure[]} */
function figuresOf({ humans, zombies, cards, screens_only: screensOnly }, play) {
  return [
    ...Object.entries(humans).filter(([, { fate }]) => fate === "playing").map(([name, { place, square, facing, wields }]) => ({
      name, place, square, facing, path: ["humans", name], mark: [...name][0], notes: [cards[wields].name],
      classes: "human", shape: SHAPES[play.seatOf(name)], paint: play.colourOf(name),
    })),
    ...Object.entries(zombies).map(([number, { square, facing, kind, player }]) => {
      const isFar = screensOnly.includes(Number(number));
      const notes = [KINDS[kind], player && say("played by {name}", { name: player }), isFar && say("not on the board yet")];
      return {
        name: say("Zombie {number}", { number }), place: `Zombie ${number}`, square, facing, path: ["zombies", number], mark: number,
        notes: notes.filter(Boolean).map(String),
        classes: `zombie ${kind}${isFar ? " screens-only" : ""}`, shape: SHAPES[0], paint: player ? play.colourOf(player) : "var(--toxic)",
      };
    }),
  ];
}

/** The pose that the human who is choosing would end in: by what is picked, or lit on the OLED, or else as suggested.
 * @param {View} view @param {Play} play */
function destination(view, play) {
  const { reach, done_from: doneFrom } = boardOf(view);
  const { prompt } = view;
  if (prompt?.kind !== "choice" || play.correcting || play.replay) return undefined;
  const [first] = play.picked;
  const options = prompt.options.filter(({ id, places }) => (first ? places?.[0] === first : id === (play.followed || prompt.default)));
  const poses = options.map(({ id, at }) => at || (doneFrom[id] ?? id));
  return poses.filter((pose) => Object.hasOwn(reach, pose)).sort((a, b) => reach[a] - reach[b])[0];
}

/** The squares on the way to a pose. @param {PlagueBoard} board @param {string} pose */
function routeTo(board, pose) {
  const poses = [pose];
  while (board.came_from[poses[0]]) poses.unshift(board.came_from[poses[0]]);
  return [...new Set(poses.map(squareOf))];
}

/** The squares of each order and check on a line that names several, and so has no arrow of its own. @param {Play} play */
function sharedWays(play) {
  const lines = play.lines.filter(({ places }) => !places?.length);
  const ways = lines.flatMap(({ orders = [], checks = [] }) => [
    ...orders.map(({ place = "", path = [] }) => [place, ...path]),
    ...checks.map(({ place }) => [place]),
  ]);
  return ways.filter(([start]) => isSquare(start));
}

/** @param {DrawingProps} props */
export default function Board({ view, play }) {
  const board = boardOf(view);
  const { house } = board;
  const [width, height] = sizeOf(house).map((squares) => MARGIN + squares * CELL + 4);
  const [ground, walls] = useMemo(() => [html`<${Ground} house=${house} /><${Names} house=${house} size=${9} />`, html`<${Walls} house=${house} />`], [view.saved_id, String(Object.values(house.labels))]);
  const figures = figuresOf(board, play);
  const last = play.picked.at(-1) ?? "";
  const held = play.correcting ? figures.find(({ place }) => place === last) : undefined;
  const pivot = held ? held.square : !play.correcting && isSquare(last) && last;

  /** @param {string} place */
  function at(place) {
    const figure = figures.find((each) => each.place === place);
    if (figure) return figure.square && centre(figure.square);
    if (FACINGS.includes(place)) return pivot && beside(pivot, place, CELL * 1.05);
    return place.split("/").every(isSquare) && centre(place);
  }

  const stage = (/** @type {string} */ part, /** @type {string} */ value) => held && play.stage([...held.path, part], value);
  const taken = new Set(figures.map(({ square }) => square));
  const free = marked(house, ".").filter((square) => !taken.has(square));
  const pose = destination(view, play);
  const shared = sharedWays(play);
  const spots = shared.filter((squares) => squares.length === 1).flat();

  const onShow = [...shared.flat(), ...play.lines.flatMap(({ places = [] }) => places)];
  const focus = held ? [held.place, ...FACINGS] : play.picked.length ? play.focus : [...play.focus, ...onShow];
  const zooms = { [say("House")]: box(Object.values(house.rooms).flat(), CELL) };
  const rulers = (/** @type {object} */ seen) => html`<g class="plague"><${Rulers} house=${house} ...${seen} /></g>`;
  return html`<${Stage} width=${width} height=${height} label=${house.labels[house.name]} play=${{ ...play, focus }} at=${at} roomy=${ROOMY}
    zooms=${zooms} overlay=${rulers}>
    <g class="plague">
      ${ground}
      ${house.car.length > 0 && html`<g ...${board.car_is_gone
        ? play.target("car", say("The car has gone"), "car gone")
        : play.target("car", say("The car, with doors at {squares}", { squares: listed(house.car_doors) }), "car")}><${Car} house=${house} /></g>`}
      ${Object.entries(board.humans).map(([name, { covers }]) => html`<path class="covers ${name === view.turn ? "now" : ""}" d=${area(covers)} />`)}
      ${free.map((square) => (held
        ? html`<g ...${tapping(say("Move {name} to {square}", { name: held.name, square }), () => stage("square", square))} tabindex="-1" transform="translate(${centre(square)})"><${Halo} /></g>`
        : html`<${Square} square=${square} board=${board} play=${play} />`))}
      ${Object.keys(board.searched).map((square) => html`<${Search} square=${square} board=${board} play=${play} />`)}
      ${walls}
      <path class="spots" d=${area(spots)} />
      ${[...play.arrows, ...shared.map((path) => ({ path, kind: "move" }))].map(({ path, kind }) => html`<${Route} squares=${path} kind=${kind} />`)}
      ${pose && html`<${Route} squares=${routeTo(board, pose)} kind="next" /><${Ghost} pose=${pose} />`}
      ${figures.map((figure) => html`<${Piece} key=${figure.place} figure=${figure} play=${play} />`)}
      ${Object.keys(house.openings).map((edge) => html`<${Opening} edge=${edge} board=${board} play=${play} />`)}
      ${pivot && FACINGS.filter((facing) => (held ? facing !== held.facing : play.place(facing).lit)).map((facing) => html`
        <${Facing} square=${pivot} facing=${facing} cost=${held ? null : board.reach[`${pivot} ${facing}`]}
          tap=${held ? tapping(toFace(facing), () => stage("facing", facing)) : play.target(facing, toFace(facing))} />`)}
    </g>
  <//>`;
}

const toFace = (/** @type {string} */ facing) => say("Face {facing}", { facing: translated(facing) });

/** @param {string} square @param {string} facing @param {number} far */
const beside = (square, facing, far) => centre(square).map((middle, axis) => middle + STRIDES[facing][axis] * far);

/** @param {string} label @param {() => void} onTap */
const tapping = (label, onTap) => ({
  class: "place", role: "button", tabindex: 0, "aria-label": label, onClick: onTap,
  onKeyDown: (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && onTap(),
});

/** A way along the squares, from a dot to an arrow's head. @param {{squares: string[], kind: string}} props */
function Route({ squares, kind }) {
  if (squares.length < 2) return null;
  const points = squares.map(centre);
  const [[x1, y1], [x2, y2]] = points.slice(-2);
  const angle = Math.atan2(y2 - y1, x2 - x1);
  const short = (/** @type {number} */ by) => [x2 - Math.cos(angle) * by, y2 - Math.sin(angle) * by];
  const d = `M${[...points.slice(0, -1), short(11)].join("L")}`;
  return html`<g class="arrow ${kind}" aria-hidden="true">
    <path class="casing" d=${d} /><path class="shaft" d=${d} />
    <circle class="start" r="2.4" transform="translate(${points[0]})" />
    <path class="head" d="M0 0L-1-.55V.55z" transform="translate(${short(6)}) rotate(${(angle * 180) / Math.PI}) scale(7)" />
  </g>`;
}

/** Where a move would end, and which way it would face. @param {{pose: string}} props */
function Ghost({ pose }) {
  const [square, facing] = pose.split(" ");
  return html`<g class="ghost" transform="translate(${centre(square)}) rotate(${ANGLES[facing]})" aria-hidden="true">
    <circle r="7" /><path d="M0-13l5 6.5h-10z" />
  </g>`;
}

/** A free square is drawn only while it is in play, with the least AP that it costs.
 * @param {{square: string, board: PlagueBoard, play: Play}} props */
function Square({ square, board, play }) {
  const { lit, picked, marked: isMarked, suggested, count } = play.place(square);
  if (!(lit || picked || isMarked || suggested || count)) return null;
  const cost = Math.min(...FACINGS.map((facing) => board.reach[`${square} ${facing}`] ?? Infinity));
  const hasCost = Number.isFinite(cost);
  return html`<g ...${play.target(square, hasCost ? say("{square}, {ap} AP", { square, ap: cost }) : square, "square")} transform="translate(${centre(square)})">
    <${Halo} />
    ${count > 0 ? html`<circle class="placed" r="6" />` : hasCost && html`<text>${cost}</text>`}
  </g>`;
}

/** @param {{square: string, board: PlagueBoard, play: Play}} props */
function Search({ square, board, play }) {
  const names = Object.keys(board.searched[square]).filter((name) => board.searched[square][name]);
  const isNeeded = board.to_win.search.includes(square);
  const state = names.length ? say("searched by {names}", { names: listed(names) }) : isNeeded ? say("not searched") : say("not needed to win");
  const classes = names.length ? "search done" : isNeeded ? "search" : "search spare";
  return html`<g ...${play.target(square, `${board.house.labels[square]}, ${state}`, classes)} transform="translate(${centre(square)})">
    <rect class="tile" x="-8" y="-8" width="16" height="16" rx="2" />
    <path d=${names.length ? "M-4-2l3 3 5-6" : "M-4.5-4.5l9 9m0-9l-9 9"} />
    ${names.map((name, n) => html`<circle cx=${(n - (names.length - 1) / 2) * 4} cy="5" r="1.7" fill=${play.colourOf(name)} />`)}
    <${Halo} />
  </g>`;
}

/** @param {{edge: string, board: PlagueBoard, play: Play}} props */
function Opening({ edge, board, play }) {
  const [isUp, isBesieged] = [board.barricades[edge], board.besieged.includes(edge)];
  const state = isBesieged ? say("about to break") : isUp ? say("barricaded") : say("not barricaded");
  const classes = ["opening", isBesieged && "besieged", play.correcting && "fixable"].filter(Boolean).join(" ");
  return html`<g ...${play.target(edge, `${board.house.labels[edge]}, ${state}`, classes)}
    transform="translate(${centre(edge)}) rotate(${isUpright(edge) ? 90 : 0})">
    ${isUp && html`<path class="planks" d="M-10-3.5h20v7h-20zM-6-3.5l4 7M2-3.5l4 7" />`}
    <rect class="halo" x="-9" y="-3.5" width="18" height="7" rx="3" />
  </g>`;
}

/** @param {{figure: Figure, play: Play}} props */
function Piece({ figure: { name, place, square, facing, mark, notes, classes, shape, paint }, play }) {
  if (!square) return null;
  const where = say("{name} on {square}, facing {facing}", { name, square, facing: translated(facing) });
  return html`<g ...${play.target(play.correcting ? place : square, [where, ...notes].join(", "), classes)}
    transform="translate(${centre(square)})" style=${{ "--paint": paint }}>
    <${Halo} />
    <path class="nose" d="M0-13l6 8h-12z" transform="rotate(${ANGLES[facing]})" />
    <path class="base" d=${shape} transform="scale(.68)" />
    <text>${mark}</text>
  </g>`;
}

/** In a correction there is no cost, and the arrows sit close to leave the next square free to tap.
 * @param {{square: string, facing: string, cost: number | null, tap: object}} props */
function Facing({ square, facing, cost, tap }) {
  const [far, scale] = cost === null ? [HALF * 1.1, 0.5] : [CELL * 1.05, 1];
  return html`<g ...${tap} transform="translate(${beside(square, facing, far)}) scale(${scale})">
    <circle class="facing-ground" r="11" />
    <path class="facing" d="M0-10L9.5 1H5.5V8H-5.5V1H-9.5z" transform="rotate(${ANGLES[facing]})" />
    <text class="cost">${cost}</text>
  </g>`;
}

/** @param {View} view @returns {Record<string, string>} */
export function facts(view) {
  const board = boardOf(view);
  const humans = Object.entries(board.humans).map(([name, { fate, holds }]) => [name, fate === "playing" ? holds[0] : FATES[fate] ?? ""]);
  const count = Object.values(board.zombies).filter(({ square }) => square).length;
  const horde = view.seats.find(({ name }) => !Object.hasOwn(board.humans, name));
  return Object.fromEntries([...humans, [horde?.name ?? "Zombies", sayCount("{count} zombie", "{count} zombies", count)]]);
}

/** @param {DrawingProps} props */
export function Aside({ view }) {
  const board = boardOf(view);
  const { search, barricade, kill } = board.to_win;
  const named = (/** @type {string} */ place) => board.house.labels[place];
  const jobs = Object.entries({
    [say("To search")]: search.map(named),
    [say("To barricade")]: barricade.map(named),
    [say("Zombies inside")]: kill.map(String),
  });
  return html`<div class="plague-aside stack">
    <div>
      <h3>${say("Left to win")}</h3>
      <dl>${jobs.map(([job, left]) => html`<dt>${job}</dt><dd class=${left.length ? "" : "done"}>${left.join(", ") || "✓"}</dd>`)}</dl>
    </div>
    <div>
      <h3>${say("In hand")}</h3>
      <dl>${Object.entries(board.humans).filter(([, { fate }]) => fate === "playing" || fate === "in the car").map(([name, human]) => html`
        <dt>${name}</dt>
        <dd>
          ${human.holds.join(", ")}
          <small>${board.cards[human.wields].effect} ${human.car_ap > 0 && say("{ap} of 4 AP spent at the car.", { ap: human.car_ap })}</small>
        </dd>`)}</dl>
    </div>
    <p class="dim"><small>
      ${say("Numbers on squares are AP, and red squares are in a weapon's reach. A faint zombie is not on the board yet.")}
      ${" "}<a href="/plague/print?board=table">${say("Print the board and figures")}</a>
    </small></p>
  </div>`;
}
