// Are the table's dice fair? Face counts for each colour, from real throws in every saved game.

import { html } from "../../vendor/preact.js";
import { decimal, say, translated } from "../../words.js";
import { Die, FACES } from "../dice.js";
import { sum } from "../play/draft.js";
import { Bars } from "../parts.js";
import { useFetched } from "../table.js";

const VERDICTS = { "too-few": say("Too few"), "no-sign": say("No sign of bias"), suspect: say("Suspect") };

export default function Fairness({ view }) {
  const colours = useFetched("/api/dice", `${view.revision} ${view.status.saves}`)?.colours;
  return html`
    <p class="dim">${say("Every real throw in the saved games. The dashed line is an even share.")}</p>
    ${colours?.length === 0 && html`<p class="card">${say("No real dice have been thrown yet.")}</p>`}
    <div class="cards">${colours?.map(({ colour, counts, verdict, p, text }) => html`
      <section class="card stack">
        <div class="row"><${Die} face=${5} colour=${colour} /><h2 class="grow">${colour === "unknown" ? say("Colour unknown") : translated(colour)}</h2><span class="now ${verdict}">${VERDICTS[verdict]}</span></div>
        <${Bars} label=${say("Times each face came up")} values=${counts} labels=${FACES} mark=${sum(counts) / 6} />
        <p>${text}${p != null && html` <small>${p < 0.001 ? say("Chi-squared test, p < 0.001.") : say("Chi-squared test, p = {p}.", { p: decimal(p, 3) })}</small>`}</p>
      </section>`)}
    </div>`;
}
