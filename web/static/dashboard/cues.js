// How a phone gets its owner's attention: a cue on their turn, narration, and staying awake.

import { useEffect, useRef, useState } from "../vendor/preact.js";
import { keep, recall } from "./kept.js";

export function usePrefs() {
  const [prefs, setPrefs] = useState(() => ({ me: "", speaks: false, awake: true, ...recall("localStorage", "prefs", {}) }));
  return [prefs, (changes) => {
    keep("localStorage", "prefs", { ...prefs, ...changes });
    setPrefs({ ...prefs, ...changes });
  }];
}

export function useCues(view, { me, speaks, awake }) {
  const isMine = Boolean(view?.prompt) && (view.prompt.actor === me || (me !== "" && view.turn === me));
  useEffect(() => {
    document.title = isMine ? "▶ Your turn · Shambler" : "Shambler";
    if (isMine) cue();
  }, [isMine]);

  const heard = useRef();
  useEffect(() => {
    const before = heard.current;
    heard.current = view;
    if (speaks && before && view.game) say(narration(before, view));
  }, [view?.revision]);

  useEffect(() => (awake ? stayAwake() : undefined), [awake]);
}

/** What has just happened, then what is asked. After an undo, only what is asked. */
function narration(before, { recent, step, prompt, result }) {
  const isNews = step > before.step || recent.at(-1).given.amended;
  const lines = isNews ? recent.at(-1).lines.map((line) => line.full) : [];
  const asked = isNews && prompt?.text === before.prompt?.text ? [] : [prompt?.text ?? result.text];
  return [...lines, ...asked];
}

export function say(lines) {
  window.speechSynthesis?.cancel();
  for (const line of lines) {
    window.speechSynthesis?.speak(Object.assign(new SpeechSynthesisUtterance(line), { lang: "en" }));
  }
}

// Browsers allow sound only after a tap, so the first tap makes it ready.
let audio;
function sound() {
  audio ??= new AudioContext();
  audio.resume();
  return audio;
}
addEventListener("click", () => recall("localStorage", "prefs", {}).me && sound(), { capture: true });

export function cue() {
  if (navigator.userActivation?.hasBeenActive === false) return;
  navigator.vibrate?.([120, 60, 120]);
  const context = sound();
  const [tone, gain, now] = [context.createOscillator(), context.createGain(), context.currentTime];
  tone.frequency.setValueAtTime(392, now);
  tone.frequency.setValueAtTime(587, now + 0.14);
  gain.gain.setValueAtTime(0.25, now);
  gain.gain.exponentialRampToValueAtTime(0.001, now + 0.6);
  tone.connect(gain).connect(context.destination);
  tone.start();
  tone.stop(now + 0.6);
}

/** Plain http has no Wake Lock. There a silent, unseen video plays, as a film keeps a screen on. */
function stayAwake() {
  const stop = new AbortController();
  let lock, video;
  async function hold() {
    if (document.hidden) return;
    if (navigator.wakeLock) {
      if (!lock || lock.released) lock = await navigator.wakeLock.request("screen");
    } else {
      video ??= silentFilm();
      if (video.paused) await video.play();
    }
  }
  const tryToHold = () => hold().catch(() => {}); // A refusal, as on low battery, is tried at the next tap.
  addEventListener("click", tryToHold, { signal: stop.signal });
  document.addEventListener("visibilitychange", () => (lock || video) && tryToHold(), { signal: stop.signal });
  return () => {
    stop.abort();
    lock?.release();
    video?.remove();
  };
}

/** Chrome wants it to fill much of the window, and Safari wants a sound track. */
function silentFilm() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const pen = canvas.getContext("2d");
  const film = canvas.captureStream();
  film.addTrack(sound().createMediaStreamDestination().stream.getAudioTracks()[0]);
  const video = Object.assign(document.createElement("video"), { srcObject: film, playsInline: true, className: "awake" });
  video.setAttribute("aria-hidden", "true");
  document.body.append(video);
  const timer = setInterval(() => (video.isConnected ? pen.fillRect(0, 0, 16, 16) : clearInterval(timer)), 1000);
  pen.fillRect(0, 0, 16, 16);
  return video;
}
