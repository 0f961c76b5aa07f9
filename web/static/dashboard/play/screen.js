// @ts-check
// The screen of play. From the top: what happened, what to do on the real board, the question, and its answers.

/** @import { Asked, Fix, Mode, PageProps, Shown, View } from "../types.js" */
import { html, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { say, sayCount } from "../../words.js";
import { useVoice } from "../cues.js";
import { MenuButton, Sheet } from "../menu.js";
import { asking } from "../prompts/kinds.js";
import { OptionList, isOnBoard } from "../prompts/options.js";
import { act, litOf, table, useFetched } from "../table.js";
import { Board, Players, hasPlaces, useBoardAfter, useDrawing } from "./board.js";
import { amending, correcting, fixingOf, startAmending, startCorrecting, useTrayHold, withEdits } from "./corrections.js";
import { Details } from "./details.js";
import { following, optionsOf, useDraft } from "./draft.js";
import { forecasting, useForecast } from "./forecast.js";
import { Band, Fates, Meters, Question, seatPaint, whoseTurn } from "./heading.js";
import { playOf } from "./play.js";
import { overflowOf, useWindow } from "./room.js";
import { Topics, useTopics } from "./rules.js";
import { Scenes, isPaced, useOnShow, wordsIn } from "./scenes.js";

/** As in play.css. */
const WIDE = "(min-width: 1000px) and (min-height: 560px)";
const MAP_PX = 200;
const MOST_WORDS = 45;
/** Scenes this low are not worth a Next, even where the map must shrink for them. */
const SMALL_SCENES_PX = 72;

/** @typedef {{name: "details" | "list", group?: string, question?: string}} Opened */

/** Leaving out the map and the keys. */
function wordsToRead() {
  const parts = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".band, .headline, .order, .misread, .ask, .asked :is(.option, .share, .tray), .dock"));
  // biome-ignore lint/performance/useDomNodeTextContent: only what is displayed counts.
  return wordsIn([...parts].map((part) => part.innerText).join(" "));
}

/** @param {View} view @param {boolean} isWithQuestion */
function excess(view, isWithQuestion) {
  const { prompt, dice_wait } = view;
  const [scenes, board] = [".scenes", ".board"].map((part) => /** @type {Element} */ (document.querySelector(part)).getBoundingClientRect());
  const overflow = overflowOf(".screen, .side");
  if (isWithQuestion && (scenes.height <= SMALL_SCENES_PX || (prompt?.kind === "roll" && !dice_wait))) return overflow;
  const isStacked = scenes.left < board.right - 1;
  if (isWithQuestion && isStacked && isPaced(view) && wordsToRead() > MOST_WORDS) return 1;
  return overflow + overflowOf(".asked") + (isStacked ? Math.max(0, MAP_PX - board.height) : 0);
}

/** @param {PageProps} props */
export default function Screen({ view, prefs: { me, speaker } }) {
  const [own, change] = useDraft(view);
  const draft = following(view, own);
  const [chosenMode, setMode] = useState(/** @type {Mode} */ (null));
  const [opened, setOpened] = useState(/** @type {Opened | null} */ (null));
  const [seen, setSeen] = useState(/** @type {string | null} */ (null));
  const [typesDice, setTypesDice] = useState(false);
  const [drawing, giveUpDrawing] = useDrawing(view.drawing);
  const topics = useTopics(view);
  const size = useWindow();
  const isWide = matchMedia(WIDE).matches;

  const hasLapsed = chosenMode?.name === "amend" ? chosenMode.revision !== view.revision : !view.prompt;
  const mode = hasLapsed ? null : chosenMode;
  const onShow = useOnShow(view, `${size} ${mode?.name} ${hasPlaces(drawing)}`, (isWithQuestion) => excess(view, isWithQuestion), !isWide && isPaced(view));
  const fixes = /** @type {{fixes: Fix[]} | null} */ (useFetched(mode?.name === "correct" && "/api/fixes", view.revision))?.fixes ?? [];
  const boardOnShow = useBoardAfter(view, onShow.hidesQuestion && !mode ? onShow.scenes.at(-1)?.number : undefined);
  const ahead = useForecast(view, mode);
  const fixing = mode?.name === "correct" ? fixingOf(mode, setMode, fixes) : null;
  const prompt = mode || view.thinking || onShow.hidesQuestion ? null : view.prompt;
  useTrayHold(view, mode !== null && mode.name !== "forecast");
  useVoice(view, onShow.isSettled ? onShow.scenes : [], speaker !== "");
  useKeyboard(`${draft.question} ${mode?.name} ${view.thinking} ${onShow.key} ${onShow.hidesQuestion}`);
  useLayoutEffect(() => setSeen(null), [draft.question, mode?.name]);
  useLayoutEffect(() => document.querySelector(".asked .followed")?.scrollIntoView({ block: "nearest" }), [litOf(view)?.option]);

  /** @param {unknown} value */
  function send(value) {
    change({ begun: false });
    setOpened(null);
    act("/api/answer", { value });
  }
  const next = () => (onShow.through === null ? onShow.turnPage() : act("/api/next", { through: onShow.through }));
  /** @param {Mode} wanted */
  function begin(wanted) {
    setOpened(null);
    setMode(wanted);
  }
  /** @param {string} place */
  function inspect(place) {
    if (mode?.name === "correct") setMode({ ...mode, place, subject: "" });
    if (mode?.name === "forecast" && ahead?.places.includes(place)) setMode({ ...mode, place: place === mode.place ? "" : place });
    else if (!fixing?.places.has(place)) setSeen(place);
  }

  const lines = mode ? (ahead?.forecast ?? []) : onShow.scenes.flatMap((scene) => scene.lines);
  const forecast = mode?.name === "forecast" ? { place: mode.place, places: ahead?.places ?? [] } : undefined;
  const play = playOf({ view, prompt, draft, change, send, lines, inspect, fixing, forecast });
  /** @type {Asked | null} */
  const asked = prompt && {
    view, prompt, draft, change, send, next, typesDice, setTypesDice,
    isDrawn: hasPlaces(drawing),
    isFollowing: Boolean(litOf(view)) && !own.begun,
    openList: (group) => setOpened({ name: "list", group, question: draft.question }),
  };

  /** @returns {Shown} */
  function current() {
    if (mode?.name === "correct") return correcting(mode, setMode, fixes, play.stage);
    if (mode?.name === "amend" && view.amend) return amending(mode, setMode, view.amend);
    if (mode?.name === "forecast") return forecasting(mode, setMode, ahead);
    if (asked) return asking(asked);
    if (onShow.hidesQuestion) return { actions: html`<${Next} linesLeft=${view.checking ? onShow.linesLeft : 0} onNext=${next} />` };
    return view.result ? ended(view.result) : { title: say("Shambler is thinking…"), actions: html`<p class="thinking" aria-hidden="true" />` };
  }
  const { title, body, actions, row } = current();

  const board = mode?.name === "correct" ? withEdits(view.board, mode.edits) : boardOnShow;
  const needsBoard = mode ? mode.name !== "amend" : asked && isOnBoard(asked);
  const standing = html`<${Players} drawing=${drawing} view=${view} me=${me} />`;
  const aside = drawing?.Aside && html`<${drawing.Aside} view=${view} play=${play} />`;
  const guarded = { role: "group", "aria-disabled": String(table.isFresh) };

  /** @returns {[title: string, content: unknown, foot?: unknown] | undefined} */
  function sheet() {
    switch (opened?.name) {
      case "details": return [say("Rules & details"), html`<${Details} view=${view} setMode=${begin}>${standing}${aside}<//>`];
      case "list": {
        if (!row || opened.question !== draft.question) return undefined;
        const options = optionsOf(prompt).filter(({ group }) => !opened.group || group === opened.group);
        return [say("Answers"), html`<${OptionList} options=${options} row=${row} />`, prompt?.kind === "allocate" && actions];
      }
    }
  }
  const [sheetTitle, content, foot] = sheet() ?? [];
  const isBusy = !isWide && lines.length > 0;
  const kind = mode?.name ?? (onShow.hidesQuestion ? "next" : (view.prompt?.kind ?? "result"));

  return html`<${Topics.Provider} value=${topics}><main class="screen ${needsBoard ? "needs-board" : ""} ${asked?.isFollowing ? "following" : ""} ${isBusy ? "busy" : ""}" data-revision=${view.revision}
    data-shown=${onShow.key} data-kind=${kind} style=${{ "--seat": seatPaint(view, whoseTurn(view, onShow)) }}>
    <${Band} view=${view} name=${whoseTurn(view, onShow)} me=${me}><${MenuButton} /><//>
    <${Meters} meters=${isWide ? view.meters : view.meters.slice(0, 2)} />
    <div class="side">
      ${!mode && html`<${Scenes} view=${view} onShow=${onShow} hasReasons=${isWide} onAmend=${() => begin(startAmending(view))} />`}
      ${(title || prompt) && html`<${Question} view=${view} me=${me} title=${title} />`}
      <div class="asked" key="${draft.question} ${mode?.name}" aria-label=${say("Answers")} tabindex="0" ...${guarded}>
        ${body}${prompt?.link && html`<a class="button option list span-6" href=${prompt.link.path}>${prompt.link.label}</a>`}
      </div>
      <div class="dock" ...${guarded}>
        <div class="actions" aria-busy=${table.sent === view.revision}>${actions}</div>
        <${Tools} view=${view} turnBack=${onShow.turnBack} isLesson=${view.teaching && onShow.scenes.some(({ topic }) => topic)} onDetails=${() => setOpened({ name: "details" })} />
      </div>
    </div>
    <div class="board" aria-label=${say("Board")} ...${guarded}>
      <${Board} drawing=${drawing} view=${{ ...view, board }} play=${play} seen=${seen} onSeen=${() => setSeen(null)} onFail=${giveUpDrawing}
        onCorrect=${!mode && view.prompt && (() => begin(startCorrecting(seen ?? "")))} />
    </div>
    ${isWide && html`<div class="foot">${standing}</div>`}
    ${sheetTitle && html`<${Sheet} key=${sheetTitle} title=${sheetTitle} foot=${foot} onClose=${() => setOpened(null)}>${content}<//>`}
  </main><//>`;
}

/** @param {{linesLeft: number, onNext: () => void}} props */
function Next({ linesLeft, onNext }) {
  return html`<button class="option primary next" onClick=${onNext}>
    <span>${say("Next")}${linesLeft > 0 && html`<small>${sayCount("{count} more", "{count} more", linesLeft)}</small>`}</span>
  </button>`;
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

/** @param {{view: View, turnBack: (() => void) | null, isLesson: boolean, onDetails: () => void}} props */
function Tools({ view: { undo, redo, thinking }, turnBack, isLesson, onDetails }) {
  return html`<div class="tools">
    ${(undo || thinking || turnBack) && html`<button class="quiet undo" title=${thinking ? null : undo?.full} onClick=${turnBack ?? (() => act("/api/undo"))}>${say("Undo")}</button>`}
    ${redo && !thinking && html`<button class="quiet redo" title=${redo.full} onClick=${() => act("/api/redo")}>${say("Redo")}</button>`}
    <span class="grow" />
    ${isLesson && html`<button class="quiet" onClick=${() => act("/api/teach", { on: false })}>${say("Stop teaching")}</button>`}
    <button class="quiet" aria-haspopup="dialog" onClick=${onDetails}>${say("Rules & details")}</button>
  </div>`;
}

/** @param {NonNullable<View["result"]>} result @returns {Shown} */
function ended(result) {
  return {
    title: result.text,
    body: html`<${Fates} result=${result} />`,
    actions: html`<button onClick=${() => act("/api/again")}>${say("Play again")}</button><a class="button primary" href="#recap">${say("See the recap")}</a>`,
  };
}
