// @ts-check
// Keeping a phone's screen on. Plain http has no Wake Lock, so there a silent, unseen video plays.

import { audio } from "./sounds.js";

/** Holds at once where the browser allows that, or else from the next tap, and returns a function that lets go. */
export function stayAwake() {
  const stop = new AbortController();
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  /** @type {HTMLVideoElement | undefined} */
  let video;
  async function hold() {
    if (document.hidden) return;
    if (navigator.wakeLock) {
      if (!lock || lock.released) lock = await navigator.wakeLock.request("screen");
    } else {
      video ??= silentVideo();
      if (video.paused) await video.play();
    }
  }
  const tryToHold = () => hold().catch(() => {}); // A refusal, as on low battery, is tried again at the next tap.
  addEventListener("click", tryToHold, { signal: stop.signal });
  document.addEventListener("visibilitychange", () => (navigator.wakeLock || video) && tryToHold(), { signal: stop.signal });
  if (navigator.wakeLock) tryToHold();
  return () => {
    stop.abort();
    lock?.release();
    video?.remove();
  };
}

/** Chrome wants it to fill much of the window. Only Safari gets a sound track, which it needs and which stops a phone's music. */
function silentVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const paint = () => canvas.getContext("2d")?.fillRect(0, 0, 16, 16);
  const stream = canvas.captureStream();
  if (navigator.vendor.startsWith("Apple")) stream.addTrack(audio().createMediaStreamDestination().stream.getAudioTracks()[0]);
  const video = Object.assign(document.createElement("video"), { srcObject: stream, playsInline: true, className: "awake" });
  video.setAttribute("aria-hidden", "true");
  document.body.append(video);
  const timer = setInterval(() => (video.isConnected ? paint() : clearInterval(timer)), 1000);
  paint();
  return video;
}
