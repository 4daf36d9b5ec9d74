// Keeps what was typed into a move's form across a reload, for as long as the tab is open. Offline, or in the
// installed app, which a phone closes when it likes, it is also kept for a week, or until signing out.
import { unfold } from "./errors.js";

const page = () => document.getElementById("page");
const keyFor = (id) => `draft ${page().dataset.campaign} ${id}`;
const keyOf = (form) => keyFor(form.getAttribute("id"));
const isTyped = (name) => name === "_final" || !(name.startsWith("_") || name === "csrfmiddlewaretoken");
const typedIn = (form) => [...new FormData(form)].filter(([name]) => isTyped(name));
const controlsOf = (form) => [...form.querySelectorAll("input[name], select[name], textarea[name]")];

// Whether any form whose id starts so has a draft.
export const hasDraft = (start) => Object.keys(sessionStorage).some((key) => key.startsWith(keyFor(start)));

const KEPT = "kept draft ";
const KEPT_MS = 7 * 24 * 3600 * 1000;
const { person } = document.body.dataset;
const keptKeys = () => Object.keys(localStorage).filter((key) => key.startsWith(KEPT));
const isInstalled = matchMedia("(display-mode: standalone)").matches;

function keep(key) {
  if (person) localStorage.setItem(`kept ${key}`, JSON.stringify({ person, draft: sessionStorage.getItem(key), at: Date.now() }));
}

export const keepDrafts = () => Object.keys(sessionStorage).filter((key) => key.startsWith("draft ")).forEach(keep);
export const forgetKeptDrafts = () => keptKeys().forEach((key) => localStorage.removeItem(key));

for (const key of person ? keptKeys() : []) {
  const kept = JSON.parse(localStorage.getItem(key));
  if (kept.person !== person || kept.at < Date.now() - KEPT_MS) localStorage.removeItem(key);
  else sessionStorage.setItem(key.replace("kept ", ""), kept.draft);
}

function save(form) {
  const key = keyOf(form);
  sessionStorage.setItem(key, JSON.stringify(typedIn(form)));
  if (isInstalled || !navigator.onLine || `kept ${key}` in localStorage) keep(key);
}

function forget(form) {
  sessionStorage.removeItem(keyOf(form));
  localStorage.removeItem(`kept ${keyOf(form)}`);
}

function restore(form) {
  const draft = JSON.parse(sessionStorage.getItem(keyOf(form)));
  if (!draft || JSON.stringify(draft) === JSON.stringify(typedIn(form))) return;
  const left = [...draft];
  const take = (matches) => (left.some(matches) ? left.splice(left.findIndex(matches), 1)[0] : null);
  const controls = controlsOf(form).filter(({ name }) => isTyped(name));
  for (const control of controls) {
    if (control.type === "checkbox" || control.type === "radio") {
      control.checked = !control.disabled && !!take(([name, value]) => name === control.name && value === control.value);
    } else {
      control.value = take(([name]) => name === control.name)?.[1] ?? control.value;
    }
  }
  unfold(form);
  const inMissingRows = left.filter(([name, value]) => value && /\.\d+\./.test(name));
  controls[0]?.dispatchEvent(new Event("input", { bubbles: true }));
  if (inMissingRows.length) {
    const values = { ...Object.fromEntries(inMissingRows), _more: "1" };
    htmx.ajax("POST", page().dataset.campaign, { source: form, values, target: "#page", select: "#page", swap: "morph" });
  }
}

document.addEventListener("input", ({ target }) => target.form?.matches(".offer") && save(target.form));

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const form = detail.requestConfig.elt;
  // After a session has ended, the answer is the sign-in page, and the move hasn't been made.
  const answered = detail.shouldSwap && !new URL(detail.xhr.responseURL).pathname.startsWith("/account/");
  if (form.matches("form.offer") && answered) forget(form);
});

document.addEventListener("regnal:page", () => {
  // A form that the server has filled in again is newer than its draft.
  for (const form of document.querySelectorAll("form.offer")) form.matches("[data-typed]") ? save(form) : restore(form);
});
