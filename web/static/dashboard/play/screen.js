// @ts-check
// The screen of play. From the top: what happened, what to do on the real board, the question, and its answers.

/** @import { Asked, Fix, Item, Mode, PageProps, Shown, View } from "../types.js" */
import { html, useEffect, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { Board, Players, hasPlaces, useDrawing } from "./board.js";
import { Checklist, ChecklistStrip, Lines, WholeChecklist, headingOf, linesOf } from "./checklist.js";
import { amending, correcting, fixingOf, startAmending, useTrayHold, withEdits } from "./corrections.js";
import { optionsOf, useDraft } from "./draft.js";
import { Band, Question, Rules, seatPaint } from "./heading.js";
import Listing from "./listing.js";
import { Sheet } from "../menu.js";
import { Bulletins, Log, News } from "./news.js";
import { playOf } from "./play.js";
import { asking } from "../prompts/kinds.js";
import { OptionList, isOnBoard } from "../prompts/options.js";
import { Caption, useReplay } from "./replay.js";
import { act, table, useFetched } from "../table.js";

/** As in play.css. */
const TV = "(min-width: 1000px) and (min-height: 560px)";
const TALL = "(min-height: 780px)";

/** @typedef {{name: "checklist" | "details" | "log" | "rules" | "list", group?: string, question?: string}} Opened */

/** @param {PageProps} props */
export default function Screen({ view, prefs: { me } }) {
  const [draft, change] = useDraft(view);
  const [chosenMode, setMode] = useState(/** @type {Mode} */ (null));
  const [opened, setOpened] = useState(/** @type {Opened | null} */ (null));
  const [seen, setSeen] = useState(/** @type {string | null} */ (null));
  const [typesDice, setTypesDice] = useState(false);
  const [drawing, giveUpDrawing] = useDrawing(view.drawing);
  const { isTV, isTall } = useWindow();
  const replay = useReplay(view, isTV);

  const hasLapsed = chosenMode?.name === "amend" ? chosenMode.revision !== view.revision : !view.prompt;
  const mode = hasLapsed ? null : chosenMode;
  const fixes = /** @type {{fixes: Fix[]} | null} */ (useFetched(mode?.name === "correct" && "/api/fixes", view.revision))?.fixes ?? [];
  const forecast = /** @type {{forecast: Item[]} | null} */ (useFetched(mode?.name === "forecast" && "/api/forecast", view.revision))?.forecast;
  const fixing = mode?.name === "correct" ? fixingOf(mode, setMode, fixes) : null;
  const prompt = mode || view.thinking ? null : view.prompt;
  useTrayHold(view, mode !== null && mode.name !== "forecast");
  useKeyboard(`${draft.question} ${mode?.name} ${view.thinking}`);
  useLayoutEffect(() => setSeen(null), [draft.question, mode?.name]);

  /** @param {unknown} value */
  function send(value) {
    change({ begun: false });
    setOpened(null);
    act("/api/answer", { value });
  }
  const fixAt = (/** @type {string | null} */ place) => fixes.find((fix) => fix.place === place) ?? null;
  /** @param {string} place */
  function inspect(place) {
    if (mode?.name === "correct" && fixAt(place)) setMode({ ...mode, about: fixAt(place) });
    else setSeen(place);
  }
  // A place may be tapped before the box has said what can be corrected.
  useLayoutEffect(() => {
    if (!seen || !fixAt(seen)) return;
    inspect(seen);
    setSeen(null);
  }, [fixes.length > 0]);
  const open = (/** @type {Opened["name"]} */ name) => () => setOpened({ name });

  const lines = mode ? (forecast ?? []) : linesOf(view, draft);
  const play = playOf({
    view, prompt, draft, change, send, lines, inspect, fixing, isForecast: Boolean(forecast), replay: mode ? null : replay,
  });
  /** @type {Asked | null} */
  const asked = prompt && {
    view, prompt, draft, change, send, typesDice, setTypesDice,
    isDrawn: hasPlaces(drawing),
    openList: (group) => setOpened({ name: "list", group, question: draft.question }),
  };

  /** @returns {Shown} */
  function current() {
    if (mode?.name === "correct") return correcting(mode, setMode, fixes, play.stage);
    if (mode?.name === "amend" && view.amend) return amending(mode, setMode, view.amend);
    if (mode) return forecasting(forecast, () => setMode(null));
    if (asked) return asking(asked);
    return view.result ? ended(view.result) : { title: "Shambler is thinking…", actions: html`<p class="thinking" aria-hidden="true" />` };
  }
  const { title, body, actions, row } = current();

  const board = mode?.name === "correct" ? withEdits(view.board, mode.edits) : (play.replay?.board ?? view.board);
  const hasChores = !mode && (view.checklist.length > 0 || view.put_back !== null);
  const isAllChores = hasChores && lines.length > 0 && (!view.prompt || view.prompt.kind === "notice");
  const needsBoard = mode ? mode.name !== "amend" : asked && isOnBoard(asked);
  const aside = drawing?.Aside && html`<${drawing.Aside} view=${view} play=${play} />`;
  const players = html`<${Players} drawing=${drawing} view=${view} me=${me} />`;
  const chores = { view, draft, change, onOpen: open("checklist") };
  const guarded = { role: "group", "aria-disabled": String(table.isFresh) };

  /** @returns {[title: string, content: unknown, foot?: unknown] | undefined} */
  function sheet() {
    switch (opened?.name) {
      case "checklist": return [headingOf(view), html`<${Checklist} ...${chores} />`];
      case "log": return ["What happened", html`<${Log} view=${view} />`];
      case "rules": return ["Rules of this phase", html`<p>${view.reminder}</p>`];
      case "details": return ["Details", html`${view.goal && html`<p>${view.goal}</p>`}${players}${aside}
        <details><summary>The board as a list</summary><${Listing} view=${view} /></details>
        <a class="button" href="#phone">Whose phone this is, and sound</a>`];
      case "list": {
        if (!row || opened.question !== draft.question) return undefined;
        const options = optionsOf(prompt).filter(({ group }) => !opened.group || group === opened.group);
        return ["Answers", html`<${OptionList} options=${options} row=${row} />`, prompt?.kind === "allocate" && actions];
      }
    }
  }
  const [sheetTitle, content, foot] = sheet() ?? [];

  return html`<main class="screen ${needsBoard ? "needs-board" : prompt?.places.length ? "about-places" : ""} ${isAllChores ? "all-chores" : ""}" data-revision=${view.revision}
    data-kind=${mode?.name ?? view.prompt?.kind ?? "result"} style=${{ "--seat": seatPaint(view) }}>
    <${Band} view=${view} me=${me} isTV=${isTV} onGoal=${open("details")} />
    <div class="scene">
      ${(isTV || !mode || mode.name === "amend") &&
      html`<${News} view=${view} rows=${isTall ? 5 : 4} isTV=${isTV} onAmend=${() => setMode(startAmending(view))} onOpen=${open("log")} />`}
      <div class="board" aria-label="Board" ...${guarded}>
        <${Board} drawing=${drawing} view=${{ ...view, board }} play=${play} seen=${seen} onSeen=${() => setSeen(null)} onFail=${giveUpDrawing} />
      </div>
      ${isTV && html`<div class="foot">${players}${play.replay && html`<${Caption} ...${play.replay} />`}</div>`}
    </div>
    <div class="side">
      ${hasChores && !isTV && !isAllChores && html`<${ChecklistStrip} ...${chores} rows=${(view.prompt?.kind === "roll" ? 2 : 4) + (isTall ? 3 : 0)} />`}
      <${Question} view=${view} me=${me} title=${title} />
      ${prompt && html`<${Rules} view=${view} onOpen=${open("rules")} />`}
      ${hasChores && (isTV || isAllChores) && html`<${WholeChecklist} key=${draft.question} ...${chores} isTV=${isTV} />`}
      <div class="asked" key="${draft.question} ${mode?.name}" aria-label="Answers" tabindex="0" ...${guarded}>
        ${body}${prompt?.link && html`<a class="button option list span-6" href=${prompt.link.path}>${prompt.link.label}</a>`}
      </div>
      ${isTV && html`<div class="aside" role="group" aria-label="Details" tabindex="0"><${Bulletins} view=${view} />${aside}</div>`}
      <div class="dock" ...${guarded}>
        <div class="actions" aria-busy=${table.sent === view.revision}>${actions}</div>
        <${Tools} view=${view} mode=${mode} setMode=${setMode} onDetails=${open("details")} />
      </div>
    </div>
    ${sheetTitle && html`<${Sheet} key=${sheetTitle} title=${sheetTitle} foot=${foot} onClose=${() => setOpened(null)}>${content}<//>`}
  </main>`;
}

/** Draws anew at each change of size, as a TV's checklist is fitted to it. */
function useWindow() {
  const [, redraw] = useState({});
  useEffect(() => {
    const stop = new AbortController();
    addEventListener("resize", () => redraw({}), { signal: stop.signal });
    return () => stop.abort();
  }, []);
  return { isTV: matchMedia(TV).matches, isTall: matchMedia(TALL).matches };
}

/** A key that answers takes its own button away, so the next prompt's main button gets the focus. @param {string} question */
function useKeyboard(question) {
  const byKey = useRef(false);
  useLayoutEffect(() => {
    const stop = new AbortController();
    /** @param {Event} event */
    function note(event) {
      byKey.current = event.type === "keydown" && !(/** @type {Element} */ (event.target).closest(".tools"));
    }
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, note, { signal: stop.signal });
    return () => stop.abort();
  }, []);
  useLayoutEffect(() => {
    const next = document.querySelector(".dock .primary:enabled") ?? document.querySelector(".asked, .dock button");
    if (byKey.current && next instanceof HTMLElement) next.focus();
  }, [question]);
}

/** @param {{view: View, mode: Mode, setMode: (mode: Mode) => void, onDetails: () => void}} props */
function Tools({ view, mode, setMode, onDetails }) {
  const undo = view.thinking ? { short: "the last answer", full: "the last answer" } : view.undo;
  /** @param {string} label @param {NonNullable<Mode>} start */
  const toggle = (label, start) => html`<button class="quiet" aria-pressed=${mode?.name === start.name} disabled=${!view.prompt}
    onClick=${() => setMode(mode?.name === start.name ? null : start)}>${label}</button>`;
  return html`<div class="tools">
    <button class="quiet undo" title=${undo?.full} disabled=${!undo} onClick=${() => act("/api/undo")}><b>Undo</b> <small>${undo?.short}</small></button>
    ${view.redo && !view.thinking && html`<button class="quiet" title=${view.redo.full} onClick=${() => act("/api/redo")}><b>Redo</b></button>`}
    ${toggle("Correct", { name: "correct", about: null, edits: new Map() })}
    ${toggle("Forecast", { name: "forecast" })}
    <button class="quiet" aria-haspopup="dialog" onClick=${onDetails}>Details</button>
  </div>`;
}

/** @param {Item[] | undefined} forecast @param {() => void} back @returns {Shown} */
function forecasting(forecast, back) {
  return {
    title: "If the zombies' turn came now",
    body: forecast && (forecast.length ? html`<${Lines} items=${forecast} />` : html`<p class="dim">There is nothing to foresee.</p>`),
    actions: html`<button class="primary" onClick=${back}>Back to the game</button>`,
  };
}

/** @param {NonNullable<View["result"]>} result @returns {Shown} */
function ended({ text, fates }) {
  const lines = Object.entries(fates).map(([name, fate]) => html`<li><b>${name}</b> <small>${fate}</small></li>`);
  return {
    title: text,
    body: lines.length > 0 && html`<ul class="players plain">${lines}</ul>`,
    actions: html`<button onClick=${() => act("/api/again")}>Play again</button><a class="button primary" href="#recap">See the recap</a>`,
  };
}
