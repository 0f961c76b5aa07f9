// @ts-check
// Calls to the box. A refusal throws an Error with the box's own words and its `status`.

import { keep, recall } from "./dashboard/kept.js";
import { say } from "./words.js";

const PATIENCE_MS = 60_000;
const UPLOAD_PATIENCE_MS = 3_600_000;

/** The caller says what comes back. @typedef {ReturnType<JSON["parse"]>} Reply */

/** @param {string} method @param {string} path @param {object | string} [given] @returns {Promise<Reply>} */
async function call(method, path, given) {
  const isJson = given instanceof Object && !(given instanceof Blob);
  /** @type {Response} */
  let response;
  /** @type {Reply} */
  let content;
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), given instanceof Blob ? UPLOAD_PATIENCE_MS : PATIENCE_MS);
  try {
    response = await fetch(path, {
      method,
      body: isJson ? JSON.stringify(given) : /** @type {BodyInit | undefined} */ (given),
      headers: isJson ? { "Content-Type": "application/json" } : {},
      signal: giveUp.signal,
    });
    content = await (response.headers.get("Content-Type")?.includes("json") ? response.json() : response.text());
  } catch {
    throw new Error(say("The box did not answer. Check the Wi-Fi, then look whether that was taken."));
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return content;
  if (response.status === 401 && (await askForCode())) return call(method, path, given);
  throw Object.assign(new Error(content.error), { status: response.status });
}

export const get = (/** @type {string} */ path) => call("GET", path);
export const post = (/** @type {string} */ path, /** @type {object} */ body = {}) => call("POST", path, body);
export const put = (/** @type {string} */ path, /** @type {object | string} */ body) => call("PUT", path, body);
export const remove = (/** @type {string} */ path) => call("DELETE", path);

/** Resolves to true once this phone has joined, and asks for the table code if it has not. @returns {Promise<boolean>} */
export async function join() {
  return (await get("/api/join")).joined || askForCode();
}

/** @param {string} code */
async function giveCode(code) {
  await post("/api/join", { code });
  keep("localStorage", "joined", true);
}

/** @type {Promise<boolean> | null} */
let asking = null;

/** Nothing can be seen without the code, so the form stays until it has been given. */
function askForCode(problem = "") {
  const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog.join"));
  const [form, input, error, signedOut] = /** @type {[HTMLFormElement, HTMLInputElement, HTMLElement, HTMLElement]} */ (
    ["form", "input", ".error", ".signed-out"].map((part) => dialog.querySelector(part))
  );
  asking ??= new Promise((resolve) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      try {
        await giveCode(input.value);
      } catch (refusal) {
        error.textContent = /** @type {Error} */ (refusal).message;
        return input.select();
      }
      asking = null;
      dialog.close();
      resolve(true);
    };
    dialog.onclose = () => asking && dialog.showModal();
    form.reset();
    error.textContent = problem;
    signedOut.hidden = !recall("localStorage", "joined", false);
    dialog.showModal();
  });
  return asking;
}

// The box's QR code leads to /?code=..., which joins at once.
const code = new URLSearchParams(location.search).get("code");
if (code) {
  history.replaceState(null, "", location.pathname + location.hash);
  await giveCode(code).catch(async ({ message }) => (await get("/api/join")).joined || askForCode(message));
}
