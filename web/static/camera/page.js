// The owner's page: what the camera sees, what it makes of it, and how to help it.

import { get, join, post } from "../api.js";
import { html, render, useEffect, useRef, useState } from "../vendor/preact.js";
import { Preview, Sources, ThisPhone, usePhoneCamera } from "./choice.js";
import { showPicture } from "./picture.js";

const REPORT_MS = 400;
const WHOLE = { left: 0, top: 0, right: 1, bottom: 1 };
const STATES = {
  idle: "No throw is wanted now",
  waiting: "Waiting for a throw",
  moving: "Moving",
  still: "Still",
  read: "Read",
};
const STAND_INS = {
  drawn: "This tray is drawn, and read as a real one would be.",
  folder: "The next photo of a folder is thrown at each roll.",
  video: "A video plays whenever a throw is wanted.",
  none: "No camera is in use. Choose one below.",
};

function useReport() {
  const [report, setReport] = useState(null);
  const [lost, setLost] = useState("");
  useEffect(() => {
    let timer;
    async function ask() {
      try {
        if (!document.hidden) setReport(await get("/api/camera"));
        setLost("");
      } catch (error) {
        if (error.status === 401) return render(html`<${Outside} />`, root);
        setLost("The box does not answer. Check the Wi-Fi.");
      }
      timer = setTimeout(ask, REPORT_MS);
    }
    ask();
    return () => clearTimeout(timer);
  }, []);
  return [report, lost];
}

function Outline({ die, unit }) {
  const half = die.size * 0.62;
  const reading = die.face ? `${die.face}${die.sure ? "" : "?"}` : "?";
  const above = die.y - die.size > 22 * unit;
  return html`<g class=${die.sure ? "die" : "die doubtful"} transform="translate(${die.x} ${die.y})">
    <rect x=${-half} y=${-half} width=${2 * half} height=${2 * half} rx=${half / 5} transform="rotate(${die.angle})" />
    <text y=${above ? -die.size * 0.9 : die.size * 0.9 + 18 * unit} font-size=${22 * unit} stroke-width=${5 * unit}>
      ${reading}
    </text>
  </g>`;
}

function Feed() {
  const image = useRef();
  useEffect(() => showPicture(image.current, 150), []);
  return html`<img ref=${image} alt="What the camera sees" draggable=${false} />`;
}

function Picture({ report, video, draft, onDraft }) {
  const corner = useRef(null);
  const [width, height] = report.size ?? [4, 3];
  const { left, top, right, bottom } = draft ?? report.area;

  function at(event) {
    const box = event.currentTarget.getBoundingClientRect();
    const within = (part) => Math.min(1, Math.max(0, part));
    return [within((event.clientX - box.left) / box.width), within((event.clientY - box.top) / box.height)];
  }
  function press(event) {
    if (!draft) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    corner.current = at(event);
  }
  function drag(event) {
    if (!corner.current) return;
    const [[x1, y1], [x2, y2]] = [corner.current, at(event)];
    onDraft({ left: Math.min(x1, x2), top: Math.min(y1, y2), right: Math.max(x1, x2), bottom: Math.max(y1, y2) });
  }
  const release = () => (corner.current = null);

  const tray = `M${left * width} ${top * height}H${right * width}V${bottom * height}H${left * width}Z`;
  return html`<figure class=${draft ? "picture marking" : "picture"} style=${{ "--shape": width / height }}
    onPointerDown=${press} onPointerMove=${drag} onPointerUp=${release} onPointerCancel=${release}>
    ${video ? html`<${Preview} video=${video} />` : html`<${Feed} />`}
    <svg viewBox="0 0 ${width} ${height}" aria-hidden="true">
      <path class="outside" d="M0 0H${width}V${height}H0Z${tray}" />
      ${(draft || !isWhole(report.area)) && html`<path class="area" d=${tray} />`}
      ${report.dice.map((die) => html`<${Outline} die=${die} unit=${width / 400} />`)}
    </svg>
  </figure>`;
}

const isWhole = (area) => Object.keys(WHOLE).every((edge) => area[edge] === WHOLE[edge]);

function Marking({ area, draft, onDraft, send }) {
  const save = (marked) => send("/api/camera/area", marked).then((ok) => ok && onDraft(null));
  if (!draft) {
    return html`<div class="row">
      <button onClick=${() => onDraft(area)}>Mark the tray</button>
      ${!isWhole(area) && html`<button onClick=${() => save(WHOLE)}>Watch the whole picture</button>`}
    </div>`;
  }
  const slider = (edge) => html`<label>
    <span class="label">${edge}</span>
    <input type="range" min="0" max="1" step="0.01" value=${draft[edge]}
      onInput=${(event) => onDraft({ ...draft, [edge]: event.target.valueAsNumber })} />
  </label>`;
  return html`<div class="card stack">
    <p>Drag from one corner of the tray to the other. Whatever moves outside it is then ignored.</p>
    <div class="edges">${["left", "right", "top", "bottom"].map(slider)}</div>
    <div class="row">
      <button onClick=${() => onDraft(null)}>Cancel</button>
      <button class="primary grow" onClick=${() => save(draft)}>Keep this area</button>
    </div>
  </div>`;
}

function Seen({ report }) {
  const { tray, dice, advice } = report;
  const words = (die) => (die.face ? `${die.colour} ${die.face}${die.sure ? "" : " (doubtful)"}` : "no face");
  return html`<section class="card stack" aria-live="polite">
    <h2>${STATES[tray.state]}</h2>
    ${tray.text && html`<p>${tray.text}</p>`}
    <p class="seen">${dice.length ? `In the tray: ${dice.map(words).join(", ")}.` : "No dice lie in view."}</p>
    ${advice.map((line) => html`<p class="advice">${line}</p>`)}
    ${!advice.length && html`<p class="dim">
      ${dice.length ? "The light, the focus and the size of the dice are good." : "Put dice in the tray to check the focus."}
    </p>`}
  </section>`;
}

function Colours({ colours, send }) {
  const changed = Object.entries(colours).map(([box, own]) => (box === own ? own : `${own} in place of ${box}`));
  return html`<section class="card stack">
    <h2>Your dice</h2>
    ${changed.length
      ? html`<p>The sides throw ${changed.join(", ")}.</p>
          <div class="row"><button onClick=${() => send("/api/camera/forget")}>Forget these dice</button></div>`
      : html`<p class="dim">Shambler learns which colour is which side from the first throw.</p>`}
  </section>`;
}

function Corrected({ names, most }) {
  return html`<section class="card stack">
    <h2>Corrected throws</h2>
    <p class="dim">
      When you fix a throw that the camera read, its picture is kept for a bug report. The last ${most} stay on the box.
    </p>
    <ul class="plain row">
      ${names.map((name) => html`<li><a class="button" href="/api/camera/corrected/${name}" download>
        Throw ${Number(name.replace(/\D/g, ""))}
      </a></li>`)}
    </ul>
  </section>`;
}

function Page() {
  const [report, lost] = useReport();
  const [draft, setDraft] = useState(null);
  const [refusal, setRefusal] = useState("");
  const phone = usePhoneCamera();
  async function send(path, body) {
    const error = await post(path, body).then(() => "", (error) => error.message);
    setRefusal(error);
    return !error;
  }
  function changeDraft(area) {
    setDraft(area);
    setRefusal("");
  }
  const problem = lost || report?.fault;
  const source = report?.tray.source;
  const thisPhone = report && html`<${ThisPhone} phone=${phone} />`;
  const cameFirst = location.hash === "#phone" && !phone.isOn;
  return html`
    ${cameFirst && thisPhone}
    ${problem && html`<p class="card error" role="alert">${problem}</p>`}
    ${STAND_INS[source] && html`<p class="dim">${STAND_INS[source]}</p>`}
    ${(report?.size || phone.isOn) &&
    html`<${Picture} report=${report} video=${phone.isOn && phone.video} draft=${draft} onDraft=${changeDraft} />`}
    ${refusal && html`<p class="error" role="alert">${refusal}</p>`}
    ${report?.size && source !== "folder" &&
    html`<${Marking} area=${report.area} draft=${draft} onDraft=${changeDraft} send=${send} />`}
    ${report?.size && html`<${Seen} report=${report} />`}
    ${!cameFirst && thisPhone}
    ${report && html`<${Sources} kind=${source} />`}
    ${["camera", "phone"].includes(source) && html`<${Colours} colours=${report.colours} send=${send} />`}
    ${report && html`<${Corrected} names=${report.corrected} most=${report.most_corrected} />`}
  `;
}

const Outside = () => html`<p>The camera's picture is for the table's players only.</p>
  <div class="row"><button class="primary" onClick=${enter}>Join the table</button></div>`;

const root = document.getElementById("camera");
async function enter() {
  render(html`<${(await join()) ? Page : Outside} />`, root);
}
enter();
