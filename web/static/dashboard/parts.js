// Small pieces that several screens use.

import { SHAPES, html, paint, percent } from "../boards/kit.js";
import { say } from "../words.js";

/** A player's colour and shape, as on the board. */
export function Token({ seat, colour }) {
  return html`<svg class="token" viewBox="-13 -13 26 26" aria-hidden="true">
    <path d=${SHAPES[seat] ?? SHAPES[0]} fill=${paint(colour)} />
  </svg>`;
}

export function Odds({ chance }) {
  return chance != null && html`<span class="chance">${percent(chance)}</span>`;
}

/** [heading, items] pairs, in the order in which the headings first appear. */
export function grouped(items, headingOf = (item) => item.group ?? "") {
  const groups = new Map();
  for (const item of items) groups.set(headingOf(item), [...(groups.get(headingOf(item)) ?? []), item]);
  return [...groups];
}

/** A whole number from `min` to `max`. While it is being typed it may be neither, and is left be. */
export function Stepper({ label, value, min, max, onChange }) {
  const within = (number) => Math.max(min, Math.min(max, Math.round(number) || 0));
  function typed({ target }) {
    if (target.value !== "" && within(+target.value) === +target.value) onChange(+target.value);
  }
  function left({ target }) {
    target.value = target.value === "" ? value : within(+target.value);
    if (+target.value !== value) onChange(+target.value);
  }
  return html`<span class="stepper">
    <button type="button" aria-label=${say("Fewer: {what}", { what: label })} disabled=${value <= min} onClick=${() => onChange(value - 1)}>−</button>
    <input type="number" inputmode="numeric" aria-label=${label} ...${{ value, min, max }} onFocus=${(event) => event.target.select()} onInput=${typed} onChange=${left} />
    <button type="button" aria-label=${say("More: {what}", { what: label })} disabled=${value >= max} onClick=${() => onChange(value + 1)}>+</button>
  </span>`;
}

/** The control for a house rule or a correction: one of `choices`, or else a number. */
export function Setter({ label, value, choices = [], min, max, onChange }) {
  if (!choices.length) return html`<${Stepper} ...${{ label, value: value ?? min, min, max, onChange }} />`;
  return html`<select aria-label=${label} value=${String(choices.findIndex((each) => each.value === value))}
    onChange=${(event) => onChange(choices[event.target.value].value)}>
    ${choices.map((choice, i) => html`<option value=${String(i)}>${choice.label}</option>`)}
  </select>`;
}

/** A button that opens the phone's file chooser. */
export function Upload({ onFile, children }) {
  function chosen({ target }) {
    const [file] = target.files;
    if (file) onFile(file).finally(() => (target.value = ""));
  }
  return html`<label class="button upload">${children}<input class="unseen" type="file" onChange=${chosen} /></label>`;
}

/** Upright bars from a common floor. `mark` draws a line across them at that value. */
export function Bars({ values, labels, figures = values, mark, label }) {
  const top = Math.max(...values, mark ?? 0) || 1;
  const words = values.map((_, i) => figures[i] !== "" && `${labels[i]}: ${figures[i]}`).filter(Boolean);
  return html`<div class="bars" role="img" aria-label="${label}. ${words.join(", ")}">
    ${values.map((value, i) => html`<div>
      <b>${figures[i]}</b>
      <span class="track ${mark ? "marked" : ""}" style=${{ "--height": `${(100 * value) / top}%`, "--mark": `${(100 * (mark ?? 0)) / top}%` }} />
      <small>${labels[i]}</small>
    </div>`)}
  </div>`;
}
