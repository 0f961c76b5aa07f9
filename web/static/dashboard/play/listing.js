// Any game's board as plain tables: for a game with no drawing.

import { html } from "../../vendor/preact.js";
import { say } from "../../words.js";

const isRecord = (value) => value !== null && typeof value === "object" && !Array.isArray(value);
const isPlain = (value) => value === null || typeof value !== "object";
const spaced = (key) => key.replaceAll("_", " ");
const shown = (value) => (value === true ? "yes" : value === false || value === null ? "–" : String(value));

function Part({ name, part }) {
  const rows = Object.entries(part).map(([key, value]) => [key, isRecord(value) ? value : { value }]);
  const columns = [...new Set(rows.flatMap(([, row]) => Object.keys(row)))].filter((column) =>
    rows.every(([, row]) => isPlain(row[column] ?? null)) && rows.some(([, row]) => row[column] != null));
  return columns.length > 0 && html`<table>
    <thead><tr><th>${spaced(name)}</th>${columns.map((column) => html`<th>${spaced(column)}</th>`)}</tr></thead>
    <tbody>${rows.map(([key, row]) => html`
      <tr><th scope="row">${key}</th>${columns.map((column) => html`<td>${shown(row[column] ?? null)}</td>`)}</tr>`)}
    </tbody>
  </table>`;
}

export default function Listing({ view }) {
  return html`<div class="listing" tabindex="0" role="group" aria-label=${say("The board as a list")}>
    ${Object.entries(view.board).filter(([, part]) => isRecord(part)).map(([name, part]) => html`<${Part} name=${name} part=${part} />`)}
  </div>`;
}
