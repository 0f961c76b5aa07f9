// @ts-check
// Shambler's moves, played out on a TV's board one by one. The question is live all the while.

/** @import { Board, Item, Replay, View } from "../types.js" */
import { html, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";

const WHOLE_MS = 9000;
const SLOWEST_MOVE_MS = 1100;

/** @param {unknown} value @returns {value is Record<string, unknown>} */
const isRecord = (value) => value instanceof Object && !Array.isArray(value);

/** The move that brings one entry of the board to its new value: the last that touches the place
 * it is named for, or else the last that ends where it now stands.
 * @param {Item[]} moves @param {string} key @param {unknown} entry */
function settledBy(moves, key, entry) {
  const touching = moves.findLastIndex(({ places = [] }) => places.includes(key));
  if (touching >= 0 || !isRecord(entry)) return touching;
  return moves.findLastIndex(({ places = [] }) => Object.values(entry).includes(places.at(-1)));
}

/** The board after the first `played` moves. @param {Board} before @param {Board} after @param {Item[]} moves @param {number} played */
function boardAfter(before, after, moves, played) {
  return Object.fromEntries(Object.entries(before).map(([name, part]) => {
    const now = after[name];
    if (!isRecord(part) || !isRecord(now)) return [name, part];
    const settled = Object.entries(now).filter(([key, entry]) => {
      const move = settledBy(moves, key, entry);
      return move >= 0 && move < played;
    });
    return [name, { ...part, ...Object.fromEntries(settled) }];
  }));
}

/** @param {View} view @param {boolean} isTV @returns {Replay | null} */
export function useReplay(view, isTV) {
  const last = useRef(view);
  const run = useRef(/** @type {{before: Board, began: number} | null} */ (null));
  const [, redraw] = useState({});
  const moves = view.recent.at(-1)?.replay ?? [];
  if (view.revision !== last.current.revision) {
    const isNext = view.step === last.current.step + 1 && !view.put_back;
    const isWanted = isTV && isNext && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    run.current = isWanted ? { before: last.current.board, began: performance.now() } : null;
  }
  last.current = view;

  // The clock picks the move, so a slow screen drops moves and still ends in time.
  const ms = Math.min(SLOWEST_MOVE_MS, WHOLE_MS / moves.length);
  const elapsed = run.current ? performance.now() - run.current.began : Infinity;
  const index = Math.floor(elapsed / ms);
  useLayoutEffect(() => {
    const timer = index < moves.length ? setTimeout(() => redraw({}), ms - (elapsed % ms)) : undefined;
    return () => clearTimeout(timer);
  });
  if (!run.current || index >= moves.length) return null;
  function skip() {
    run.current = null;
    redraw({});
  }
  return { moves, index, ms, skip, board: boardAfter(run.current.before, view.board, moves, index) };
}

/** @param {Replay} replay */
export function Caption({ moves, index, skip }) {
  return html`<div class="replay" style=${{ "--share": `${(100 * (index + 1)) / moves.length}%` }}>
    <p class="grow">${moves[index].text}</p><button onClick=${skip}>Skip</button>
  </div>`;
}
