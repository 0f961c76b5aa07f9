// The practice map, for printing: the map on one page, its objectives and scenarios on another.

import { get } from "../api.js";
import { html, render } from "../vendor/preact.js";
import { PAPERS } from "./shapes.js";
import { Sketch } from "./sketch.js";
import { say } from "../words.js";

const COINS = { 2: 2, 3: 4, 4: 7, 5: 10, 6: 13, 7: 17, 8: 21, 9: 25, 10: 30 };
const { sheet, at } = await get("/api/town/practice");
const OURS = say("{map} is our own practice map, not the box's.", { map: sheet.name });

function Scenario({ scenario, number }) {
  const spread = (force) => Object.entries(force).map(([name, units]) => `${name} ${units}`).join(", ");
  return html`<section>
    <h2>${say("Scenario {number}", { number })}</h2>
    <p><b>${say("Plants")}:</b> ${spread(scenario.plants)}.</p>
    <p><b>${say("Zombies")}:</b> ${spread(scenario.zombies)}.</p>
    <p><b>${say("Gnomes")}:</b> ${spread(scenario.gnomes)}.</p>
    <p><b>${say("Wagons")}:</b> ${scenario.wagons.join(", ")}.</p>
    <p><b>${say("Objectives")}:</b> ${scenario.objectives.join("; ")}.</p>
  </section>`;
}

render(
  html`<div class="row on-screen">
      <p class="grow">${say("Print it sideways, on A3 if you can. Play with the box's pieces, dice and cards.")}</p>
      <button class="primary" onClick=${() => print()}>${say("Print")}</button>
    </div>
    <article class="paper">
      <p class="ours">${OURS}</p>
      <${Sketch} sheet=${sheet} at=${at} />
      <ul class="plain key">
        ${sheet.region.map(({ name, bonus }, i) => html`<li><i style=${{ background: PAPERS[i] }}></i>${name} +${bonus}</li>`)}
        <li><i class="foggy"></i>${say("Fog")}</li>
        <li>★ ${say("Site")}</li>
      </ul>
    </article>
    <article class="paper">
      <p class="ours">${OURS} ${say("Its scenarios and objectives are ours too.")}</p>
      <div class="scenarios">${sheet.scenario.map((each, i) => html`<${Scenario} scenario=${each} number=${i + 1} />`)}</div>
      <p><b>${say("Coins to units")}:</b> ${Object.entries(COINS).map(([coins, units]) => `${coins} → ${units}`).join(", ")}.</p>
      <h2>${say("Objectives, to cut out")}</h2>
      <ul class="plain markers">${sheet.objective.map(({ name }) => html`<li>${name}</li>`)}</ul>
    </article>`,
  document.getElementById("town"),
);
