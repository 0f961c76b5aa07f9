// @ts-check
// What the doctor finds, the settings in use, and the download for a bug report.

import { get } from "../api.js";
import { html, render, useEffect, useState } from "../vendor/preact.js";

/**
 * @typedef {{part: string, verdict: "MEND" | "note" | "ok", text: string}} Finding
 * @typedef {Record<string, string | number | boolean>} Section
 * @typedef {{findings: Finding[], settings: Record<string, Section>, installed: boolean}} Report
 */

const WORST_FIRST = ["MEND", "note", "ok"];

/** @param {{findings: Finding[]}} props */
function Findings({ findings }) {
  const sorted = WORST_FIRST.flatMap((verdict) => findings.filter((each) => each.verdict === verdict));
  const faults = findings.filter((each) => each.verdict === "MEND").length;
  return html`<section class="card">
    <h2 role="status">${faults || "Nothing"} to mend</h2>
    <ul class="plain findings">
      ${sorted.map(
        ({ part, verdict, text }) =>
          html`<li><span class="mark ${verdict}">${verdict}</span><span><strong>${part}.</strong> ${text}</span></li>`,
      )}
    </ul>
  </section>`;
}

/** @param {{name: string, keys: Section}} props */
function InUse({ name, keys }) {
  /** @type {(key: string, value: Section[string]) => string} */
  const asTyped = (key, value) =>
    key === "address" ? `0x${Number(value).toString(16).toUpperCase()}` : JSON.stringify(value);
  return html`<section class="card">
    <h2>${name} settings</h2>
    <table class="in-use">
      ${Object.entries(keys).map(
        ([key, value]) => html`<tr><th scope="row">${key}</th><td>${asTyped(key, value)}</td></tr>`,
      )}
    </table>
  </section>`;
}

function CheckUp() {
  const [report, setReport] = useState(/** @type {Report | null} */ (null));
  const [problem, setProblem] = useState("");
  const [isBusy, setBusy] = useState(true);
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
  useEffect(() => void check(), []);

  return html`
    ${problem && html`<p class="error" role="alert">${problem}</p>`}
    ${report && html`<${Findings} findings=${report.findings} />`}
    <button disabled=${isBusy} onClick=${check}>${isBusy ? "Checking…" : "Check again"}</button>
    ${report &&
    html`
      <section class="card stack">
        <h2>Report a bug</h2>
        <p>
          One file with this page, the last lines of the log, and the game on the table with its
          players' names. It leaves out the table code, the keys and the hotspot's password.
        </p>
        <a class="button primary" href="/api/diagnostics/bug-report" download>Download the report</a>
      </section>
      <${InUse} name="Camera" keys=${report.settings.camera} />
      <${InUse} name="Panel" keys=${report.settings.panel} />
      <p class="dim">
        ${report.installed
          ? "To change one, edit /etc/shambler/settings.toml and restart the box."
          : "To change one, start Shambler with a settings file. See docs/hardware.md."}
      </p>
    `}
  `;
}

render(html`<${CheckUp} />`, /** @type {HTMLElement} */ (document.getElementById("check-up")));
