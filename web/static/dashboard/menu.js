// @ts-check
// The menu of pages, and the sheets that open over the play screen.

import { html, useLayoutEffect, useRef } from "../vendor/preact.js";
import { say } from "../words.js";

export function MenuButton() {
  const open = () => /** @type {HTMLDialogElement} */ (document.querySelector("dialog.menu")).showModal();
  return html`<button class="quiet menu-button" aria-label=${say("Menu")} aria-haspopup="dialog" onClick=${open}>
    <svg viewBox="0 0 20 20" aria-hidden="true"><path d="M2 4h16M2 10h16M2 16h16" /></svg>
  </button>`;
}

/** @param {{links: [label: string, href: string][], here: string}} props */
export function Menu({ links, here }) {
  const close = (/** @type {{currentTarget: HTMLDialogElement}} */ event) => event.currentTarget.close();
  return html`<dialog class="menu" aria-label=${say("Menu")} onClick=${close}>
    ${links.map(([label, href]) => html`<a href=${href} aria-current=${href === here ? "page" : null}>${label}</a>`)}
    <button>${say("Close")}</button>
  </dialog>`;
}

/** It is open for as long as it is rendered. A tap outside it closes it.
 * @param {{title: string, onClose: () => void, foot?: unknown, children: unknown}} props */
export function Sheet({ title, onClose, foot, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  return html`<dialog class="drawer" ref=${dialog} aria-label=${title} onclose=${onClose}
    onClick=${(/** @type {Event} */ event) => event.target === dialog.current && close()}>
    <div class="row"><h2 class="grow">${title}</h2><button class="quiet" onClick=${close}>${say("Close")}</button></div>
    <div class="stack" tabindex="0" role="group" aria-label=${title}>${children}</div>
    ${foot && html`<div class="actions">${foot}</div>`}
  </dialog>`;
}
