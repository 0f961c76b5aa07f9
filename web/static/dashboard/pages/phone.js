// What belongs to this phone alone.

import { join } from "../../api.js";
import { html, useState } from "../../vendor/preact.js";
import { cue, say } from "../cues.js";
import { Token } from "../parts.js";
import { attempt, useFetched } from "../table.js";

export default function Phone({ view, prefs, setPrefs }) {
  const [tries, setTries] = useState(0);
  const door = useFetched("/api/join", tries);
  function claim(me) {
    setPrefs({ me });
    if (me) cue();
  }
  function narrate(speaks) {
    setPrefs({ speaks });
    say(speaks ? ["Shambler will speak."] : []);
  }
  const isSeated = view.players.some(({ name }) => name === prefs.me);
  return html`
    <div class="card" role="radiogroup" aria-label="Whose phone this is">
      <h2>Whose is it?</h2>
      <p class="dim">It chimes and buzzes when that player is wanted, while this page is open.</p>
      ${view.players.map(({ name, colour }, seat) => html`
        <label class="share"><input type="radio" name="me" checked=${prefs.me === name} onChange=${() => claim(name)} />
          <${Token} seat=${seat} colour=${colour} /><span class="grow">${name}</span></label>`)}
      <label class="share"><input type="radio" name="me" checked=${!isSeated} onChange=${() => claim("")} />
        <span class="grow">The whole table's</span></label>
    </div>
    <div class="card">
      <label class="share"><input type="checkbox" checked=${prefs.speaks} onChange=${(event) => narrate(event.target.checked)} />
        <span class="grow">Speak what happens<small>In this device's own voice. One at the table is enough.</small></span></label>
      <label class="share"><input type="checkbox" checked=${prefs.awake} onChange=${(event) => setPrefs({ awake: event.target.checked })} />
        <span class="grow">Keep the screen awake<small>From the first tap, where the browser allows it.</small></span></label>
    </div>
    ${door && html`<div class="card row">
      <span class="grow">${door.joined ? "This phone has joined the table, and can answer." : "This phone is only watching."}</span>
      ${!door.joined && html`<button class="primary" onClick=${() => attempt(join).then(() => setTries(tries + 1))}>Join</button>`}
    </div>`}`;
}
