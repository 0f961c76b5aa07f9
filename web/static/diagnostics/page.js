// @ts-check
// Check-up: what the doctor finds, the guided check, the Wi-Fi, the settings and the bug report.

import { get, join } from "../api.js";
import { html, render, useEffect, useState } from "../vendor/preact.js";
import { marked, say, translated } from "../words.js";
import { ChangeDialog, useChange } from "./change.js";
import { Guided } from "./guided.js";
import { Settings } from "./settings.js";
import { Wifi } from "./wifi.js";

/**
 * @typedef {{part: string, verdict: "MEND" | "note" | "ok", text: string}} Finding
 * @typedef {{findings: Finding[], installed: boolean}} Report
 */

const VERDICTS = { MEND: say("Mend"), note: say("Note"), ok: say("OK") };

/** @type {Record<string, string>} */
const PARTS = {
  box: marked("The box"),
  buttons: marked("Buttons"),
  buzzer: marked("Buzzer"),
  camera: marked("Camera"),
  games: marked("Games"),
  hotspot: marked("Own Wi-Fi"),
  network: marked("Network"),
  panel: marked("Screen"),
  power: marked("Power"),
  reader: marked("Dice reader"),
  storage: marked("Storage"),
};

/** @param {{findings: Finding[]}} props */
function Lines({ findings }) {
  return html`<ul class="plain findings">
    ${findings.map(
      ({ part, verdict, text }) => html`<li>
        <span class="mark ${verdict}">${VERDICTS[verdict]}</span>
        <span><strong>${translated(PARTS[part] ?? part)}.</strong> ${text}</span>
      </li>`,
    )}
  </ul>`;
}

/** @param {{findings: Finding[]}} props */
function Findings({ findings }) {
  const [faults, notes, sound] = Object.keys(VERDICTS).map((verdict) =>
    findings.filter((each) => each.verdict === verdict),
  );
  return html`
    <h2 role="status">${faults.length ? say("{count} to mend", { count: faults.length }) : say("Nothing to mend")}</h2>
    <${Lines} findings=${[...faults, ...notes]} />
    <details><summary>${say("What works")}</summary><${Lines} findings=${sound} /></details>
  `;
}

function CheckUp() {
  const [report, setReport] = useState(/** @type {Report | null} */ (null));
  const [problem, setProblem] = useState("");
  const [isBusy, setBusy] = useState(true);
  const changing = useChange();
  async function check() {
    setBusy(true);
    try {
      setReport(await get("/api/diagnostics"));
      setProblem("");
    } catch (error) {
      setProblem(/** @type {Error} */ (error).message);
    }
    setBusy(false);
  }
  useEffect(() => void check(), [changing.ended]);

  return html`
    <${Guided} />
    <section class="card stack">
      ${problem && html`<p class="error" role="alert">${problem}</p>`}
      ${report && html`<${Findings} findings=${report.findings} />`}
      <button disabled=${isBusy} onClick=${check}>${isBusy ? say("Checking…") : say("Check again")}</button>
    </section>
    <${Wifi} changing=${changing} />
    <${Settings} changing=${changing} isInstalled=${report?.installed} />
    <section class="card stack">
      <h2>${say("Report a bug")}</h2>
      <p>${say("One file with this page, the guided check, the log, and the game on the table with its players' names. It leaves out the table code, the keys and the passwords.")}</p>
      <a class="button" href="/api/diagnostics/bug-report" download>${say("Download the report")}</a>
    </section>
    <${ChangeDialog} changing=${changing} />
  `;
}

await join();
render(html`<${CheckUp} />`, /** @type {HTMLElement} */ (document.getElementById("check-up")));
