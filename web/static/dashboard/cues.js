// @ts-check
// How a screen gets attention: a buzz for its owner, and the table's bulletins if it is the speaker.

/** @import { PageProps, Prefs, View } from "./types.js" */
import { useEffect, useRef, useState } from "../vendor/preact.js";
import { stayAwake } from "./awake.js";
import { keep, recall } from "./kept.js";
import { audio, sound, speak } from "./sounds.js";

const TURN_BUZZ = [120, 60, 120];
const ATTACK_BUZZ = [400, 100, 400];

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

/** The battle in which this player is attacked, or the places that Shambler's own dice have just taken from them.
 * @param {View} view @param {string} me */
function attackOn({ prompt, turn, seats, checklist, put_back }, me) {
  if (!me || turn === me || put_back) return "";
  if (prompt?.defender === me) return `at ${prompt.places}`;
  const id = seats.find(({ name }) => name === me)?.id ?? "";
  const changes = checklist.flatMap((item) => item.changes ?? []);
  return changes.filter(({ before, after }) => Object.values(before).includes(id) && !Object.values(after).includes(id))
    .map(({ place }) => place).join();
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
    document.title = isWanted ? "▶ Your turn · Shambler" : "Shambler";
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
    const entry = view.recent.at(-1);
    const isNews = view.put_back ? view.put_back.from_step === view.step : view.step > before.step;
    if (!speaker || !entry || !isNews) return;
    sound(entry.sound);
    if (entry.bulletin.length) speak(entry.bulletin);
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
    addEventListener("click", unlock, { once: true, capture: true });
    return () => removeEventListener("click", unlock, { capture: true });
  }, []);

  useEffect(() => (awake ? stayAwake() : undefined), [awake]);
}
