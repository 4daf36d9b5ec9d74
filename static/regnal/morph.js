// Swaps a new copy of the page in by changing only what differs, so that scroll, focus and typing are undisturbed.

let submitted = null;

document.addEventListener("input", ({ target }) => target.form?.setAttribute("data-edited", ""));

function isLeftAlone(old, fresh) {
  if (!(old instanceof Element) || old === submitted) return false;
  if (submitted && (old.id === "flash" || old.contains(submitted) || fresh.hasAttribute("data-typed"))) return false;
  if (old.dataset.keep) {
    // A move's form shows purses and odds too, so it follows the position until someone starts to fill it in.
    const inHand = old.matches("[data-edited], [data-typed]");
    return old.dataset.keep === fresh.dataset.keep && (inHand || old.dataset.view === fresh.dataset.view);
  }
  // A form that came back with errors holds what was typed, though nobody has touched it since.
  return old.tagName === "FORM" && (old.hasAttribute("data-edited") || old.querySelector("[aria-invalid], .fault"));
}

const callbacks = {
  beforeNodeMorphed: (old, fresh) => !isLeftAlone(old, fresh),
  beforeAttributeUpdated: (name, node, change) =>
    !(name === "open" && node.tagName === "DETAILS" && (change === "remove" || !submitted)),
};

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  onEvent(name, { detail }) {
    if (name === "htmx:beforeSwap") submitted = detail.requestConfig.elt.closest("form");
  },
  handleSwap(style, page, fragment) {
    if (style !== "morph") return false;
    if (!fragment.firstElementChild) return [];
    Idiomorph.morph(page, fragment.firstElementChild, { callbacks });
    return [page];
  },
});

// Puts what a socket sent in the places of the elements with the same ids.
export function morphParts(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  document.title = fresh.title;
  submitted = null;
  for (const part of [...fresh.body.children]) {
    const old = document.getElementById(part.id);
    if (old) Idiomorph.morph(old, part, { callbacks });
  }
  htmx.process(document.getElementById("page"));
  document.dispatchEvent(new Event("regnal:page"));
}

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "page") return;
  document.dispatchEvent(new Event("regnal:page"));
  if (!submitted) return;
  const faults = document.querySelector("[data-faults]");
  if (faults) faults.focus();
  else if (!submitted.matches(submitted.isConnected ? "[data-typed], [data-stay]" : "[data-stay]")) showResult();
  submitted = null;
});

function showResult() {
  const result = document.querySelector("#flash > *") ?? document.querySelector("main");
  if (result.getBoundingClientRect().top < 0) result.scrollIntoView();
}
