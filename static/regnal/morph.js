// Swaps a new copy of the page in by changing only what differs, so that scroll, focus and typing are undisturbed.
import { showError } from "./errors.js";
import { hasRoomForTyping, isInHand, keepingProse } from "./typing.js";

let submitted = null;

function isLeftAlone(old, fresh) {
  if (!(old instanceof Element) || old === submitted) return false;
  if (fresh.hasAttribute("data-unchanged")) return true;
  if (submitted && (old.id === "flash" || old.contains(submitted) || fresh.hasAttribute("data-typed"))) return false;
  if (old.dataset.keep) {
    // A move's form shows purses and odds too, so it follows the position until someone starts to fill it in.
    const inHand = old.matches("[data-edited], [data-typed]");
    return old.dataset.keep === fresh.dataset.keep && (inHand || old.dataset.view === fresh.dataset.view);
  }
  return old.tagName === "FORM" && isInHand(old);
}

export const isFoldInUse = (fold) => fold.open || !!fold.querySelector("[data-edited], [data-typed]");

const callbacks = {
  beforeNodeMorphed(old, fresh) {
    // A fold that is in use keeps its form until folds.js has fetched the new one.
    if (fresh.dataset?.unbuilt === "" && isFoldInUse(old) && !old.contains(submitted)) {
      old.dataset.unbuilt = "";
      return false;
    }
    // Much the quickest way past what hasn't changed. What is typed into a form doesn't show in its markup.
    if (old.isEqualNode(fresh) && !old.parentElement?.closest("form") && !old.contains(submitted)) return false;
    if (!isLeftAlone(old, fresh)) return true;
    if (fresh.dataset.part) old.dataset.part = fresh.dataset.part;
    return false;
  },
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
    const morph = () => Idiomorph.morph(page, fragment.firstElementChild, { callbacks });
    // This also ties forms to their copies. A refresh that fails it has been turned away before now.
    hasRoomForTyping(page, fragment.firstElementChild);
    if (submitted) morph();
    else keepingProse(morph);
    return [page];
  },
});

// The server sends a stub for a part that the page already has. Each becomes an empty copy of that part, which the
// morph matches by its id and leaves alone. Fails if the page turns out not to have one.
function matchStubs(fresh) {
  for (const stub of fresh.querySelectorAll("[data-unchanged]")) {
    const old = document.getElementById(stub.id);
    if (!old || (old.dataset.part ?? "") !== stub.dataset.unchanged) return false;
    const copy = old.cloneNode();
    copy.setAttribute("data-unchanged", "");
    stub.replaceWith(copy);
  }
  return true;
}

// Puts parts in the places of the elements with the same ids, unless that would lose any typing. `form` is the one
// that they answer, if they weren't pushed.
export function morphParts(html, form = null) {
  const fresh = new DOMParser().parseFromString(`<body>${html}`, "text/html");
  const token = document.querySelector("#page-token input").value;
  for (const input of fresh.querySelectorAll("input[name=csrfmiddlewaretoken]")) input.setAttribute("value", token);
  if (!matchStubs(fresh)) return false;
  const pairs = [...fresh.body.children].map((part) => [document.getElementById(part.id), part]).filter(([old]) => old);
  const hasRoom = pairs.map(([old, part]) => hasRoomForTyping(old, part)).every(Boolean);
  if (!hasRoom && !form) return false;
  if (fresh.title) document.title = fresh.title;
  submitted = form;
  const morph = () => pairs.forEach(([old, part]) => Idiomorph.morph(old, part, { callbacks }));
  if (form) {
    document.getElementById("flash").replaceChildren();
    morph();
  } else keepingProse(morph);
  htmx.process(document.getElementById("page"));
  settle();
  return true;
}

function settle(refused = false) {
  document.dispatchEvent(new Event("regnal:page"));
  if (!submitted) return;
  const shown = showError("[data-faults]") || (refused ? showError() : showError("#flash .error"));
  if (!shown && !showError("[data-suggestion]") && !submitted.matches(submitted.isConnected ? "[data-typed], [data-stay]" : "[data-stay]")) showResult();
  submitted = null;
}

document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (target.id === "page") settle(detail.xhr.status >= 400);
});

function showResult() {
  const result = document.querySelector("#flash > *") ?? document.querySelector("main");
  if (result.getBoundingClientRect().top < 0) result.scrollIntoView();
}
