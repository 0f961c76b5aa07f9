// The frame of the dashboard: masthead, menu, warnings, and the page that the address names.

import { html, render, useEffect, useRef, useState } from "../vendor/preact.js";
import { useCues, usePrefs } from "./cues.js";
import { keep, recall } from "./kept.js";
import Fairness from "./pages/fairness.js";
import History from "./pages/history.js";
import Odds from "./pages/odds.js";
import Phone from "./pages/phone.js";
import Recap from "./pages/recap.js";
import Saved from "./pages/saved.js";
import Setup from "./pages/setup.js";
import Screen from "./screen.js";
import { connect, tell, useTable } from "./table.js";

const root = document.getElementById("app");
const LINKS = JSON.parse(root.dataset.links);
const PAGES = new Map([
  ["#table", { label: "Table", Page: Screen, needsGame: true }],
  ["#history", { label: "History", Page: History, needsGame: true }],
  ["#recap", { label: "Recap", Page: Recap, needsGame: true }],
  ["#odds", { label: "Odds", Page: Odds }],
  ["#dice", { label: "Dice", Page: Fairness }],
  ["#new", { label: "New game", Page: Setup }],
  ["#saved", { label: "Saved games", Page: Saved }],
  ["#phone", { label: "This phone", Page: Phone }],
]);

function App() {
  const { view, live, message } = useTable();
  const [hash, setHash] = useState(location.hash);
  const [prefs, setPrefs] = usePrefs();
  useEffect(() => {
    onhashchange = () => setHash(location.hash);
    onhashchange();
  }, []);
  useCues(view, prefs);

  const isOpen = (key) => PAGES.has(key) && (view?.game || !PAGES.get(key).needsGame);
  const here = [hash, "#table", "#new"].find(isOpen);
  const { Page, label } = PAGES.get(here);
  const links = [...[...PAGES].filter(([key]) => isOpen(key)).map(([key, page]) => [page.label, key]), ...LINKS];
  const page = view && html`<${Page} key=${Page === Screen || Page === History ? view.saved_id : here} view=${view} prefs=${prefs} setPrefs=${setPrefs} />`;
  return html`
    <${Masthead} links=${links} here=${here} showsTable=${view?.game && here !== "#table"} />
    <div class="warnings" role="alert">
      ${live === false && html`<p class="warning offline">No word from the box. This may be out of date. Trying again…</p>`}
      ${view && html`<${Faults} faults=${view.faults} />`}
      ${message && html`<${Warning} text=${message} onClose=${() => tell("")} />`}
    </div>
    ${Page === Screen ? page : html`<main key=${here} class="sheet" tabindex="0"><div class="page stack"><h1>${view ? label : "Looking for the box…"}</h1>${page}</div></main>`}`;
}

function Masthead({ links, here, showsTable }) {
  const menu = useRef();
  const anchors = () => links.map(([label, href]) => html`<a href=${href} aria-current=${href === here ? "page" : null}>${label}</a>`);
  return html`<header class="masthead">
    <a class="brand" href="#table"><img src="/static/icon.svg" alt="" />Shambler</a>
    <nav class="wide" aria-label="Pages">${anchors()}</nav>
    <div class="narrow row">
      ${showsTable && html`<a class="button quiet" href="#table">Table</a>`}
      <button class="quiet" aria-haspopup="dialog" onClick=${() => menu.current.showModal()}>Menu</button>
    </div>
    <dialog class="menu" ref=${menu} aria-label="Menu" onClick=${() => menu.current.close()}>
      ${anchors()}<button>Close</button>
    </dialog>
  </header>`;
}

function Warning({ text, onClose }) {
  return html`<p class="warning"><span class="grow">${text}</span><button class="quiet" aria-label="Dismiss" onClick=${onClose}>✕</button></p>`;
}

/** A dismissed fault stays away until it has been mended and breaks again. */
function Faults({ faults }) {
  const [dismissed, setDismissed] = useState(() => recall("sessionStorage", "dismissed", []));
  const texts = Object.values(faults);
  function set(list) {
    keep("sessionStorage", "dismissed", list);
    setDismissed(list);
  }
  if (dismissed.some((text) => !texts.includes(text))) set(dismissed.filter((text) => texts.includes(text)));
  return texts.filter((text) => !dismissed.includes(text))
    .map((text) => html`<${Warning} text=${text} onClose=${() => set([...dismissed, text])} />`);
}

// The second half of a double tap must not answer the prompt that the first half brought up.
const DOUBLE_TAP_MS = 350;
let lastTap = {};
root.addEventListener("click", (event) => {
  const revision = root.querySelector(".screen")?.dataset.revision;
  const isEcho = event.detail > 1 && event.timeStamp - lastTap.at < DOUBLE_TAP_MS;
  if (isEcho && revision !== lastTap.revision) event.stopPropagation();
  else lastTap = { at: event.timeStamp, revision };
}, { capture: true });

// Nor may a key that is held down answer prompt after prompt.
root.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());

render(html`<${App} />`, root);
connect();
