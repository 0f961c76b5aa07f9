// @ts-check
// How much room the screen has.

import { useEffect, useState } from "../../vendor/preact.js";

/** Draws anew at each change of the window's size, and gives that size. */
export function useWindow() {
  const [, redraw] = useState({});
  useEffect(() => {
    const stop = new AbortController();
    addEventListener("resize", () => redraw({}), { signal: stop.signal });
    return () => stop.abort();
  }, []);
  return `${innerWidth} ${innerHeight}`;
}

/** By how many pixels, at most, one of these parts is too low for what it holds. @param {string} selector */
export function overflowOf(selector) {
  const most = Math.max(0, ...[...document.querySelectorAll(selector)].map((part) => part.scrollHeight - part.clientHeight));
  return most > 1 ? most : 0;
}
