// @ts-check
// What stands in for the prompt while something is put right: a correction, or a misread throw.

/** @import { Amending, Board, Correcting, Fix, Mode, Plain, Roll, Shown, View } from "../types.js" */
import { post } from "../../api.js";
import { html, useEffect } from "../../vendor/preact.js";
import { say, sayCount } from "../../words.js";
import { DicePad, isFull, isLegal } from "../dice.js";
import { Setter, grouped } from "../parts.js";
import { act } from "../table.js";

const HOLD_EVERY_MS = 2000;
const keyOf = (/** @type {string[]} */ path) => JSON.stringify(path);
const subjectOf = (/** @type {Fix} */ { group, subject }) => keyOf([group, subject]);

/** @returns {Correcting} */
export const startCorrecting = (place = "") => ({ name: "correct", place, subject: "", edits: new Map() });

/** A fix of the subject that was chosen, or of the place that was tapped. @param {Correcting} mode @param {Fix[]} fixes */
const aboutOf = ({ place, subject }, fixes) => fixes.find((fix) => (subject ? subjectOf(fix) === subject : place && fix.place === place));

/** `board` with the staged values in it. @param {Board} board @param {Correcting["edits"]} edits */
export function withEdits(board, edits) {
  /** @param {unknown} part @param {string[]} path @param {Plain} value @returns {Board} */
  function set(part, [key, ...rest], value) {
    const old = /** @type {Board} */ (part);
    return { ...old, [key]: rest.length ? set(Object.hasOwn(old, key) ? old[key] : {}, rest, value) : value };
  }
  return [...edits.values()].reduce((edited, [{ path }, value]) => set(edited, path, value), board);
}

/** What the board needs to take part in a correction. @param {Correcting} mode @param {(update: (old: Mode) => Mode) => void} setMode @param {Fix[]} fixes */
export function fixingOf(mode, setMode, fixes) {
  return {
    place: aboutOf(mode, fixes)?.place,
    places: new Set(fixes.map((fix) => fix.place)),
    edited: new Set([...mode.edits.values()].map(([fix]) => fix.place)),
    /** @param {string[]} path @param {Plain} value */
    stage(path, value) {
      const fix = fixes.find((each) => keyOf(each.path) === keyOf(path));
      setMode((old) => {
        if (!fix || old?.name !== "correct") return old;
        const edits = new Map(old.edits).set(keyOf(path), [fix, value]);
        if (value === fix.value) edits.delete(keyOf(path));
        return { ...old, edits };
      });
    },
  };
}

/** Edits gather across places and go as one correction, since one alone may be impossible.
 * @param {Correcting} mode @param {(mode: Mode) => void} setMode @param {Fix[]} fixes @param {(path: string[], value: Plain) => void} stage @returns {Shown} */
export function correcting(mode, setMode, fixes, stage) {
  const { edits } = mode;
  const about = aboutOf(mode, fixes);
  const open = fixes.filter((fix) => about && (subjectOf(fix) === subjectOf(about) || (fix.place && fix.place === about.place)));
  const choose = (/** @type {{target: HTMLSelectElement}} */ { target }) => setMode({ ...mode, place: "", subject: target.value });
  const save = async () => (await act("/api/correct", { board: withEdits({}, edits) })) && setMode(null);
  return {
    title: say("Tap what differs on the real board."),
    body: html`
      <select aria-label=${say("What to correct")} value=${about ? subjectOf(about) : ""} onChange=${choose}>
        <option value="">${say("Or choose it here…")}</option>
        ${grouped(fixes).map(([heading, group]) => html`<optgroup label=${heading}>
          ${grouped(group, subjectOf).map(([key, [first]]) => html`<option value=${key}>${first.subject}</option>`)}
        </optgroup>`)}
      </select>
      <div>${open.map((fix) => {
        const [, value] = edits.get(keyOf(fix.path)) ?? [fix, fix.value];
        return html`<div key=${keyOf(fix.path)} class="share ${value === fix.value ? "" : "some"}">
          <span class="grow">${fix.label}</span>
          <${Setter} ...${fix} value=${value} onChange=${(/** @type {Plain} */ wanted) => stage(fix.path, wanted)} />
        </div>`;
      })}</div>`,
    actions: html`<button class="lesser" onClick=${() => setMode(null)}>${say("Cancel")}</button>
      <button class="option primary" aria-label=${say("Save")} disabled=${!edits.size} onClick=${save}>
        <span>${say("Save")}${edits.size > 0 && html`<small aria-hidden="true">${sayCount("{count} change", "{count} changes", edits.size)}</small>`}</span>
      </button>`,
  };
}

/** It starts on the faces as they were entered, which cards may have changed since. If in doubt, on none.
 * @param {View} view @returns {Amending} */
export function startAmending({ amend, recent, revision }) {
  const dice = amend?.dice ?? [];
  const faces = recent.at(-1)?.given.dice.map(([, face]) => face) ?? [];
  const hands = recent.at(-1)?.throw?.hands.map((hand) => faces.splice(0, hand.faces.length)) ?? [];
  const fits = !faces.length && hands.length === dice.length && hands.every((hand, i) => hand.length <= dice[i].max);
  return { name: "amend", revision, faces: fits ? hands : dice.map(() => []) };
}

/** @param {Amending} mode @param {(mode: Mode) => void} setMode @param {Roll} roll @returns {Shown} */
export function amending(mode, setMode, { dice }) {
  const send = (/** @type {number[][]} */ value) => act("/api/amend", { value });
  /** @param {number[][]} faces */
  function enter(faces) {
    setMode({ ...mode, faces });
    if (isFull(dice, faces)) send(faces);
  }
  return {
    title: say("Tap the die that is wrong, then the face that it shows."),
    body: html`<${DicePad} dice=${dice} faces=${mode.faces} onChange=${enter} />`,
    actions: html`<button class="lesser" onClick=${() => setMode(null)}>${say("Cancel")}</button>
      <button class="primary" disabled=${!isLegal(dice, mode.faces)} onClick=${() => send(mode.faces)}>${say("Use these dice")}</button>`,
  };
}

/** A folder of photos or a video throws by itself, and must wait while somebody is fixing. @param {View} view @param {boolean} isFixing */
export function useTrayHold(view, isFixing) {
  const holds = isFixing && ["folder", "video"].includes(view.status.tray?.source ?? "");
  useEffect(() => {
    if (!holds) return;
    const hold = () => post("/api/camera/hold").catch(() => {});
    const timer = setInterval(hold, HOLD_EVERY_MS);
    hold();
    return () => clearInterval(timer);
  }, [holds]);
}
