// @ts-check
// A photo of a throw, from the phone's own camera app. That needs no secure page.

import { post } from "../api.js";
import { shrunk } from "./shrink.js";

/** It stays in the page, as Safari forgets an input that is not. */
const input = Object.assign(document.createElement("input"), { type: "file", accept: "image/*,.heic", hidden: true });
input.setAttribute("capture", "environment");
document.body.append(input);

/**
 * Call it from a tap. Resolves once the box has read the photo, or the player has taken none.
 * @param {number} revision
 * @returns {Promise<void>}
 */
export async function photograph(revision) {
  input.value = "";
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  const file = input.files?.[0];
  if (file) await post(`/api/camera/photo?revision=${revision}`, await shrunk(file));
}
