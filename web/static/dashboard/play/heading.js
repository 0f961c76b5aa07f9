// @ts-check
// Whose turn it is, what is asked, and the rules of the phase.

/** @import { View } from "../types.js" */
import { paint, percent } from "../../boards/kit.js";
import { html, useLayoutEffect, useMemo, useRef } from "../../vendor/preact.js";
import { keep, recall } from "../kept.js";
import { MenuButton } from "../menu.js";
import { Token } from "../parts.js";

const LONG_QUESTION = 70;
const TIMES_SPELLED_OUT = 2;
const MOST_RULES_KEPT = 60;

/** The colour of whoever's turn it is, or of the winner. @param {View} view */
export function seatPaint({ players, turn, prompt, result }) {
  const player = players.find(({ name }) => name === (result ? result.winners[0] : turn || prompt?.actor));
  return player ? paint(player.colour) : "var(--toxic)";
}

/** @param {{view: View, me: string, isTV: boolean, onGoal: () => void}} props */
export function Band({ view, me, isTV, onGoal }) {
  const { prompt, result, players, turn, phase, round, goal } = view;
  const name = turn || (prompt?.actor ?? "");
  const seat = players.findIndex((player) => player.name === name);
  const isMine = !result && me !== "" && me === name;
  return html`<header class="top">
    <div class="band">
      ${!result && seat >= 0 && html`<${Token} seat=${seat} colour=${players[seat].colour} />`}
      <h1 class=${isMine ? "yours" : ""}>${result ? "Game over" : isMine ? "Your turn" : name}</h1>
      <p class="phase">${!result && phase !== name.toLowerCase() && html`<b>${phase}</b>`}${round > 0 && html`<span>Round ${round}</span>`}</p>
      <${MenuButton} />
    </div>
    ${goal && (isTV || !result) && html`<button class="goal" aria-haspopup="dialog" onClick=${onGoal}><b>Goal</b> ${goal}</button>`}
  </header>`;
}

/** Who must act, where the band does not say it. @param {View} view @param {string} me */
function calledOn({ prompt, turn }, me) {
  if (!prompt) return "";
  if (prompt.defender) return prompt.defender === me ? "You are under attack" : `${prompt.defender} defends`;
  if (!turn || prompt.actor === turn || prompt.actor === "Everyone" || prompt.kind === "notice") return "";
  return prompt.actor === me ? "You answer" : `${prompt.actor} answers`;
}

/** `title` stands in for the prompt. @param {{view: View, me: string, title?: string}} props */
export function Question({ view, me, title }) {
  const prompt = title ? null : view.prompt;
  const text = title ?? prompt?.text ?? "";
  const called = prompt && calledOn(view, me);
  const odds = prompt?.odds ?? null;
  return html`<section class="ask" aria-label="Question" aria-live="polite">
    <p class="question ${text.length > LONG_QUESTION ? "long" : ""}">${text}</p>
    ${(called || odds !== null) && html`<p class="about">
      ${called && html`<b class="called ${me && prompt.defender === me ? "attacked" : ""}">${called}</b>`}
      ${odds !== null && html`<span class="gauge" style=${{ "--share": `${odds * 100}%` }}><i /><b>${percent(odds)}</b> attacker</span>`}
    </p>`}
  </section>`;
}

/** Whether this is one of the first two turns in which this phone has shown these rules. @param {View} view */
function useSpelledOut({ saved_id, reminder, round, turn }) {
  return useMemo(() => {
    const kept = recall("localStorage", "rules", {});
    /** @type {Map<string, string[]>} */
    const shown = new Map(kept.game === saved_id ? kept.shown : []);
    const now = `${round} ${turn}`;
    const turns = [...new Set([...(shown.get(reminder) ?? []), now])].slice(0, TIMES_SPELLED_OUT);
    keep("localStorage", "rules", { game: saved_id, shown: [...shown.set(reminder, turns)].slice(-MOST_RULES_KEPT) });
    return turns.includes(now);
  }, [saved_id, reminder, round, turn]);
}

/** @param {{view: View, onOpen: () => void}} props */
export function Rules({ view, onOpen }) {
  const isSpelledOut = useSpelledOut(view);
  const [first] = view.reminder.split(/(?<=[.!?]) /);
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  // Where room is short, they end with an ellipsis on the last whole line.
  useLayoutEffect(() => {
    const rules = /** @type {HTMLElement} */ (box.current);
    rules.style.setProperty("--lines", "none");
    const { lineHeight, paddingTop } = getComputedStyle(rules);
    // Flex takes a pixel or two from the rules even while the board has room to give.
    const lines = (rules.clientHeight + 2 - Number.parseFloat(paddingTop)) / Number.parseFloat(lineHeight);
    rules.style.setProperty("--lines", String(Math.max(1, Math.floor(lines))));
  });
  return html`<button class="rules ${isSpelledOut ? "spelled" : ""}" ref=${box} aria-haspopup="dialog" onClick=${onOpen}>
    <span><b>Rules</b> ${isSpelledOut ? view.reminder : first}</span>
  </button>`;
}
