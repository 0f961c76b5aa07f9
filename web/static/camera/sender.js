// @ts-check
// Sends this phone's video to the box, a JPEG at a time, for as long as it is the camera.

import { post } from "../api.js";
import { stayAwake } from "../dashboard/awake.js";
import { say } from "../words.js";

const QUALITY = 0.72;
const RETRY_MS = 500;
const WANTED = { video: { facingMode: { ideal: "environment" }, width: { ideal: 1024 }, height: { ideal: 768 } } };
const TICKET = "shambler-camera-ticket";

/** Whether this phone was the camera when the page was last open. */
export const wasTheCamera = () => localStorage.getItem(TICKET) !== null;

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function openCamera() {
  try {
    return await navigator.mediaDevices.getUserMedia(WANTED);
  } catch (error) {
    throw new Error(
      error instanceof DOMException && error.name === "NotAllowedError"
        ? say("The browser may not use the camera. Allow it in this site's settings, and try again.")
        : say("This phone's camera did not start. Close any other app that uses it, and try again."),
    );
  }
}

/** @param {MediaStream} stream */
function closeCamera(stream) {
  for (const track of stream.getTracks()) track.stop();
}

/**
 * @param {HTMLVideoElement} video
 * @param {HTMLCanvasElement} canvas
 * @param {number} longSide
 * @returns {Promise<Blob | null>}
 */
function snap(video, canvas, longSide) {
  const scale = Math.min(1, longSide / Math.max(video.videoWidth, video.videoHeight));
  canvas.width = Math.round(video.videoWidth * scale);
  canvas.height = Math.round(video.videoHeight * scale);
  canvas.getContext("2d")?.drawImage(video, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
}

/**
 * With its last ticket, the phone goes on with the tray's mark and colours.
 * @param {boolean} isAsked Somebody has just asked for this phone, so it may start afresh.
 * @returns {Promise<{ ticket: string, long_side: number }>}
 */
async function begin(isAsked) {
  const last = localStorage.getItem(TICKET);
  try {
    const begun = await post(`/api/camera/phone?ticket=${last ?? ""}`);
    localStorage.setItem(TICKET, begun.ticket);
    return begun;
  } catch (error) {
    if (last === null || /** @type {{ status?: number }} */ (error).status !== 409) throw error;
    localStorage.removeItem(TICKET);
    if (isAsked) return begin(isAsked);
    throw error;
  }
}

/**
 * Plays the camera in `video`, and sends it until `signal` aborts. Rejects, in words for a player,
 * if it cannot start or the box turns it away.
 * @param {HTMLVideoElement} video
 * @param {AbortSignal} signal
 * @param {boolean} isAsked
 */
export async function send(video, signal, isAsked) {
  let stream = await openCamera();
  const letSleep = stayAwake();
  try {
    const { ticket, long_side } = await begin(isAsked);
    const canvas = document.createElement("canvas");
    while (!signal.aborted) {
      const began = performance.now();
      let next = RETRY_MS;
      // A phone that has slept ends its camera's stream, or pauses the video.
      if (!document.hidden && !stream.active) stream = await openCamera();
      if (video.srcObject !== stream) video.srcObject = stream;
      if (video.paused) await video.play().catch(() => {});
      const isLive = !document.hidden && !video.paused && !stream.getVideoTracks()[0].muted;
      const jpeg = isLive && (await snap(video, canvas, long_side));
      if (jpeg) next = await deliver(`ticket=${ticket}&ms=${began.toFixed(1)}`, jpeg);
      await pause(began + next - performance.now());
    }
    localStorage.removeItem(TICKET);
    await post("/api/camera/phone/stop", { ticket });
  } finally {
    closeCamera(stream);
    letSleep();
  }
}

/**
 * Resolves to the milliseconds until the next frame. One that the Wi-Fi loses, or a box that is
 * restarting, is only a frame.
 * @param {string} query
 * @param {Blob} jpeg
 * @returns {Promise<number>}
 */
async function deliver(query, jpeg) {
  const options = { method: "POST", body: jpeg, signal: AbortSignal.timeout?.(2000) };
  const response = await fetch(`/api/camera/phone/frame?${query}`, options).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response || !answer || response.status === 429 || response.status >= 500) return RETRY_MS;
  if (!response.ok) throw new Error(answer.error);
  return answer.next_ms;
}
