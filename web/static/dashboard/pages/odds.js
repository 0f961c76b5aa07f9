// The exact odds of any battle, under the rules of the game on the table.

import { html, percent } from "../../boards/kit.js";
import { useState } from "../../vendor/preact.js";
import { sum } from "../draft.js";
import { Bars, Setter, Stepper } from "../parts.js";
import { useFetched } from "../table.js";

const MOST = 200;
const MOST_BARS = 8;
const KINDS = [
  { value: "classic", label: "Armies attack armies" },
  { value: "horde", label: "The horde attacks armies" },
  { value: "purge", label: "Armies purge their own zone" },
  { value: "reclaim", label: "Armies reclaim an overrun zone" },
  { value: "fog", label: "An attack in fog, with two dice" },
];

export default function Odds({ view }) {
  const [battle, setBattle] = useState({ kind: "classic", attackers: 5, defenders: 3 });
  const odds = useFetched(`/api/odds?${new URLSearchParams(battle)}`, view.saved_id);
  const count = (key, label, help) => html`<div class="share">
    <span class="grow">${label}<small>${help}</small></span>
    <${Stepper} label=${label} value=${battle[key]} min=${1} max=${MOST} onChange=${(n) => setBattle({ ...battle, [key]: n })} />
  </div>`;
  return html`<div class="cards">
    <div class="card stack">
      <${Setter} label="Kind of battle" choices=${KINDS} value=${battle.kind} onChange=${(kind) => setBattle({ ...battle, kind })} />
      <div>${count("attackers", "Attackers", "Not one left at home.")}${count("defenders", "Defenders")}</div>
    </div>
    ${odds && html`
      <div class="card stack" role="status">
        <p class="figure-of-merit"><b>${percent(odds.win)}</b> the attacker wins</p>
        ${odds.clean != null && html`<p class="figure-of-merit"><b>${percent(odds.clean)}</b> no zombie is left, once the risen are purged too</p>`}
        <small>Exact, for a fight to the end with all the dice allowed.</small>
      </div>
      <${Losses} side="Attacker" chances=${odds.attacker_losses} mean=${odds.mean_attacker_losses} />
      <${Losses} side="Defender" chances=${odds.defender_losses} mean=${odds.mean_defender_losses} />`}
  </div>`;
}

function Losses({ side, chances, mean }) {
  const width = Math.ceil(chances.length / MOST_BARS);
  const starts = Array.from({ length: Math.ceil(chances.length / width) }, (_, i) => i * width);
  const values = starts.map((start) => Math.min(1, sum(chances.slice(start, start + width))));
  const labels = starts.map((start) => (width > 1 && start < chances.length - 1 ? `${start}+` : start));
  return html`<section class="card stack">
    <div class="row"><h2 class="grow">${side} loses</h2><span>${mean.toFixed(1)} on average</span></div>
    <${Bars} label="Chance of each loss" values=${values} labels=${labels} figures=${values.map(percent)} />
  </section>`;
}
