// The screen of play: whose turn, what to do, the board, and what has just happened.

import { counted, html, paint, percent } from "../boards/kit.js";
import { useEffect, useErrorBoundary, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { Checklist, amending, correcting, forecasting } from "./asides.js";
import { Throw } from "./dice.js";
import { useDraft } from "./draft.js";
import * as listing from "./listing.js";
import { Token } from "./parts.js";
import { playOf } from "./play.js";
import { KINDS } from "./prompts.js";
import { act, answer, table, useFetched } from "./table.js";

const LINES_SHOWN = 5;
const LONG_QUESTION = 90;

export default function Screen({ view, prefs }) {
  const [draft, change] = useDraft(view);
  const [chosen, setMode] = useState(null);
  const [listed, setListed] = useState(false);
  const [seen, setSeen] = useState(null);
  const drawing = useDrawing(view.drawing);
  const { prompt } = view;

  const lapsed = chosen?.name === "amend" ? chosen.revision !== view.revision : !prompt;
  const mode = lapsed ? null : chosen;
  const fixes = useFetched(mode?.name === "correct" && "/api/fixes", view.revision)?.fixes ?? [];
  const foreseen = useFetched(mode?.name === "forecast" && "/api/forecast", view.revision)?.forecast;
  const forecast = mode?.name === "forecast" ? (foreseen ?? []) : null;
  const fixing = mode?.name !== "correct" ? null : {
    subject: mode.subject,
    subjects: new Set(fixes.map((fix) => fix.subject)),
    edited: new Set([...mode.edits.values()].map(([fix]) => fix.subject)),
  };

  function send(value) {
    change({ begun: false });
    return answer(value);
  }
  const inspect = (place) => (fixing ? setMode({ ...mode, subject: place }) : setSeen(place));
  const play = playOf({ view, draft, change, send, fixing, forecast, inspect });
  const modes = { correct: correcting, amend: amending, forecast: forecasting };
  const shown = mode ? modes[mode.name] : view.thinking ? thinking : prompt ? KINDS[prompt.kind] : ended;
  const { title, body, actions } = shown({ view, prompt, draft, change, send, mode, setMode, fixes, forecast: foreseen });

  const scroller = useRef();
  useLayoutEffect(() => {
    for (const part of [scroller.current, scroller.current.querySelector(".panel")]) part.scrollTop = 0;
    setSeen(null);
  }, [draft.question, mode?.name]);
  useKeyboard(`${draft.question} ${mode?.name} ${view.thinking}`);

  const isAsked = !mode && prompt && !view.thinking;
  const items = isAsked ? prompt.checklist : [];
  const hasPlaces = (part) => part.places?.length;
  const tapsBoard = mode ? mode.name !== "amend" : [...items, ...(prompt?.kind === "roll" ? [] : (prompt?.options ?? []))].some(hasPlaces);
  const tick = (index) => change({
    ticked: draft.ticked.includes(index) ? draft.ticked.filter((each) => each !== index) : [...draft.ticked, index],
  });
  const toggle = (name, start) => () => setMode(mode?.name === name ? null : { name, ...start });
  const Aside = drawing?.Aside;
  const last = html`<${LastThrow} view=${view} onAmend=${(faces) => setMode({ name: "amend", revision: view.revision, faces })} />`;

  return html`<main class="screen ${tapsBoard ? "board-first" : ""}" data-revision=${view.revision}
    data-kind=${mode?.name ?? prompt?.kind ?? "result"} style=${{ "--seat": seatPaint(view) }}>
    <div class="scroller" ref=${scroller}>
      <${Turn} view=${view} me=${prefs.me} title=${title} />
      <section class="board" aria-label="Board">
        <div class="drawing">
          ${drawing && html`<${Drawing} Board=${(listed ? listing : drawing).default} view=${view} play=${play} />`}
          <${Seen} place=${seen} onClose=${() => setSeen(null)} />
        </div>
        <${Players} view=${view} facts=${drawing?.facts?.(view) ?? {}} />
        <div class="tools">
          <button aria-pressed=${Boolean(forecast)} disabled=${!prompt} onClick=${toggle("forecast")}>Forecast</button>
          ${drawing !== listing && html`<button aria-pressed=${listed} onClick=${() => setListed(!listed)}>As a list</button>`}
        </div>
      </section>
      <div class="panel" tabindex="0" role="group" aria-label="Answers and news">
        ${!mode && view.recent.at(-1).throw && html`<div class="lately stack">${last}</div>`}
        <div class="asked stack" key=${draft.question}>
          ${items.length > 0 && html`<${Checklist} items=${items} ticked=${draft.ticked} onTick=${tick} />`}
          ${body}
        </div>
        <div class="news stack">
          ${Aside && html`<${Aside} view=${view} play=${play} />`}
          <${News} view=${view} />
          ${!mode && !view.recent.at(-1).throw && last}
        </div>
      </div>
    </div>
    <${Dock} view=${view} isFixing=${Boolean(fixing)} onCorrect=${toggle("correct", { subject: seen, edits: new Map() })}>${actions}<//>
  </main>`;
}

/** A key that answers takes its own button away, so the next prompt's main button gets the focus. */
function useKeyboard(question) {
  const byKey = useRef(false);
  useLayoutEffect(() => {
    const note = (event) => (byKey.current = event.type === "keydown" && !event.target.closest(".ways, .tools"));
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, note);
    return () => ["keydown", "pointerdown"].forEach((type) => removeEventListener(type, note));
  }, []);
  useLayoutEffect(() => {
    if (byKey.current) (document.querySelector(".actions .primary") ?? document.querySelector(".panel"))?.focus();
  }, [question]);
}

function useDrawing(name) {
  const [loaded, setLoaded] = useState({});
  useEffect(() => {
    if (!name) return;
    const use = (module) => setLoaded((all) => ({ ...all, [name]: module }));
    import(`../boards/${name}.js`).then(use, (error) => {
      console.error(error);
      use(listing);
    });
  }, [name]);
  return name ? loaded[name] : listing;
}

/** A drawing that fails must not stop the game: the list takes its place. */
function Drawing({ Board, view, play }) {
  const [error] = useErrorBoundary((thrown) => console.error(thrown));
  return html`<${error ? listing.default : Board} view=${view} play=${play} />`;
}

function seatPaint({ players, turn, result }) {
  const player = players.find(({ name }) => name === (result ? result.winners[0] : turn));
  return player ? paint(player.colour) : "var(--toxic)";
}

function Turn({ view, me, title }) {
  const { prompt, result, players, turn, phase, round } = view;
  const name = turn || (prompt?.actor ?? "");
  const seat = players.findIndex((player) => player.name === name);
  const isPlain = prompt && !title;
  const text = title ?? prompt.text;
  return html`<section class="turn" aria-label="Turn">
    <div class="banner">
      ${!result && seat >= 0 && html`<${Token} seat=${seat} colour=${players[seat].colour} />`}
      <h1>${result ? "Game over" : name}</h1>
      ${!result && me === name && html`<span class="yours">You</span>`}
      <p class="phase"><b>${result ? "" : phase !== name.toLowerCase() && phase}</b>${round > 0 && html`<span>Round ${round}</span>`}</p>
    </div>
    <div class="ask" aria-live="polite">
      ${isPlain && prompt.actor !== name && html`<p class="answerer">${prompt.actor === me ? "You answer" : `${prompt.actor} answers`}</p>`}
      <p class="question ${text.length > LONG_QUESTION ? "long" : ""}">${text}</p>
      ${isPlain && prompt.kind !== "notice" && prompt.checklist.length > 0 &&
      html`<button class="quiet chores" onClick=${() => document.querySelector(".checklist").scrollIntoView()}>
        First, ${counted(prompt.checklist.length, "thing")} to do on the table ↓</button>`}
      ${isPlain && prompt.odds != null &&
      html`<p class="gauge" style=${{ "--share": `${prompt.odds * 100}%` }}><i /><b>${percent(prompt.odds)}</b> for the attacker</p>`}
    </div>
    ${prompt && html`<details class="rules"><summary aria-label="Rules of this phase">?</summary><p>${view.reminder}</p></details>`}
  </section>`;
}

function Players({ view, facts }) {
  const others = Object.keys(facts).filter((name) => !view.players.some((player) => player.name === name));
  const fact = (name) => Object.hasOwn(facts, name) && facts[name] && html`<small>${facts[name]}</small>`;
  return html`<ul class="players plain">
    ${view.players.map(({ name, colour }, seat) => html`
      <li aria-current=${name === view.turn ? "true" : null}><${Token} seat=${seat} colour=${colour} /><b>${name}</b>${fact(name)}</li>`)}
    ${others.map((name) => html`<li class="other"><b>${name}</b>${fact(name)}</li>`)}
  </ul>`;
}

/** A place that was tapped to no effect says what it holds, in the words of its own label. */
function Seen({ place, onClose }) {
  const label = place && document.querySelector(`[data-place="${CSS.escape(place)}"]`)?.getAttribute("aria-label");
  return label && html`<button class="seen" onClick=${onClose}>${label}</button>`;
}

/** The faces as they were entered, which cards may have changed since. If in doubt, none. */
function facesGiven({ amend, recent, last_throw }) {
  const faces = recent.at(-1).given.dice.map(([, face]) => face);
  const hands = last_throw.hands.map((hand) => faces.splice(0, hand.faces.length));
  const fits = !faces.length && hands.length === amend.dice.length && hands.every((hand, i) => hand.length <= amend.dice[i].max);
  return fits ? hands : amend.dice.map(() => []);
}

function LastThrow({ view, onAmend }) {
  const thrown = view.last_throw;
  return thrown && html`<div class="last" key=${view.recent.findLast((entry) => entry.throw).step}>
    <${Throw} ...${thrown} />
    ${view.amend && html`<button class="quiet" onClick=${() => onAmend(facesGiven(view))}>Misread?</button>`}
  </div>`;
}

function News({ view }) {
  const lines = view.recent.flatMap(({ step, lines }) => lines.map(({ full }) => ({ step, full })));
  const shown = lines.slice(-LINES_SHOWN).reverse();
  return shown.length > 0 && html`<div>
    <div class="row"><h3 class="grow">Lately</h3><a class="button quiet" href="#history">History</a></div>
    <ul class="lines plain">${shown.map(({ step, full }) => html`<li class=${step === view.step ? "" : "dim"}>${full}</li>`)}</ul>
  </div>`;
}

function Dock({ view, isFixing, onCorrect, children }) {
  const undo = view.thinking ? { short: "the last answer", full: "the last answer" } : view.undo;
  const way = (verb, words, path) => html`
    <button class="quiet" title=${words?.full} disabled=${!words} onClick=${() => act(path)}>
      <b>${verb}</b> <small>${words?.full}</small>
    </button>`;
  return html`<div class="dock">
    <div class="actions" aria-busy=${table.sent === view.revision}>${children}</div>
    <div class="ways">
      ${way("Undo", undo, "/api/undo")}
      ${view.redo && !view.thinking && way("Redo", view.redo, "/api/redo")}
      <button class="quiet fix" aria-pressed=${isFixing} disabled=${!view.prompt} onClick=${onCorrect}><b>Correct</b></button>
    </div>
  </div>`;
}

function thinking() {
  return { title: "Shambler is thinking…", actions: html`<p class="thinking" aria-hidden="true" />` };
}

function ended({ view }) {
  return {
    title: view.result.text,
    body: html`<ul class="lines plain">${Object.entries(view.result.fates).map(([name, fate]) => html`<li><b>${name}</b>: ${fate}</li>`)}</ul>`,
    actions: html`<a class="button" href="#new">New game</a><a class="button primary" href="#recap">See the recap</a>`,
  };
}
