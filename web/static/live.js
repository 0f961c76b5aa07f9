// A stream of events that mends itself. Phones kill streams without a word, so silence is a fault.

import { join } from "./api.js";

const SILENCE_MS = 8000;
const RETRY_MS = 1000;

/**
 * Calls `onEvent(data, isFirst)` for each event and `onLink(isLive)` as the link comes and goes.
 * Returns a function that stops it.
 */
export function watch(path, onEvent, onLink = () => {}) {
  let source, timer;

  function close() {
    source?.close();
    clearTimeout(timer);
  }

  function lose() {
    close();
    onLink(false);
    if (!document.hidden) timer = setTimeout(open, RETRY_MS);
  }

  /** A stream does not say why it was refused. It may be for want of the table code. */
  async function refused() {
    close();
    onLink(false);
    await join().catch(() => {});
    if (!listening.signal.aborted) lose();
  }

  function expectMore() {
    clearTimeout(timer);
    timer = setTimeout(lose, SILENCE_MS);
  }

  function open() {
    if (document.hidden) return lose();
    close();
    let isFirst = true;
    source = new EventSource(`${path}${path.includes("?") ? "&" : "?"}beats`);
    source.onmessage = (event) => {
      expectMore();
      onEvent(JSON.parse(event.data), isFirst);
      onLink(true);
      isFirst = false;
    };
    source.addEventListener("beat", expectMore);
    source.onerror = () => (source.readyState === EventSource.CLOSED ? refused() : lose());
    expectMore();
  }

  const listening = new AbortController();
  const options = { signal: listening.signal };
  document.addEventListener("visibilitychange", open, options);
  addEventListener("pageshow", (event) => event.persisted && open(), options);
  addEventListener("online", open, options);
  addEventListener("offline", lose, options);
  addEventListener("pagehide", close, options);
  open();
  return () => {
    listening.abort();
    close();
  };
}
