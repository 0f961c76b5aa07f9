// What can stand in for the prompt for a while: a correction, a misread throw and the forecast.

import { counted, html } from "../boards/kit.js";
import { DicePad, isFull, isLegal } from "./dice.js";
import { Setter, grouped } from "./parts.js";
import { numbered } from "./play.js";
import { act } from "./table.js";

/** With `onTick`, each line can be ticked off on this phone. */
export function Checklist({ items, ticked = [], onTick }) {
  const line = ({ text, reason, number }) => html`
    <span class="grow">${text}${reason && html`<small>${reason}</small>`}</span>
    ${number && html`<span class="numeral" aria-label="arrow ${number}" role="img">${number}</span>`}`;
  return grouped(numbered(items)).map(([heading, group]) => html`
    <div class="checklist">
      ${heading && html`<h3>${heading}</h3>`}
      ${group.map((item) => onTick
        ? html`<label><input type="checkbox" checked=${ticked.includes(item.index)} onChange=${() => onTick(item.index)} />${line(item)}</label>`
        : html`<p>${line(item)}</p>`)}
    </div>`);
}

function patchOf(edits) {
  const board = Object.create(null);
  for (const [{ path }, value] of edits.values()) {
    const part = path.slice(0, -1).reduce((within, key) => (within[key] ??= Object.create(null)), board);
    part[path.at(-1)] = value;
  }
  return board;
}

/** Edits gather across places and go as one correction, since one alone may be impossible. */
export function correcting({ mode, setMode, fixes }) {
  const { subject, edits } = mode;
  const keyOf = (fix) => JSON.stringify(fix.path);
  function edit(fix, value) {
    const changed = new Map(edits).set(keyOf(fix), [fix, value]);
    if (value === fix.value) changed.delete(keyOf(fix));
    setMode({ ...mode, edits: changed });
  }
  const send = async () => (await act("/api/correct", { board: patchOf(edits) })) && setMode(null);
  return {
    title: "Where does the real board differ? Tap it, or choose it here.",
    body: html`
      <select aria-label="What to correct" value=${subject ?? ""} onChange=${(event) => setMode({ ...mode, subject: event.target.value })}>
        <option value="">Choose…</option>
        ${grouped(fixes).map(([heading, group]) => html`<optgroup label=${heading}>
          ${grouped(group, (fix) => fix.subject).map(([name]) => html`<option value=${name}>${name}</option>`)}
        </optgroup>`)}
      </select>
      ${fixes.filter((fix) => fix.subject === subject).map((fix) => html`
        <div key=${keyOf(fix)} class="share">
          <span class="grow">${fix.label}</span>
          <${Setter} ...${fix} value=${edits.has(keyOf(fix)) ? edits.get(keyOf(fix))[1] : fix.value} onChange=${(value) => edit(fix, value)} />
        </div>`)}`,
    actions: html`<button class="lesser" onClick=${() => setMode(null)}>Cancel</button>
      <button class="primary" disabled=${!edits.size} onClick=${send}>Make ${edits.size ? counted(edits.size, "change") : "changes"}</button>`,
  };
}

export function amending({ view, mode, setMode }) {
  const { dice } = view.amend;
  const send = (value) => act("/api/amend", { value });
  function enter(faces) {
    setMode({ ...mode, faces });
    if (isFull(dice, faces)) send(faces);
  }
  return {
    title: "Tap the die that is wrong, then the face that it shows.",
    body: html`<${DicePad} dice=${dice} faces=${mode.faces} onChange=${enter} />`,
    actions: html`<button class="lesser" onClick=${() => setMode(null)}>Cancel</button>
      <button class="primary" disabled=${!isLegal(dice, mode.faces)} onClick=${() => send(mode.faces)}>Use these dice</button>`,
  };
}

export function forecasting({ forecast, setMode }) {
  return {
    title: "If the zombies' turn came now",
    body: forecast && (forecast.length ? html`<${Checklist} items=${forecast} />` : html`<p class="dim">There is nothing to foresee.</p>`),
    actions: html`<button class="primary" onClick=${() => setMode(null)}>Back to the game</button>`,
  };
}
