// The box on a page: its OLED, its buttons and its tray.

import { get, join, post } from "/static/api.js";
import { showPicture } from "/static/camera/picture.js";
import { watch } from "/static/live.js";
import { say } from "/static/words.js";

// A shorter press goes as one tap, so that a slow network cannot stretch it into a hold.
const HOLD_MS = 200;
const STATES = { waiting: say("Waiting for a throw."), moving: say("Rolling…"), read: say("Read.") };

const byId = (id) => document.getElementById(id);
const buttons = [...document.querySelectorAll("[data-button]")];
const pressed = new Map();
let sending = Promise.resolve();
let revision;

/** Presses reach the box in the order in which they were made. */
function send(path, body) {
  sending = sending
    .then(() => post(path, body))
    .then(
      () => (byId("problem").textContent = ""),
      (error) => (byId("problem").textContent = error.message),
    );
}

const drive = (button, down) => send("/api/box/press", { button: button.dataset.button, down });

function push(button) {
  if (pressed.has(button)) return;
  const press = { isHeld: false };
  if (!button.closest(".gestures")) press.timer = setTimeout(() => drive(button, (press.isHeld = true)), HOLD_MS);
  pressed.set(button, press);
  button.classList.add("down");
}

function release(button) {
  const press = pressed.get(button);
  if (!press) return;
  pressed.delete(button);
  clearTimeout(press.timer);
  button.classList.remove("down");
  drive(button, press.isHeld ? false : undefined);
}

/** Enter belongs to a link or another button that has the focus, and all keys to the dialog. */
function buttonFor(event) {
  if (event.ctrlKey || event.altKey || event.metaKey || event.target.closest("dialog")) return;
  if (event.key === "Enter" && event.target.matches("a, button")) return;
  return buttons.find((button) => button.dataset.keys.split(" ").includes(event.key));
}

function showScreen({ png, words }) {
  Object.assign(byId("oled"), { src: `data:image/png;base64,${png}`, hidden: false });
  byId("words").textContent = words;
}

const stateOf = ({ state, counted }) => (counted && state === "waiting" ? say("Throw again.") : STATES[state]);

function showTray(view) {
  const tray = view.status.tray;
  revision = view.revision;
  byId("tray").hidden = !tray;
  if (!tray) return;
  const isWanted = view.prompt?.kind === "roll";
  const state = isWanted ? tray.text || stateOf(tray) : say("No throw is wanted now.");
  byId("state").textContent = view.faults.camera ?? state;
  byId("throw").hidden = !tray.can_throw;
  byId("throw").disabled = !isWanted;
}

async function begin() {
  byId("join").hidden = await join();
  if (!byId("join").hidden) return;
  watch("/api/box/screen", showScreen, async (isLive) => {
    byId("problem").textContent = isLive ? "" : say("The box does not answer. Trying again…");
    // A box that has restarted under another table code does answer, and refuses the stream.
    if (!isLive && (await get("/api/join").catch(() => null))?.joined === false) location.reload();
  });
  watch("/api/events", showTray);
  showPicture(byId("picture"));
}

for (const button of buttons) {
  button.onpointerdown = (event) => event.button === 0 && push(button);
  button.onpointerup = button.onpointerleave = () => release(button);
  button.onclick = (event) => event.detail === 0 && drive(button);
  button.oncontextmenu = (event) => event.preventDefault();
}
// A clicked button must not take the focus, or Enter would then press it and not OK.
for (const button of [...buttons, byId("throw")]) button.onmousedown = (e) => e.preventDefault();

addEventListener("keydown", (event) => {
  const button = buttonFor(event);
  if (button) {
    event.preventDefault();
    push(button);
  } else if (event.key.toLowerCase() === "t" && !event.ctrlKey && !event.target.closest("dialog")) {
    byId("throw").click();
  }
});
addEventListener("keyup", (event) => release(buttonFor(event)));
addEventListener("blur", () => buttons.forEach(release));
byId("throw").onclick = () => send("/api/camera/throw", { revision });
byId("join").onclick = begin;
await begin();
