// The story of the game: strength over time, who fell, the close battles, and luck.

import { SHAPES, html, paint, percent } from "../../boards/kit.js";
import { useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { decimal, say, sayCount } from "../../words.js";
import { nameOf, useFetched } from "../table.js";
import { actAndReturn } from "./end.js";

/** For sides with no seat. No player has these colours. */
const OTHERS = ["#b6f23c", "#7ff3ff", "#f0ecdc"];
const LUCK = {
  "very lucky": say("very lucky"),
  lucky: say("lucky"),
  "about even": say("about even"),
  unlucky: say("unlucky"),
  "very unlucky": say("very unlucky"),
};

export default function Recap({ view }) {
  const recap = useFetched(`/api/games/${view.saved_id}/recap`, view.revision);
  if (!recap) return null;
  const { points, battles, luck, falls, colours, note } = recap;
  const close = [...battles, ...recap.close_calls].sort((a, b) => a.step - b.step);
  const names = [...new Set(points.flatMap((point) => Object.keys(point.strength)))];
  const unseated = names.filter((name) => !view.players.some((player) => player.name === name));
  const sides = names.map((name) => {
    const seat = view.players.findIndex((player) => player.name === name);
    const isOwn = seat >= 0 || (Object.hasOwn(colours, name) && !view.players.some((player) => paint(player.colour) === paint(colours[name])));
    const colour = isOwn ? paint(colours[name]) : OTHERS[unseated.indexOf(name) % OTHERS.length];
    return { name, colour, shape: SHAPES[seat] ?? "M0-12L12 9H-12z" };
  });
  return html`
    <p class="outcome">${view.result?.text ?? say("The story so far, in round {round}.", { round: view.round })}</p>
    ${view.result && html`<div class="segments">
      <a class="button" href="#new">${say("New game")}</a><button class="primary" onClick=${() => actAndReturn("/api/again")}>${say("Play again")}</button>
    </div>`}
    ${falls.length > 0 && html`<section class="card stack">
      <h2>${say("Who fell")}</h2>
      <ol class="lines falls plain">${falls.map(({ round, player, to }) => html`
        <li><small>${say("Round {round}", { round })}</small><p>${to ? say("{player} fell to {winner}.", { player, winner: nameOf(to) }) : say("{player} fell.", { player })}</p></li>`)}</ol>
    </section>`}
    ${points.length > 1 && html`<div class="cards charts">${charts(points, sides, unseated).map(([title, drawn]) => html`
      <section class="card stack"><h2>${title}</h2><${Chart} points=${points} sides=${drawn} />${note && html`<small>${note}</small>`}</section>`)}
    </div>`}
    <div class="cards">
      ${close.length > 0 && html`<section class="card stack">
        <h2>${say("Close calls")}</h2>
        <ol class="lines plain">${close.map(({ round, battle, text }) => html`<li>
          <small>${say("Round {round}", { round })}${battle?.odds != null && ` · ${say("{attacker} began with {chance}", { attacker: nameOf(battle.attacker), chance: percent(battle.odds) })}`}</small>
          <p>${text}</p>
        </li>`)}</ol>
      </section>`}
      ${luck.length > 0 && html`<section class="card stack"><h2>${say("Luck")}</h2><${Luck} luck=${luck} /></section>`}
    </div>`;
}

const peak = (points, sides) => Math.max(0, ...points.flatMap(({ strength }) => sides.map(({ name }) => strength[name] ?? 0)));

/** Zombies that dwarf every player get a chart of their own, or the players' lines would lie flat. */
function charts(points, sides, unseated) {
  const zombies = sides.filter(({ name }) => unseated.includes(name));
  const players = sides.filter((side) => !zombies.includes(side));
  const apart = peak(points, players) > 0 && peak(points, zombies) > 3 * peak(points, players);
  return apart ? [[say("Armies by round"), players], [say("Zombies by round"), zombies]] : [[say("Strength by round"), sides]];
}

/** Drawn at its size on screen, so that its figures are as large on a phone as on a TV. */
function Chart({ points, sides }) {
  const box = useRef();
  const [width, setWidth] = useState(300);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      requestAnimationFrame(() => setWidth((16 * contentRect.width) / parseFloat(getComputedStyle(document.body).fontSize)));
    });
    observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  const [height, left, foot] = [230, 34, 24];
  const most = Math.max(4, peak(points, sides));
  const stride = [1, 2, 5, 10, 20, 25, 50, 100, 200, 500].find((each) => each * 5 >= most) ?? Math.ceil(most / 5);
  const levels = Array.from({ length: Math.ceil(most / stride) + 1 }, (_, i) => i * stride);
  const x = (i) => left + (i * (width - left - 10)) / (points.length - 1);
  const y = (count) => 10 + (height - foot - 10) * (1 - count / levels.at(-1));
  const isTicked = (i) => i % Math.ceil((points.length * 28) / width) === 0;
  const lineOf = (name) => points.flatMap(({ strength }, i) => (Object.hasOwn(strength, name) ? [[x(i), y(strength[name]), i]] : []));
  const final = (name) => points.findLast(({ strength }) => Object.hasOwn(strength, name)).strength[name];
  return html`<div ref=${box}>
    <svg class="chart" viewBox="0 0 ${width} ${height}" role="img" aria-label=${say("Each side's pieces at the end of each round")}>
      ${levels.map((level) => html`<path class="level" d="M${left} ${y(level)}H${width}" /><text x=${left - 8} y=${y(level) + 4} text-anchor="end">${level}</text>`)}
      ${points.map(({ round }, i) => isTicked(i) && html`<text x=${x(i)} y=${height - 4} text-anchor="middle">${round}</text>`)}
      ${sides.map(({ name, colour, shape }) => html`
        <polyline points=${lineOf(name).map(([a, b]) => `${a},${b}`).join(" ")} stroke=${colour} />
        ${lineOf(name).map(([a, b, i]) => isTicked(i) && html`<path d=${shape} fill=${colour} transform="translate(${a} ${b}) scale(.45)" />`)}`)}
    </svg>
    <ul class="players plain">${sides.map(({ name, colour, shape }) => html`<li>
      <svg class="token" viewBox="-13 -13 26 26" aria-hidden="true"><path d=${shape} fill=${colour} /></svg><b>${nameOf(name)}</b><small>${final(name)}</small>
    </li>`)}</ul>
  </div>`;
}

function Luck({ luck }) {
  const widest = Math.max(1, ...luck.map(({ won, expected }) => Math.abs(won - expected)));
  return html`
    <p><small>${say("Pairs of dice won, against the exact average for the same throws.")}</small></p>
    ${luck.map(({ side, throws, won, expected, verdict }) => html`<div class="luck ${won < expected ? "bad" : ""}"
      style=${{ "--reach": `${(50 * Math.abs(won - expected)) / widest}%` }}>
      <p class="row"><b class="grow">${nameOf(side)}</b><span>${LUCK[verdict]}, ${won < expected ? "−" : "+"}${decimal(Math.abs(won - expected))}</span></p>
      <i />
      <small>${sayCount("{won} won, {expected} expected, in {count} throw", "{won} won, {expected} expected, in {count} throws", throws, { won, expected: decimal(expected) })}</small>
    </div>`)}`;
}
