// @ts-check
// The settings that a builder meets. Each change waits for OK on the box.

import { get } from "../api.js";
import { html, useEffect, useState } from "../vendor/preact.js";
import { say } from "../words.js";
import { AS_TYPED } from "./wifi.js";

/**
 * @typedef {string | number | boolean} Value
 * @typedef {{key: string, label: string, choices: [Value, string][]}} Setting
 * @typedef {import("./change.js").Changing} Changing
 */

/** @type {Setting[]} */
const PARTS = [
  { key: "panel.controller", label: say("The screen's kind"), choices: [["ssd1306", "SSD1306"], ["sh1106", "SH1106"]] },
  { key: "panel.upside_down", label: say("Its way up"), choices: [[false, say("Upright")], [true, say("Upside down")]] },
  { key: "panel.address", label: say("Its address"), choices: [[0x3c, "0x3C"], [0x3d, "0x3D"]] },
  { key: "buzzer.kind", label: say("Buzzer"), choices: [["none", say("None")], ["active", say("Active")], ["passive", say("Passive")]] },
  { key: "camera.mains_hz", label: say("Mains frequency"), choices: [[50, "50 Hz"], [60, "60 Hz"]] },
];

/** @type {Setting} */
const HOTSPOT = {
  key: "hotspot.enabled",
  label: say("Own Wi-Fi, when there is no other"),
  choices: [[true, say("On")], [false, say("Off")]],
};

/** @param {{setting: Setting, value: Value, changing: Changing}} props */
function Choices({ setting: { key, label, choices }, value, changing }) {
  /** @param {Value} choice */
  const choosing = (choice) => () => choice !== value && changing.ask("/api/settings", { [key]: choice });
  return html`<fieldset>
    <legend>${label}</legend>
    <div class="row">
      ${choices.map(
        ([choice, name]) => html`<button class="grow" aria-pressed=${choice === value} onClick=${choosing(choice)}>${name}</button>`,
      )}
    </div>
  </fieldset>`;
}

/** @param {{name: Value, changing: Changing}} props */
function OwnWifi({ name, changing }) {
  /** @param {SubmitEvent} event */
  function save(event) {
    event.preventDefault();
    const typed = [...new FormData(/** @type {HTMLFormElement} */ (event.target))].filter(([, value]) => value);
    const whatNext = say("Phones that are on it must join it again. The box shows how.");
    changing.ask("/api/settings", Object.fromEntries(typed), whatNext);
  }
  return html`<details>
    <summary>${say("Its name and password")}</summary>
    <form class="stack" onSubmit=${save}>
      <label class="field">${say("Name")}<input name="hotspot.name" required defaultValue=${name} ...${AS_TYPED} /></label>
      <label class="field">${say("A new password, if you like")}<input name="hotspot.password" minlength="8" maxlength="63" ...${AS_TYPED} /></label>
      <button>${say("Save")}</button>
    </form>
  </details>`;
}

/** @param {{changing: Changing, isInstalled: boolean}} props */
export function Settings({ changing, isInstalled }) {
  const [values, setValues] = useState(/** @type {Record<string, Value> | null} */ (null));
  useEffect(() => void get("/api/settings").then((reply) => setValues(reply.settings), () => {}), [changing.ended]);
  if (!values) return null;
  return html`<section class="card stack">
    <h2>${say("Settings")}</h2>
    ${[...PARTS, ...(isInstalled ? [HOTSPOT] : [])].map(
      (setting) => html`<${Choices} setting=${setting} value=${values[setting.key]} changing=${changing} />`,
    )}
    ${isInstalled && html`<${OwnWifi} name=${values["hotspot.name"]} changing=${changing} />`}
  </section>`;
}
