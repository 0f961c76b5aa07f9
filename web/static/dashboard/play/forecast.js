// @ts-check
// What the zombies would do if their turn came now: on the whole map, or at one place.

/** @import { Forecast, Forecasting, Mode, Shown, View } from "../types.js" */
import { html } from "../../vendor/preact.js";
import { say, translated } from "../../words.js";
import { useFetched } from "../table.js";
import { Lines } from "./scenes.js";

/** @param {View} view @param {Mode} mode @returns {Forecast | null} */
export function useForecast(view, mode) {
  const path = mode?.name === "forecast" && `/api/forecast${mode.place && `?${new URLSearchParams({ place: mode.place })}`}`;
  return useFetched(path, view.revision);
}

/** @param {Forecasting} mode @param {(mode: Mode) => void} setMode @param {Forecast | null} ahead @returns {Shown} */
export function forecasting(mode, setMode, ahead) {
  const choose = (/** @type {string} */ place) => setMode({ ...mode, place });
  return {
    title: mode.place ? translated(mode.place) : say("If the zombies' turn came now"),
    body: ahead && html`
      ${ahead.places.length > 0 && html`<select aria-label=${say("Forecast for")} value=${mode.place}
        onChange=${(/** @type {{target: HTMLSelectElement}} */ { target }) => choose(target.value)}>
        <option value="">${mode.place ? say("The whole map") : say("What would hold…?")}</option>
        ${ahead.places.map((place) => html`<option value=${place}>${translated(place)}</option>`)}
      </select>`}
      ${ahead.forecast.length ? html`<div class="forecast"><${Lines} items=${ahead.forecast} hasReasons /></div>` : html`<p class="dim">${say("Nobody is in danger.")}</p>`}`,
    actions: html`<button class="primary" onClick=${() => setMode(null)}>${say("Back to the game")}</button>`,
  };
}
