// @ts-check
// What belongs to this phone alone.

/** @import { PageProps } from "../types.js" */
import { html } from "../../vendor/preact.js";
import { say } from "../../words.js";
import { becomeSpeaker, buzz } from "../cues.js";
import { Token } from "../parts.js";
import { sound } from "../sounds.js";

/** @param {{label: string, isOn: boolean, onChange: (isOn: boolean) => void, children: unknown}} props */
function Switch({ label, isOn, onChange, children }) {
  return html`<label class="share"><input type="checkbox" checked=${isOn} onChange=${() => onChange(!isOn)} />
    <span class="grow">${label}<small>${children}</small></span></label>`;
}

/** @param {PageProps} props */
export default function Phone({ view, prefs, setPrefs }) {
  /** @param {string} me */
  function claim(me) {
    setPrefs({ me });
    if (me) buzz();
  }
  /** @param {boolean} chimes */
  function chime(chimes) {
    setPrefs({ chimes });
    if (chimes) sound("chime");
  }
  const people = view.players.filter(({ name }) => view.seats.some((seat) => seat.name === name && seat.plays === "person"));
  return html`
    <div class="card" role="radiogroup" aria-label=${say("Whose phone is this?")}>
      <h2>${say("Whose phone is this?")}</h2>
      <p class="dim">${say("It buzzes on that player's turn and when they are attacked, while this page is open.")}</p>
      ${people.map((player) => html`
        <label class="share"><input type="radio" name="me" checked=${prefs.me === player.name} onChange=${() => claim(player.name)} />
          <${Token} seat=${view.players.indexOf(player)} colour=${player.colour} /><span class="grow">${player.name}</span></label>`)}
      <label class="share"><input type="radio" name="me" checked=${!people.some(({ name }) => name === prefs.me)} onChange=${() => claim("")} />
        <span class="grow">${say("The whole table's")}</span></label>
    </div>
    <div class="card">
      <${Switch} label=${say("Be the table's speaker")} isOn=${prefs.speaker !== ""} onChange=${(/** @type {boolean} */ isOn) => (isOn ? becomeSpeaker(setPrefs) : setPrefs({ speaker: "" }))}>${say("News and sounds. Any other speaker falls silent.")}<//>
      <${Switch} label=${say("Chime as well as buzz")} isOn=${prefs.chimes} onChange=${chime}>${say("For iPhones, which cannot buzz.")}<//>
      <${Switch} label=${say("Keep the screen awake")} isOn=${prefs.awake} onChange=${(/** @type {boolean} */ awake) => setPrefs({ awake })}>
        ${say("From the first tap, where the browser allows it.")}<//>
    </div>
    <a class="button" href="/camera#phone">${say("Use this phone as the camera")}</a>`;
}
