// @ts-check
// How a screen gets attention: a buzz for its owner, and the table's bulletins if it is the speaker.

/** @import { Entry, OnShow, PageProps, Prefs, View } from "./types.js" */
import { post } from "../api.js";
import { useEffect, useRef, useState } from "../vendor/preact.js";
import { say } from "../words.js";
import { stayAwake } from "./awake.js";
import { keep, recall } from "./kept.js";
import { audio, sound, speak } from "./sounds.js";
import { attempt } from "./table.js";

const TURN_BUZZ = [120, 60, 120];
const ATTACK_BUZZ = [400, 100, 400];

/** Makes this screen the table's one speaker. Call it in a tap. @param {PageProps["setPrefs"]} setPrefs */
export async function becomeSpeaker(setPrefs) {
  const speaker = Math.random().toString(36).slice(2);
  setPrefs({ speaker });
  sound("outbreak");
  speak([say("Shambler is on the air.")]);
  if (!(await attempt(() => post("/api/speaker", { screen: speaker })))) setPrefs({ speaker: "" });
}

/** `speaker` is the name under which this screen became the speaker, or "". @returns {[Prefs, PageProps["setPrefs"]]} */
export function usePrefs() {
  const [prefs, setPrefs] = useState(() => /** @type {Prefs} */ ({
    me: "", speaker: "", chimes: false, awake: true, ...recall("localStorage", "prefs", {}),
  }));
  useEffect(() => keep("localStorage", "prefs", prefs), [prefs]);
  return [prefs, (changes) => setPrefs((old) => ({ ...old, ...changes }))];
}

export function buzz(pattern = TURN_BUZZ) {
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(pattern);
}

/** The battle in which this player is attacked, or the places where Shambler's own dice have just cost them pieces.
 * @param {View} view @param {string} me */
function attackOn({ prompt, turn, seats, scenes, checking }, me) {
  if (!me || turn === me || checking) return "";
  if (prompt?.defender === me) return `at ${prompt.places}`;
  const id = seats.find(({ name }) => name === me)?.id;
  const orders = scenes.flatMap(({ lines }) => lines).flatMap((line) => line.orders ?? []);
  return orders.filter(({ verb, piece, verdict }) => ["remove", "swap"].includes(verb) && !verdict && piece?.endsWith(`:${id}`)).map(({ place }) => place).join();
}

/** The speaker tells each scene once, as it comes on show, or else the step. It tells nothing that was there when the page opened.
 * @param {View} view @param {OnShow["scenes"]} scenes @param {boolean} isSpeaker */
export function useVoice(view, scenes, isSpeaker) {
  const told = useRef({ revision: view.revision, step: view.step, scenes: Number.POSITIVE_INFINITY }).current;
  const last = scenes.at(-1)?.number ?? -1;
  useEffect(() => {
    const entry = /** @type {Entry} */ (view.recent.at(-1));
    const isAnother = view.revision !== told.revision;
    const isNews = isAnother && (view.step > told.step ? !view.checking : view.step === told.step && entry.given.amended);
    if (isAnother) Object.assign(told, { revision: view.revision, step: view.step, scenes: isNews && !view.checking ? -1 : Number.POSITIVE_INFINITY });
    const hasScenes = view.scenes.length > 0 && !view.checking && !view.result;
    const fresh = hasScenes ? scenes.filter(({ number }) => number > told.scenes) : isNews ? [entry] : [];
    told.scenes = Math.max(told.scenes, last);
    if (!isSpeaker || !fresh.length) return;
    const loudest = fresh.find(({ big }) => big) ?? fresh.find((each) => each.sound);
    sound(loudest?.sound ?? "");
    if (loudest?.big) sound("drum");
    speak(fresh.flatMap(({ bulletin }) => bulletin ?? []), isAnother);
  }, [view.revision, last]);
}

/** @param {View | null} view @param {Prefs} prefs @param {PageProps["setPrefs"]} setPrefs */
export function useCues(view, { me, speaker, chimes, awake }, setPrefs) {
  /** @param {number[]} pattern @param {string} name */
  function cue(pattern, name) {
    buzz(pattern);
    if (chimes) sound(name);
  }
  const isWanted = me !== "" && Boolean(view?.prompt) && (view?.prompt?.actor === me || view?.turn === me);
  const attack = view?.game ? attackOn(view, me) : "";
  useEffect(() => {
    document.title = isWanted ? `▶ ${say("Your turn")} · Shambler` : "Shambler";
    if (isWanted && !attack) cue(TURN_BUZZ, "chime");
  }, [isWanted]);
  useEffect(() => {
    if (attack) cue(ATTACK_BUZZ, "alarm");
  }, [attack]);

  const last = useRef(view);
  useEffect(() => {
    const before = last.current;
    last.current = view;
    if (!view || !before || view.saved_id !== before.saved_id) return;
    const mine = before.seats.find(({ name }) => name === me);
    const renamed = view.seats.find(({ id, name }) => id === mine?.id && name !== me);
    if (renamed) setPrefs({ me: renamed.name });
  }, [view?.revision]);

  const claimed = view?.status.speaker;
  useEffect(() => {
    if (speaker && claimed && claimed !== speaker) setPrefs({ speaker: "" });
  }, [claimed]);

  // After a reload, sound needs a tap, and iOS drops all speech until some is spoken inside one.
  useEffect(() => {
    if (!speaker && !chimes) return;
    function unlock() {
      audio();
      if (speaker) speak([" "]);
    }
    for (const type of ["click", "keydown"]) addEventListener(type, unlock, { once: true, capture: true });
  }, []);

  useEffect(() => (awake ? stayAwake() : undefined), [awake]);
}
