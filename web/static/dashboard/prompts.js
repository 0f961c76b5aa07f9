// The five kinds of prompt. Each gives a `body` that scrolls and `actions` that stay in reach.

import { html } from "../vendor/preact.js";
import { DicePad, Die, FACES, isFull, isLegal } from "./dice.js";
import { countOf, firstCounts, isReport, reachedBy, totalOf, withCount } from "./draft.js";
import { Odds, Stepper, grouped } from "./parts.js";
import { act } from "./table.js";

const FEW = 3;
const MANY = 12;

function OptionButton({ option, primary, send }) {
  return html`<button class="option ${primary ? "primary" : ""}" data-option=${option.id} onClick=${() => send(option.id)}>
    <span>${option.label}${option.detail && html`<small>${option.detail}</small>`}</span>
    <${Odds} chance=${option.odds} />
  </button>`;
}

/** Options under their headings, narrowed by what has been tapped on the board or typed. */
function OptionList({ prompt, options, draft, change, row }) {
  const reached = draft.picked.length ? reachedBy(prompt, draft.picked) : options;
  const words = draft.filter.toLowerCase().trim();
  const shown = reached.filter(({ label, group }) => `${label} ${group ?? ""}`.toLowerCase().includes(words));
  return html`
    ${(reached.length > MANY || draft.filter) &&
    html`<input type="search" aria-label="Find in the list" placeholder="Find among ${reached.length}…"
      value=${draft.filter} onInput=${(event) => change({ filter: event.target.value })} />`}
    ${grouped(shown).map(([heading, group]) => html`
      <div key=${heading} class="options">${heading && html`<h3>${heading}</h3>`}${group.map(row)}</div>`)}
    ${words && !shown.length && html`<p class="dim">Nothing on offer has that in its name.</p>`}`;
}

function unpick({ draft, change }) {
  return draft.picked.length > 0 && html`<button onClick=${() => change({ picked: [] })}>Pick again</button>`;
}

function choice(asked) {
  const { prompt, draft, send } = asked;
  const { options } = prompt;
  const few = options.length <= FEW;
  const usual = options.find(({ id }) => id === prompt.default);
  const docked = few ? options : [...options.filter((each) => each.id === "done" && each !== usual), usual];
  const button = (option, primary) => html`<${OptionButton} key=${option.id} ...${{ option, primary, send }} />`;
  const listed = options.filter(({ id }) => id !== "done");
  return {
    body: (!few || draft.picked.length > 0) &&
      html`<${OptionList} ...${asked} options=${listed} row=${(option) => button(option, false)} />`,
    actions: unpick(asked) || docked.map((option) => button(option, option === usual)),
  };
}

function number({ prompt, draft, change, send }) {
  const { min, max, text } = prompt;
  const set = (value) => change({ number: value });
  const quick = Array.from({ length: Math.min(MANY, max - min + 1) }, (_, i) => min + i);
  if (max > quick.at(-1) && max < 100) quick[MANY - 1] = max;
  return {
    body: html`
      <div class="keys">${quick.map((each) => html`<button onClick=${() => send(each)}>${each}</button>`)}</div>
      ${max - min >= MANY &&
      html`<div class="row"><span class="grow dim">Or any from ${min} to ${max}</span>
        <${Stepper} label=${text} value=${draft.number} min=${min} max=${max} onChange=${set} /></div>`}`,
    actions: html`<button class="primary" onClick=${() => send(draft.number)}>OK: ${draft.number}</button>`,
  };
}

function allocate(asked) {
  const { prompt, draft, change, send } = asked;
  const { options, min, max } = prompt;
  const total = totalOf(draft.counts);
  const find = (id) => options.find((option) => option.id === id);
  const set = (option, count) => change({ counts: withCount(prompt, draft.counts, option, count) });

  function row(option) {
    const count = countOf(draft.counts, option.id);
    const room = Math.min(option.max, count + max - total);
    const words = html`<span class="grow">${option.label}${option.detail && html`<small>${option.detail}</small>`}</span>`;
    return option.max === 1
      ? html`<label key=${option.id} class="share" data-option=${option.id}>${words}
          <input type="checkbox" checked=${count > 0} disabled=${!room} onChange=${() => set(option, 1 - count)} /></label>`
      : html`<div key=${option.id} class="share ${count ? "some" : ""}" data-option=${option.id}>${words}
          <${Stepper} label=${option.label} value=${count} min=${0} max=${room} onChange=${(n) => set(option, n)} /></div>`;
  }

  function finish(counts, label, detail) {
    return html`<button class="option primary" onClick=${() => send(Object.fromEntries(counts))}>
      <span>${label}${detail && html`<small>${detail}</small>`}</span></button>`;
  }

  function main() {
    const usual = Object.entries(prompt.default).filter(([, count]) => count);
    if (isReport(prompt)) {
      const held = draft.counts.map(([id, count]) => `${find(id).label} ${count}`);
      const same = usual.length === held.length && usual.every(([id, count]) => countOf(draft.counts, id) === count);
      if (total >= min) return finish(draft.counts, same ? "OK, as shown" : "OK", held.length <= FEW && held.join(", "));
      return html`<button class="primary" disabled>Give at least ${min}</button>`;
    }
    if (!total && usual.length) {
      const named = usual.map(([id, count]) => (find(id).max > 1 ? `${find(id).label} ${count}` : find(id).label));
      const more = named.length > FEW ? ` and ${named.length - FEW} more` : "";
      return finish(usual, "As suggested", named.slice(0, FEW).join(", ") + more);
    }
    if (total >= min) return finish(draft.counts, total ? `OK: ${total} in all` : "OK: none");
    const [id, count] = draft.counts.at(-1);
    const filled = withCount(prompt, draft.counts, find(id), count + min - total);
    if (totalOf(filled) === min) return finish(filled, `OK, and the other ${min - total}`, `on ${find(id).label}`);
    return html`<button class="primary" disabled>${min - total} more to go</button>`;
  }

  // A report's counts come first, as those are what most often changes.
  const listed = isReport(prompt) && options.length > MANY
    ? options.map((option) => (prompt.default[option.id] ? { ...option, group: "As Shambler has them" } : option))
        .sort((a, b) => Boolean(prompt.default[b.id]) - Boolean(prompt.default[a.id]))
    : options;
  const suggestsSome = !isReport(prompt) && Object.values(prompt.default).some(Boolean);
  return {
    body: html`<${OptionList} ...${asked} options=${listed} row=${row} />`,
    actions: html`${unpick(asked)}
      ${draft.begun && html`<button class="lesser" onClick=${() => change({ counts: firstCounts(prompt), picked: [] })}>Reset</button>`}
      ${!total && !min && suggestsSome && html`<button class="lesser" onClick=${() => send({})}>None</button>`}
      ${main()}`,
  };
}

const TRAY_STATES = { waiting: "Tray: throw now", moving: "Tray: moving…", still: "Tray: reading…", read: "Tray: read" };
const hasDoubt = (tray) => tray?.dice?.flat().some((die) => !die.sure);

function Tray({ tray, dice }) {
  const seen = tray.dice?.flat() ?? [];
  return html`<div class="tray ${tray.state} ${tray.doubt ? "doubt" : ""}" role="status">
    <span class="grow">${tray.text || TRAY_STATES[tray.state] || "Tray: resting"}</span>
    ${tray.dice?.flatMap((hand, side) => hand.map(({ face, colour, sure }) => html`
      <${Die} face=${face} colour=${colour || dice[side]?.colour} kind=${sure ? "" : "doubtful"} />`))}
    ${seen.length > 0 && html`<button class="quiet" onClick=${() => act("/api/camera/restart")}>Start again</button>`}
  </div>
  ${hasDoubt(tray) && html`<div role="group" aria-label="The doubtful die">
    <p class="label">The doubtful die shows</p>
    <div class="keys">${FACES.map((face) => html`<button onClick=${() => act("/api/camera/face", { face })}>${face}</button>`)}</div>
  </div>`}`;
}

function roll({ view, prompt, draft, change, send }) {
  const { dice, options } = prompt;
  const { tray } = view.status;
  const begun = draft.faces.flat().length > 0;
  const enter = (faces) => {
    change({ faces });
    if (isFull(dice, faces)) send(faces);
  };
  const isDocked = ({ id }) => options.length <= 2 || id === "done" || id === prompt.default || (id === "shambler" && !tray);
  const button = (option) => html`<${OptionButton} key=${option.id} option=${option} send=${send} />`;
  const others = options.filter((option) => !isDocked(option));
  const lying = tray?.usable && html`<button class="primary" onClick=${() => act("/api/camera/use")}>Use the dice that lie there</button>`;
  const drawn = tray?.source === "drawn" && html`<button class="primary" onClick=${() => act("/api/camera/throw")}>Throw</button>`;
  return {
    body: html`${tray && html`<${Tray} tray=${tray} dice=${dice} />`}
      ${(begun || !hasDoubt(tray)) && html`<${DicePad} dice=${dice} faces=${draft.faces} onChange=${enter} />`}
      ${grouped(draft.picked.length ? reachedBy(prompt, draft.picked) : others).map(([heading, group]) => {
        const buttons = html`<div class="options">${group.map(button)}</div>`;
        return heading && !draft.picked.length ? html`<details><summary>${heading}</summary>${buttons}</details>` : buttons;
      })}`,
    actions: begun
      ? html`<button class="lesser" onClick=${() => change({ faces: dice.map(() => []) })}>Clear</button>
          <button class="primary" disabled=${!isLegal(dice, draft.faces)} onClick=${() => send(draft.faces)}>Use these dice</button>`
      : html`${options.filter(isDocked).map(button)}${lying || drawn}`,
  };
}

function notice({ prompt, send }) {
  return { actions: html`<button class="primary" onClick=${() => send(null)}>${prompt.checklist.length ? "Done" : "OK"}</button>` };
}

export const KINDS = { choice, number, allocate, roll, notice };
