// Brings a refused form's first error into view, however far down or folded away it is.

const ERRORS = "[data-faults], [role=alert], .fault:not(.preview *), #flash .error";

export function unfold(node) {
  for (let fold = node.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

export function showError(selector = ERRORS) {
  const error = document.querySelector(selector);
  if (!error) return false;
  unfold(error);
  const field = error.closest(".field")?.querySelector("[aria-invalid]");
  if (!field && !error.matches("[tabindex], textarea")) error.tabIndex = -1;
  (field ?? error).focus({ preventScroll: true });
  const { top, bottom, height } = error.getBoundingClientRect();
  // The lower part of a phone's screen may be under its keyboard, or under a form's own bar.
  if (top < 0 || bottom > innerHeight * 0.7) error.scrollIntoView({ block: height < innerHeight / 2 ? "center" : "start" });
  return true;
}

// A browser refuses to send a form with a wrong field, and says nothing if it can't show that field.
document.addEventListener("invalid", ({ target }) => unfold(target), true);

function showAtLoad() {
  if (!("posted" in document.getElementById("page").dataset)) return showError("#flash .error");
  // A sheet also comes back to gain or lose a row, and then the reader's place is at that row.
  return showError(document.querySelector("form[data-sheet]") ? "[role=alert], #flash .error" : ERRORS);
}

// By then the browser has gone to the address's own anchor, which would otherwise have the last word.
window.addEventListener("load", () => showAtLoad());
