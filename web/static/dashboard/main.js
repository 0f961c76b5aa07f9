// @ts-check
// The frame of the dashboard: menu, warnings, and the page that the address names.

/** @import { View } from "./types.js" */
import { html, render, useEffect, useState } from "../vendor/preact.js";
import { say, translated } from "../words.js";
import { useCues, usePrefs } from "./cues.js";
import { keep, recall } from "./kept.js";
import { LanguageOffer } from "./language.js";
import { Menu, MenuButton } from "./menu.js";
import Screen from "./play/screen.js";
import { act, connect, tell, useCatalogue, useTable } from "./table.js";
import { guardTaps } from "./taps.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {[label: string, href: string][]} */
const LINKS = JSON.parse(root.dataset.links ?? "[]");
/** Each script is in pages/, and is fetched when it is first opened. `More` leads to those that are not in the menu.
 * @type {Map<string, {label: string, script?: string, needs?: "game" | "prompt", isInMenu?: (view: View) => unknown}>} */
const PAGES = new Map([
  ["#table", { label: say("Table"), needs: "game" }],
  ["#history", { label: say("History"), script: "history", needs: "game", isInMenu: () => true }],
  ["#seats", { label: say("Seats and rules"), script: "seats", needs: "game", isInMenu: () => true }],
  ["#set-up", { label: say("Set up the board"), script: "board", needs: "prompt", isInMenu: () => true }],
  ["#end", { label: say("Call it a night"), script: "end", needs: "prompt", isInMenu: () => true }],
  ["#new", { label: say("New game"), script: "setup", isInMenu: () => true }],
  ["#saved", { label: say("Saved games"), script: "saved", isInMenu: () => true }],
  ["#recap", { label: say("Recap"), script: "recap", needs: "game", isInMenu: (/** @type {View} */ view) => view.result }],
  ["#phone", { label: say("This phone"), script: "phone" }],
  ["#odds", { label: say("Odds"), script: "odds" }],
  ["#dice", { label: say("Dice"), script: "fairness" }],
  ["#more", { label: say("More"), script: "more", isInMenu: () => true }],
]);
/** After this long, the board may have been packed away. */
const A_NIGHT_MS = 6 * 3_600_000;

/** Offers to set up the board, if the game stands where this phone left it on another night. @param {View | null} view */
function useResuming(view) {
  const at = view?.prompt ? `${view.saved_id} ${view.step}` : "";
  useEffect(() => {
    if (!at) return;
    const left = recall("localStorage", "left", {});
    if (left.at === at && Date.now() - left.time > A_NIGHT_MS && ["", "#table"].includes(location.hash)) location.hash = "#set-up";
    keep("localStorage", "left", { at, time: Date.now() });
  }, [at]);
}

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
  useResuming(view);

  const open = [...PAGES].filter(([, page]) => !page.needs || view?.[page.needs]);
  const here = [hash, "#table"].find((each) => open.some(([key]) => key === each)) ?? "#new";
  const { label, script } = PAGES.get(here) ?? {};
  const Page = usePage(view ? script : undefined);
  const gameLinks = useCatalogue().find(({ id }) => id === view?.game)?.links.map((link) => [link.label, link.path]) ?? [];
  /** @param {boolean} isInMenu @returns {[string, string][]} */
  const linksTo = (isInMenu) => open.filter(([, page]) => page.script && Boolean(view && page.isInMenu?.(view)) === isInMenu).map(([key, page]) => [page.label, key]);
  const others = [[say("Rules"), "/help"], ...linksTo(false), [say("Show on a TV"), "/tv"], ...gameLinks, ...LINKS.map(([name, path]) => [translated(name), path])];
  const props = { view, prefs, setPrefs, others };
  return html`
    ${script && html`<header class="masthead">
      <h1 class="brand"><img src="/static/icon.svg" alt="" />${view ? label : say("Looking for the box…")}</h1>
      <div class="row">${view?.game && html`<a class="button quiet" href="#table">${say("Table")}</a>`}<${MenuButton} /></div>
    </header>`}
    <${Menu} links=${linksTo(true)} here=${here} />
    ${view?.status.language && html`<${LanguageOffer} />`}
    <div class="warnings" role="alert">
      ${live === false && html`<p class="warning offline">${say("No word from the box. This may be out of date. Trying again…")}</p>`}
      ${view && html`<${Faults} faults=${view.faults} />`}
      ${view?.status.tray?.reason === "late-die" && html`<${LateDie} key=${view.status.tray.text} ...${view.status.tray} />`}
      ${message && html`<${Warning} text=${message} onClose=${() => tell("")} />`}
    </div>
    ${script
      ? html`<main key=${here} class="sheet" tabindex="0"><div class="page stack">
          ${Page && html`<${Page} key=${PAGES.get(here)?.needs ? view?.saved_id : here} ...${props} />`}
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
      () => tell(say("That page did not load. Check the Wi-Fi, then reload.")),
    );
  }, [script]);
  return script && loaded[script];
}

/** @param {{text: string, onClose: () => void}} props */
function Warning({ text, onClose }) {
  return html`<p class="warning"><span class="grow">${text}</span><button class="quiet" aria-label=${say("Dismiss")} onClick=${onClose}>✕</button></p>`;
}

/** @param {import("./types.js").Tray} tray */
function LateDie({ text, mended = [] }) {
  const [isDismissed, setDismissed] = useState(false);
  const yes = mended.length > 0 && html`<button onClick=${() => act("/api/amend", { value: mended })}>${say("Add it")}</button>`;
  return !isDismissed && html`<p class="warning"><span class="grow">${text}</span>${yes}
    <button class="quiet" aria-label=${say("Dismiss")} onClick=${() => setDismissed(true)}>✕</button></p>`;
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
