// @ts-check
// The pages that an evening seldom needs, and the language.

/** @import { View } from "../types.js" */
import { html } from "../../vendor/preact.js";
import { Languages } from "../language.js";

/** @param {{view: View, others: [label: string, href: string][]}} props */
export default function More({ view, others }) {
  return html`<nav class="links">${others.map(([label, href]) => html`<a href=${href}>${label}</a>`)}</nav>${view.status.language && html`<${Languages} />`}`;
}
