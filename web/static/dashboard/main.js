// @ts-check
// The frame of the dashboard: menu, warnings, and the page that the address names.

import { html, render, useEffect, useState } from "../vendor/preact.js";
import { useCues, usePrefs } from "./cues.js";
import { keep, recall } from "./kept.js";
import { Menu, MenuButton } from "./menu.js";
import Screen from "./play/screen.js";
import { connect, tell, useCatalogue, useTable } from "./table.js";
import { guardTaps } from "./taps.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {[label: string, href: string][]} */
const LINKS = JSON.parse(root.dataset.links ?? "[]");
/** Each script is in pages/, and is fetched when it is first opened.
 * @type {Map<string, {label: string, script?: string, needsGame?: boolean}>} */
const PAGES = new Map([
  ["#table", { label: "Table", needsGame: true }],
  ["#history", { label: "History", script: "history", needsGame: true }],
  ["#seats", { label: "Seats and rules", script: "seats", needsGame: true }],
  ["#end", { label: "Call it a night", script: "end", needsGame: true }],
  ["#recap", { label: "Recap", script: "recap", needsGame: true }],
  ["#odds", { label: "Odds", script: "odds" }],
  ["#new", { label: "New game", script: "setup" }],
  ["#saved", { label: "Saved games", script: "saved" }],
  ["#phone", { label: "This phone", script: "phone" }],
  ["#dice", { label: "Dice", script: "fairness" }],
]);

function App() {
  const { view, live, message } = useTable();
  const [hash, setHash] = useState(location.hash);
  const [prefs, setPrefs] = usePrefs();
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    follow();
  }, []);
  useCues(view, prefs, setPrefs);

  const open = [...PAGES].filter(([, page]) => view?.game || !page.needsGame);
  const here = [hash, "#table"].find((each) => open.some(([key]) => key === each)) ?? "#new";
  const { label, script } = PAGES.get(here) ?? {};
  const Page = usePage(view ? script : undefined);
  const gameLinks = useCatalogue().find(({ id }) => id === view?.game)?.links.map((link) => [link.label, link.path]) ?? [];
  const props = { view, prefs, setPrefs };
  return html`
    ${script && html`<header class="masthead">
      <a class="brand" href="#table"><img src="/static/icon.svg" alt="" />Shambler</a>
      <div class="row">${view?.game && html`<a class="button quiet" href="#table">Table</a>`}<${MenuButton} /></div>
    </header>`}
    <${Menu} links=${[...open.map(([key, page]) => [page.label, key]), ...gameLinks, ...LINKS]} here=${here} />
    <div class="warnings" role="alert">
      ${live === false && html`<p class="warning offline">No word from the box. This may be out of date. Trying again…</p>`}
      ${view && html`<${Faults} faults=${view.faults} />`}
      ${message && html`<${Warning} text=${message} onClose=${() => tell("")} />`}
    </div>
    ${script
      ? html`<main key=${here} class="sheet" tabindex="0"><div class="page stack">
          <h1>${view ? label : "Looking for the box…"}</h1>
          ${Page && html`<${Page} key=${PAGES.get(here)?.needsGame ? view?.saved_id : here} ...${props} />`}
        </div></main>`
      : html`<${Screen} key=${view?.saved_id} ...${props} />`}`;
}

/** @param {string | undefined} script */
function usePage(script) {
  const [loaded, setLoaded] = useState(/** @type {Record<string, unknown>} */ ({}));
  useEffect(() => {
    if (!script) return;
    import(`./pages/${script}.js`).then(
      (page) => setLoaded((all) => ({ ...all, [script]: page.default })),
      () => tell("That page did not load. Check the Wi-Fi, then reload."),
    );
  }, [script]);
  return script && loaded[script];
}

/** @param {{text: string, onClose: () => void}} props */
function Warning({ text, onClose }) {
  return html`<p class="warning"><span class="grow">${text}</span><button class="quiet" aria-label="Dismiss" onClick=${onClose}>✕</button></p>`;
}

/** A dismissed fault stays away until it has been mended and breaks again. @param {{faults: Record<string, string>}} props */
function Faults({ faults }) {
  const [dismissed, setDismissed] = useState(() => /** @type {string[]} */ (recall("sessionStorage", "dismissed", [])));
  const texts = Object.values(faults);
  /** @param {string[]} list */
  function set(list) {
    keep("sessionStorage", "dismissed", list);
    setDismissed(list);
  }
  if (dismissed.some((text) => !texts.includes(text))) set(dismissed.filter((text) => texts.includes(text)));
  return texts.filter((text) => !dismissed.includes(text))
    .map((text) => html`<${Warning} text=${text} onClose=${() => set([...dismissed, text])} />`);
}

guardTaps(root);
render(html`<${App} />`, root);
connect();
