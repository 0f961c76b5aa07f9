// The story of the game: strength over time, who fell, the close battles, and luck.

import { SHAPES, counted, html, paint, percent } from "../../boards/kit.js";
import { useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { useFetched } from "../table.js";
import { actAndReturn } from "./end.js";

const OTHERS = ["#b6f23c", "#f0ecdc", "#c49bff"];

export default function Recap({ view }) {
  const recap = useFetched(`/api/games/${view.saved_id}/recap`, view.revision);
  if (!recap) return null;
  const { points, battles, luck, falls, colours, note } = recap;
  const close = [...battles, ...recap.close_calls].sort((a, b) => a.step - b.step);
  const names = [...new Set(points.flatMap((point) => Object.keys(point.strength)))];
  const unseated = names.filter((name) => !view.players.some((player) => player.name === name));
  const sides = names.map((name) => {
    const seat = view.players.findIndex((player) => player.name === name);
    const colour = Object.hasOwn(colours, name) ? paint(colours[name]) : OTHERS[unseated.indexOf(name) % OTHERS.length];
    return { name, colour, shape: SHAPES[seat] ?? "M0-12L12 9H-12z" };
  });
  return html`
    <p class="outcome">${view.result?.text ?? `The story so far, in round ${view.round}.`}</p>
    ${view.result && html`<div class="segments">
      <a class="button" href="#new">New game</a><button class="primary" onClick=${() => actAndReturn("/api/again")}>Play again</button>
    </div>`}
    ${falls.length > 0 && html`<section class="card stack">
      <h2>Who fell</h2>
      <ol class="lines falls plain">${falls.map(({ round, player, to }) => html`
        <li><small>Round ${round}</small><p><b>${player}</b> fell${to && ` to ${to}`}.</p></li>`)}</ol>
    </section>`}
    ${points.length > 1 && html`<div class="cards charts">${charts(points, sides, unseated).map(([title, drawn]) => html`
      <section class="card stack"><h2>${title} by round</h2><${Chart} points=${points} sides=${drawn} />${note && html`<small>${note}</small>`}</section>`)}
    </div>`}
    <div class="cards">
      ${close.length > 0 && html`<section class="card stack">
        <h2>Close calls</h2>
        <ol class="lines plain">${close.map(({ round, battle, text }) => html`<li>
          <small>Round ${round}${battle?.odds != null && ` · ${battle.attacker} began with ${percent(battle.odds)}`}</small>
          <p>${text}</p>
        </li>`)}</ol>
      </section>`}
      ${luck.length > 0 && html`<section class="card stack"><h2>Luck</h2><${Luck} luck=${luck} /></section>`}
    </div>`;
}

const peak = (points, sides) => Math.max(0, ...points.flatMap(({ strength }) => sides.map(({ name }) => strength[name] ?? 0)));

/** Zombies that dwarf every player get a chart of their own, or the players' lines would lie flat. */
function charts(points, sides, unseated) {
  const zombies = sides.filter(({ name }) => unseated.includes(name));
  const players = sides.filter((side) => !zombies.includes(side));
  const apart = peak(points, zombies) > 3 * peak(points, players);
  return (apart ? [["Armies", players], ["Zombies", zombies]] : [["Strength", sides]]).filter(([, drawn]) => drawn.length);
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
    <svg class="chart" viewBox="0 0 ${width} ${height}" role="img" aria-label="Each side's pieces at the end of each round">
      ${levels.map((level) => html`<path class="level" d="M${left} ${y(level)}H${width}" /><text x=${left - 8} y=${y(level) + 4} text-anchor="end">${level}</text>`)}
      ${points.map(({ round }, i) => isTicked(i) && html`<text x=${x(i)} y=${height - 4} text-anchor="middle">${round}</text>`)}
      ${sides.map(({ name, colour, shape }) => html`
        <polyline points=${lineOf(name).map(([a, b]) => `${a},${b}`).join(" ")} stroke=${colour} />
        ${lineOf(name).map(([a, b, i]) => isTicked(i) && html`<path d=${shape} fill=${colour} transform="translate(${a} ${b}) scale(.45)" />`)}`)}
    </svg>
    <ul class="players plain">${sides.map(({ name, colour, shape }) => html`<li>
      <svg class="token" viewBox="-13 -13 26 26" aria-hidden="true"><path d=${shape} fill=${colour} /></svg><b>${name}</b><small>${final(name)}</small>
    </li>`)}</ul>
  </div>`;
}

function Luck({ luck }) {
  const widest = Math.max(1, ...luck.map(({ won, expected }) => Math.abs(won - expected)));
  return html`
    <p><small>Pairs of dice won, against the exact average for the same throws.</small></p>
    ${luck.map(({ side, throws, won, expected, verdict }) => html`<div class="luck ${won < expected ? "bad" : ""}"
      style=${{ "--reach": `${(50 * Math.abs(won - expected)) / widest}%` }}>
      <p class="row"><b class="grow">${side}</b><span>${verdict}, ${won < expected ? "−" : "+"}${Math.abs(won - expected).toFixed(1)}</span></p>
      <i />
      <small>${won} won, ${expected.toFixed(1)} expected, in ${counted(throws, "throw")}</small>
    </div>`)}`;
}
