// @ts-check
// The stage, for a TV: the map, the scene as it plays, its orders, and how the game stands. It takes no answers.

/** @import { OnShow, PageProps, View } from "../types.js" */
import { html, render, useEffect, useState } from "../../vendor/preact.js";
import { say, sayCount } from "../../words.js";
import { becomeSpeaker, useCues, usePrefs, useVoice } from "../cues.js";
import { keep, recall } from "../kept.js";
import { Board, Players, useBoardAfter, useDrawing } from "../play/board.js";
import { blank, following } from "../play/draft.js";
import { Band, Fates, Meters, Question, seatPaint, whoseTurn } from "../play/heading.js";
import { playOf } from "../play/play.js";
import { overflowOf, useWindow } from "../play/room.js";
import { Scenes, useOnShow } from "../play/scenes.js";
import { connect, litOf, useTable } from "../table.js";
import { Followed } from "./followed.js";

const SCENE_MS = 2200;
/** A scene with more than this needs a wider column. */
const COLUMN_LETTERS = 330;
const nothing = () => {};

function TV() {
  const { view, live } = useTable();
  const [prefs, setPrefs] = usePrefs();
  useCues(view, { ...prefs, me: "" }, setPrefs);
  return html`
    ${live === false && html`<p class="warning offline" role="alert">${say("No word from the box. This may be out of date. Trying again…")}</p>`}
    ${view?.game
      ? html`<${Stage} key=${view.saved_id} view=${view} isSpeaker=${prefs.speaker !== ""} />`
      : html`<main class="waiting"><img src="/static/icon.svg" alt="" /><h1>Shambler</h1><p>${view && say("Start a game on the box or on a phone.")}</p></main>`}
    ${view && html`<${SoundOffer} setPrefs=${setPrefs} />`}`;
}

/** Asked once. Turning on another speaker silences this one. @param {{setPrefs: PageProps["setPrefs"]}} props */
function SoundOffer({ setPrefs }) {
  const [isAnswered, setAnswered] = useState(() => recall("localStorage", "offered sound", false) && location.hash !== "#sound");
  /** @param {boolean} isWanted */
  function answer(isWanted) {
    keep("localStorage", "offered sound", true);
    setAnswered(true);
    if (isWanted) becomeSpeaker(setPrefs);
    else setPrefs({ speaker: "" });
  }
  useEffect(() => /** @type {HTMLElement | null} */ (document.querySelector(".offer .primary"))?.focus(), []);
  return !isAnswered && html`<section class="offer card row">
    <b>${say("Sound on this screen?")}</b>
    <button class="primary" onClick=${() => answer(true)}>${say("Yes")}</button><button onClick=${() => answer(false)}>${say("No")}</button>
  </section>`;
}

/** The scenes on show play in turn, and the last one stays. @param {View} view @param {OnShow} onShow */
function usePlaying(view, { key, scenes }) {
  const [clock, setClock] = useState({ key, played: 0 });
  const played = clock.key === key ? clock.played : 0;
  const isStill = view.checking || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const at = isStill ? scenes.length - 1 : Math.min(played, scenes.length - 1);
  useEffect(() => {
    const timer = at < scenes.length - 1 ? setTimeout(() => setClock({ key, played: played + 1 }), SCENE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [key, played, scenes.length]);
  return at;
}

/** @param {{view: View, isSpeaker: boolean}} props */
function Stage({ view, isSpeaker }) {
  const [drawing, giveUp] = useDrawing(view.drawing);
  const onShow = useOnShow(view, useWindow(), () => overflowOf(".told"));
  const at = usePlaying(view, onShow);
  const scene = onShow.scenes[at];
  const isPlayedOut = at === onShow.scenes.length - 1;
  const board = useBoardAfter(view, scene?.number);
  useVoice(view, onShow.isSettled ? onShow.scenes.slice(0, at + 1) : [], isSpeaker);

  const prompt = view.thinking || onShow.hidesQuestion ? null : view.prompt;
  const draft = following(view, blank(view));
  const lines = onShow.scenes.slice(0, at + 1).flatMap((each) => each.lines);
  const replay = scene?.places?.length ? { key: `${view.revision} ${scene.number}`, places: scene.places, ms: SCENE_MS } : null;
  const given = { view, prompt: isPlayedOut ? prompt : null, draft, lines, replay, change: nothing, send: nothing, inspect: nothing, fixing: null };
  const isWordy = (view.scenes[view.scenes_done]?.lines ?? []).map(({ text }) => text).join().length > COLUMN_LETTERS;
  const title = view.result?.text ?? (view.thinking ? say("Shambler is thinking…") : undefined);
  return html`<main class="show ${isWordy ? "wordy" : ""}" data-revision=${view.revision} data-kind=${view.prompt?.kind ?? "result"} style=${{ "--seat": seatPaint(view, whoseTurn(view, onShow)) }}>
    <${Meters} meters=${view.meters} />
    <${Band} view=${view} name=${whoseTurn(view, onShow)} />
    <div class="board" inert>
      <${Board} drawing=${drawing} view=${{ ...view, board }} play=${{ ...playOf(given), isTV: true }} onFail=${giveUp} />
    </div>
    <div class="told">
      <${Scenes} view=${view} onShow=${onShow} playing=${scene?.number} hasReasons=${view.scenes.length - view.scenes_done <= 2} />
      ${onShow.hidesQuestion && html`<p class="more">${onShow.linesLeft > 0 && sayCount("{count} more to come", "{count} more to come", onShow.linesLeft)}</p>`}
      ${(title || prompt) && html`<${Question} view=${view} title=${title} />`}
      ${view.result && html`<${Fates} result=${view.result} />`}
      ${prompt && litOf(view) && html`<${Followed} prompt=${prompt} draft=${draft} />`}
    </div>
    <div class="foot"><${Players} drawing=${drawing} view=${view} /></div>
  </main>`;
}

render(html`<${TV} />`, /** @type {HTMLElement} */ (document.getElementById("app")));
connect();
