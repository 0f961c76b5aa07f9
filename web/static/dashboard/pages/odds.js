// The exact odds of any battle, under the rules of the game on the table.

import { html, percent } from "../../boards/kit.js";
import { useState } from "../../vendor/preact.js";
import { decimal, say } from "../../words.js";
import { sum } from "../play/draft.js";
import { Bars, Setter, Stepper } from "../parts.js";
import { useCatalogue, useFetched } from "../table.js";

const MOST = 200;
const MOST_BARS = 8;
const KINDS = {
  classic: say("An ordinary attack"),
  horde: say("The horde attacks armies"),
  purge: say("Armies purge their own territory"),
  reclaim: say("Armies reclaim an overrun territory"),
  fog: say("An attack in fog, with two dice"),
};

export default function Odds({ view }) {
  const games = useCatalogue().filter(({ id }) => !view.game || id === view.game);
  const kinds = [...new Set(games.flatMap((game) => game.battles))].map((value) => ({ value, label: KINDS[value] ?? value }));
  const [chosen, setBattle] = useState({ attackers: 5, defenders: 3 });
  const battle = { ...chosen, kind: (kinds.find(({ value }) => value === chosen.kind) ?? kinds[0])?.value };
  const odds = useFetched(battle.kind && `/api/odds?${new URLSearchParams(battle)}`, view.revision);
  if (!battle.kind) return games.length > 0 && html`<p class="card">${say("{game} has no battles of dice against dice to work out.", { game: view.title })}</p>`;
  const count = (key, label, help) => html`<div class="share">
    <span class="grow">${label}<small>${help}</small></span>
    <${Stepper} label=${label} value=${battle[key]} min=${1} max=${MOST} onChange=${(n) => setBattle({ ...battle, [key]: n })} />
  </div>`;
  return html`<div class="cards">
    <div class="card stack">
      <${Setter} label=${say("Kind of battle")} choices=${kinds} value=${battle.kind} onChange=${(kind) => setBattle({ ...battle, kind })} />
      <div>${count("attackers", say("Attackers"), say("Leave out the one that must stay behind."))}${count("defenders", say("Defenders"))}</div>
    </div>
    ${odds && html`
      <div class="card stack" role="status">
        <p class="figure-of-merit"><b>${percent(odds.win)}</b> ${say("The attacker wins.")}</p>
        ${odds.clean != null && html`<p class="figure-of-merit"><b>${percent(odds.clean)}</b> ${say("No zombie is left, once the risen are purged too.")}</p>`}
        <small>${say("Exact, for a fight to the end with all the dice allowed.")}</small>
      </div>
      <${Losses} title=${say("The attacker loses")} chances=${odds.attacker_losses} mean=${odds.mean_attacker_losses} />
      <${Losses} title=${say("The defender loses")} chances=${odds.defender_losses} mean=${odds.mean_defender_losses} />`}
  </div>`;
}

function Losses({ title, chances, mean }) {
  const width = Math.ceil(chances.length / MOST_BARS);
  const starts = Array.from({ length: Math.ceil(chances.length / width) }, (_, i) => i * width);
  const values = starts.map((start) => Math.min(1, sum(chances.slice(start, start + width))));
  const labels = starts.map((start) => [...new Set([start, Math.min(start + width, chances.length) - 1])].join("–"));
  return html`<section class="card stack">
    <div class="row"><h2 class="grow">${title}</h2><span>${say("{number} on average", { number: decimal(mean) })}</span></div>
    <${Bars} label=${say("Chance of each loss")} values=${values} labels=${labels} figures=${values.map(percent)} />
  </section>`;
}
