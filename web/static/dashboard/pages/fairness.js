// Are the table's dice fair? Face counts for each colour, from real throws in every saved game.

import { html } from "../../vendor/preact.js";
import { Die, FACES } from "../dice.js";
import { sum } from "../draft.js";
import { Bars } from "../parts.js";
import { useFetched } from "../table.js";

const VERDICTS = { "too-few": "Too few", "no-sign": "No sign of bias", suspect: "Suspect" };

export default function Fairness({ view }) {
  const colours = useFetched("/api/dice", `${view.revision} ${view.status.saves}`)?.colours;
  return html`
    <p class="dim">Every real throw in the saved games, once, but for those undone. The dashed line is an even share.</p>
    ${colours?.length === 0 && html`<p class="card">No real dice have been thrown yet.</p>`}
    <div class="cards">${colours?.map(({ colour, counts, verdict, p, text }) => html`
      <section class="card stack">
        <div class="row"><${Die} face=${5} colour=${colour} /><h2 class="grow">${colour}</h2><span class="now ${verdict}">${VERDICTS[verdict]}</span></div>
        <${Bars} label="Times each face came up" values=${counts} labels=${FACES} mark=${sum(counts) / 6} />
        <p>${text}${p != null && html` <small>Chi-squared test, p ${p < 0.001 ? "< 0.001" : `= ${p.toFixed(3)}`}.</small>`}</p>
      </section>`)}
    </div>`;
}
