// Runs in each page before the page's own scripts, and after tests/harness/axe.js.

// A page that heard of the next position would redraw itself while it was being read.
window.WebSocket = class extends EventTarget { send() {} close() {} };

// axe's time goes on the colours of each piece of text. It is spared the inside of a picture, which it can't judge, and
// a row of a list or table once it has two with the very same markup. Returns a function that puts them back.
function setRepeatsAside() {
  const markup = (row) => [row, ...row.querySelectorAll("*")].map((each) => [each.tagName, each.classList, each.getAttributeNames()]);
  const seen = new Map();
  const repeats = [...document.querySelectorAll("main :is(li, tbody > tr)")].filter((row) => {
    const kind = `${row.parentElement.classList} ${markup(row)}`;
    return row.checkVisibility() && seen.set(kind, (seen.get(kind) ?? 0) + 1).get(kind) > 2;
  });
  const swaps = [...repeats, ...document.querySelectorAll("svg[role=img] > :not(title)")].map((each) => [each, new Comment()]);
  for (const [each, mark] of swaps) each.replaceWith(mark);
  return () => swaps.forEach(([each, mark]) => mark.replaceWith(each));
}

const TYPED_IN = "select, textarea, input:not([type=checkbox], [type=radio], [type=file], [type=hidden], [type=range])";

window.audit = async (colourOnly) => {
  for (const fold of document.querySelectorAll("main details")) fold.open = true;
  await document.fonts.ready;
  const putBack = setRepeatsAside();
  const faults = await seriousFaults(colourOnly ? ["color-contrast", "link-in-text-block"] : undefined);
  putBack();
  if (document.documentElement.scrollWidth > innerWidth) faults.push("wider than the screen");
  for (const field of document.querySelectorAll(TYPED_IN)) {
    if (parseFloat(getComputedStyle(field).fontSize) < 16) faults.push(`an iPhone would zoom in: ${field.name}`);
  }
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
