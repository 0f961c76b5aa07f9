// The owner's page: what the camera sees, what it makes of it, and how to help it.

import { get, join, post } from "../api.js";
import { html, render, useEffect, useRef, useState } from "../vendor/preact.js";
import { say, sayAs, translated } from "../words.js";
import { Preview, Sources, ThisPhone, usePhoneCamera } from "./choice.js";
import { showPicture } from "./picture.js";

const REPORT_MS = 400;
const WHOLE = { left: 0, top: 0, right: 1, bottom: 1 };
const EDGES = {
  left: sayAs("edge", "left"),
  right: sayAs("edge", "right"),
  top: sayAs("edge", "top"),
  bottom: sayAs("edge", "bottom"),
};
const STATES = {
  idle: say("No throw is wanted now"),
  waiting: say("Waiting for a throw"),
  moving: say("Moving"),
  still: sayAs("tray", "Still"),
  read: sayAs("tray", "Read"),
};
const STAND_INS = {
  drawn: say("This tray is drawn, and read as a real one would be."),
  folder: say("The next photo of a folder is thrown at each roll."),
  video: say("A video plays whenever a throw is wanted."),
  none: say("No camera is in use. Choose one below."),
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
        setLost(say("The box does not answer. This page goes on by itself once the box and the Wi-Fi are back."));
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
  const reading = die.face && !die.is_symbol ? `${die.face}${die.sure ? "" : "?"}` : "?";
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
  return html`<img ref=${image} alt=${say("What the camera sees")} draggable=${false} />`;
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
      <button onClick=${() => onDraft(area)}>${say("Mark the tray")}</button>
      ${!isWhole(area) && html`<button onClick=${() => save(WHOLE)}>${say("Watch the whole picture")}</button>`}
    </div>`;
  }
  const slider = (edge) => html`<label>
    <span class="label">${EDGES[edge]}</span>
    <input type="range" min="0" max="1" step="0.01" value=${draft[edge]}
      onInput=${(event) => onDraft({ ...draft, [edge]: event.target.valueAsNumber })} />
  </label>`;
  return html`<div class="card stack">
    <p>${say("Drag from one corner of the tray to the other. Whatever moves outside it is then ignored.")}</p>
    <div class="edges">${Object.keys(EDGES).map(slider)}</div>
    <div class="row">
      <button onClick=${() => onDraft(null)}>${say("Cancel")}</button>
      <button class="primary grow" onClick=${() => save(draft)}>${say("Keep this area")}</button>
    </div>
  </div>`;
}

function dieInWords({ face, colour, sure, is_symbol }) {
  const fields = { face, colour: translated(colour) };
  if (!face) return say("no face");
  if (is_symbol) return say("{colour} with no pips", fields);
  return sure ? say("{colour} {face}", fields) : say("{colour} {face} (doubtful)", fields);
}

function whatLiesThere({ dice, moving }) {
  if (moving) return say("Something is moving in the tray.");
  return dice.length ? say("In the tray: {dice}.", { dice: dice.map(dieInWords).join(", ") }) : say("No dice lie in view.");
}

function Seen({ report }) {
  const { tray, dice, advice, moving } = report;
  return html`<section class="card stack" aria-live="polite">
    <h2>${STATES[tray.state]}</h2>
    ${tray.text && html`<p>${tray.text}</p>`}
    <p class="seen">${whatLiesThere(report)}</p>
    ${advice.map((line) => html`<p class="advice">${line}</p>`)}
    ${!advice.length && !moving && html`<p class="dim">
      ${dice.length ? say("The light, the focus and the size of the dice are good.") : say("Put dice in the tray to check the focus.")}
    </p>`}
  </section>`;
}

function Colours({ colours, send }) {
  const changed = Object.entries(colours).map(([box, own]) =>
    box === own ? translated(own) : say("{own} in place of {usual}", { own: translated(own), usual: translated(box) }),
  );
  return html`<section class="card stack">
    <h2>${say("Your dice")}</h2>
    ${changed.length
      ? html`<p>${say("The sides throw {colours}.", { colours: changed.join(", ") })}</p>
          <div class="row"><button onClick=${() => send("/api/camera/forget")}>${say("Forget these dice")}</button></div>`
      : html`<p class="dim">${say("Shambler learns which colour is which side from the first throw.")}</p>`}
  </section>`;
}

function Corrected({ names, most }) {
  return html`<section class="card stack">
    <h2>${say("Corrected throws")}</h2>
    <p class="dim">
      ${say("When you fix a throw that the camera read, its picture is kept for a bug report. The last {most} stay on the box.", { most })}
    </p>
    <ul class="plain row">
      ${names.map((name) => html`<li><a class="button" href="/api/camera/corrected/${name}" download>
        ${say("Throw {number}", { number: Number(name.replace(/\D/g, "")) })}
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
  const cameFirst = (location.hash === "#phone" || phone.problem !== "") && !phone.isOn;
  return html`
    ${cameFirst && thisPhone}
    ${problem && html`<p class="card error" role="alert">${problem}</p>`}
    ${STAND_INS[source] && html`<p class="dim">${STAND_INS[source]}</p>`}
    ${report && (report.size || phone.isOn) &&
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

const Outside = () => html`<p>${say("The camera's picture is for the table's players only.")}</p>
  <div class="row"><button class="primary" onClick=${enter}>${say("Join the table")}</button></div>`;

const root = document.getElementById("camera");
async function enter() {
  render(html`<${(await join()) ? Page : Outside} />`, root);
}
enter();
