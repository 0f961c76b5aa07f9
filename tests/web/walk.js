// Shows each of `views` on the open play screen or stage, and presses Next until the question comes.
// Gives a record of each screen: what a player could not see on it, and how much it asks of them.
async (views) => {
  const { attempt, table } = await import("/static/dashboard/table.js");
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isTV = all(".show").length > 0;
  const LEFT_OUT = ".board, .pad, .keys, .warnings, .unseen, .thrower";

  // A point near each end of it must show it, and not whatever covers or clips it.
  function isInView(element) {
    const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
    const corners = [[left + 6, top + 3], [right - 14, bottom - 3]];
    return width > 0 && height > 0 && corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
  }

  // Long enough for Preact to render a few times over, and too short for the browser to paint.
  async function rendered() {
    for (let turn = 0; turn < 40; turn++) await null;
  }

  function words() {
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const blocks = new Map();
    while (texts.nextNode()) {
      const { parentElement, data } = texts.currentNode;
      const block = parentElement.closest(":not(.term)");
      if (!block.closest(LEFT_OUT) && block.checkVisibility?.() !== false) blocks.set(block, (blocks.get(block) ?? "") + data);
    }
    return [...blocks.values()].join(" ").split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word));
  }

  function wanted(view, isAsked) {
    if (isTV) return { "whose turn": all(".band h1"), ...(isAsked && { question: all(".question") }) };
    const mainControl = all(".dock .primary:enabled")[0] ?? all(".asked :is(button, label, input), .actions > *")[0];
    return {
      "main control": mainControl ? [mainControl] : [],
      tools: all(".tools button"),
      ...(isAsked && { question: all(".question") }),
      ...(isAsked && view.prompt?.kind === "roll" && { dice: all(".pad .keys button, .tray") }),
    };
  }

  function faultsOf(view, isAsked) {
    const faults = Object.entries(wanted(view, isAsked)).filter(([, parts]) => !parts.length || !parts.every(isInView)).map(([name]) => name);
    if (!all(".scenes :is(.line, .headline)").every(isInView)) faults.push("a line");
    const isCut = (part) => part.scrollWidth > part.clientWidth + 1;
    if (all("html, .screen, .side, .told").some((part) => isCut(part) || part.scrollHeight > part.clientHeight + 1)) faults.push("the foot of the page");
    if (all("main :is(button, .button, .asked, .meters, .dock, .band)").some(isCut)) faults.push("the end of a label");
    return faults;
  }

  while (table.isFresh) await new Promise((resolve) => setTimeout(resolve, 50));
  const [real, realFetch, screens] = [table.view, window.fetch, []];
  async function show(view) {
    await attempt(async () => view);
    await rendered();
  }
  // In place of the box, which has played on since.
  const afterNext = (through) => ({ ...table.view, serial: table.view.serial + 1, scenes_done: through + 1 });
  window.fetch = async (path, { body }) => {
    if (path !== "/api/next") return new Promise(() => {});
    return { ok: true, headers: new Headers({ "Content-Type": "json" }), json: async () => afterNext(JSON.parse(body).through) };
  };
  for (const view of views) {
    await show({ ...view, revision: table.view.revision + 1 });
    const seen = [];
    for (let isAsked = false, nexts = 0; !isAsked; nexts++) {
      isAsked = !all('[data-kind="next"], .told .more').length;
      const faults = faultsOf(view, isAsked);
      seen.push(...all(".scenes .line").map((line) => line.textContent));
      if (isAsked && JSON.stringify(seen) !== JSON.stringify(view.checklist.map(({ text }) => text))) faults.push("some orders");
      if (isAsked && all(".question")[0]?.textContent !== (view.prompt ?? view.result).text) faults.push("this step");
      if (!isAsked && all(".asked > *, .question").length) faults.push("an answer before its orders");
      const isStuck = nexts > view.checklist.length + view.scenes.length;
      if (isStuck) faults.push("the end of the orders");
      const controls = all("main :is(button, a, input, select, summary)").filter((each) => !each.closest(LEFT_OUT));
      screens.push({
        step: view.step, size: `${innerWidth} x ${innerHeight}`, nexts, faults, words: words(), controls: controls.length,
        keys: all(".keys:not(.pad *) button").length,
        map: all(".board")[0].clientHeight,
      });
      if (isAsked || isStuck) break;
      if (isTV) await show(afterNext(table.view.scenes_done + all(".scene").length - 1));
      else all(".next")[0].click();
      await rendered();
    }
  }
  window.fetch = realFetch;
  table.view = real; // So that the box's next step counts as newer.
  return screens;
}
