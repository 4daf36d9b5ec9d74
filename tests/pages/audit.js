// Runs in each page before the page's own scripts, and after axe's.

// A page that heard of the next position would redraw itself while it was being read.
window.WebSocket = class extends EventTarget { send() {} close() {} };

window.audit = async (colourOnly) => {
  for (const fold of document.querySelectorAll("main details")) fold.open = true;
  await document.fonts.ready;
  const grave = axe._audit.rules.filter((rule) => ["serious", "critical"].includes(rule.impact));
  const wanted = grave.filter((rule) => rule.enabled && !rule.tags.some((tag) => /experimental|deprecated/.test(tag)));
  const runOnly = colourOnly ? ["color-contrast", "link-in-text-block"] : wanted.map((rule) => rule.id);
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], selectors: false, preload: false });
  const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
  if (document.documentElement.scrollWidth > innerWidth) faults.push("wider than the screen");
  return faults;
};

window.post = (action, fields) => {
  const form = Object.assign(document.createElement("form"), { action, method: "post" });
  for (const [name, value] of Object.entries(fields)) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  document.body.append(form);
  HTMLFormElement.prototype.submit.call(form);
};
