// Shows each of `views` on the open play screen, and lists what a player could not see.
async (views) => {
  const { show, table } = await import("/static/dashboard/table.js");
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isTV = innerWidth >= 1000;

  // A point near each end of it must show it, and not whatever covers or clips it.
  function isInView(element) {
    const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
    const corners = [[left + 6, top + 3], [right - 14, bottom - 3]];
    return width > 0 && height > 0 && corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
  }

  function wanted(view) {
    const lines = all(".whole .checklist .line");
    const mainControl = all(".dock .primary:enabled")[0] ?? all(".asked :is(button, label), .actions > *")[0];
    return {
      headline: all(".headline > span"),
      question: all(".question"),
      "main control": mainControl ? [mainControl] : [],
      undo: all(".undo"),
      ...(view.prompt && view.reminder && { rules: all(".rules span") }),
      ...(view.goal && view.prompt && { goal: all(".goal") }),
      ...(view.prompt?.kind === "roll" && { dice: all(".pad .keys button, .tray") }),
      ...(view.checklist.length && { checklist: isTV ? lines : [...all(".strip"), ...lines].slice(0, 1) }),
    };
  }

  const [real, faults] = [table.view, []];
  for (const view of views) {
    show({ ...view, revision: table.view.revision + 1 });
    await null; // Long enough for Preact to render, and too short for the browser to paint.
    const hidden = Object.entries(wanted(view)).filter(([, parts]) => !parts.length || !parts.every(isInView)).map(([name]) => name);
    if (isTV && all(".whole .checklist .line").length !== view.checklist.length) hidden.push("some lines");
    if (all(".question")[0].textContent !== (view.prompt ?? view.result).text) hidden.push("this step");
    const scrolled = all("html, .screen, .side").some((part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1);
    if (scrolled) hidden.push("the foot of the page");
    if (hidden.length) faults.push(`${innerWidth} x ${innerHeight}, step ${view.step}, "${(view.prompt ?? view.result).text}": ${hidden.join(", ")}`);
  }
  table.view = real; // So that the box's next step counts as newer.
  return faults;
}
