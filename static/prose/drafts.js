// Keeps what is written in an editor until the server has taken it, even if the tab is closed meanwhile.
// Inputs marked `data-draft` are kept with it. Signing out clears every draft from this browser.
import { unfold } from "../regnal/errors.js";

const KEPT_MS = 30 * 24 * 3600 * 1000;
const START = "writing ";
const SENT = "writing sent";
const boxesOf = (form) => [...form.querySelectorAll("textarea[data-editor]")];
const extrasOf = (box) => [...box.form.querySelectorAll("[data-draft]")];
const keyOf = (box) =>
  START + [document.body.dataset.person, location.pathname, formName(box.form), box.name].join(" ");
const storedKeys = () => Object.keys(localStorage).filter((key) => key.startsWith(START));
const isSignIn = (address) => new URL(address).pathname.startsWith("/account/");

function formName(form) {
  const id = form.getAttribute("id") ?? "in-hand";
  return id.startsWith("in-hand") ? form.getAttribute("action") : id;
}

const isRefilled = (form) => form.matches("[data-typed], [data-posted] *") || !!form.querySelector(".fault");

function save(box) {
  if (!box.value.trim() || (box.value === box.defaultValue && !isRefilled(box.form))) return forget(box);
  const extras = Object.fromEntries(extrasOf(box).map(({ name, value }) => [name, value]));
  localStorage.setItem(keyOf(box), JSON.stringify({ text: box.value, extras, at: Date.now() }));
}

const forget = (box) => localStorage.removeItem(keyOf(box));

// If there is a draft, puts it back and returns a function that discards it again.
export function restore(box) {
  if (!document.body.dataset.person || box.value !== box.defaultValue) return null;
  const draft = JSON.parse(localStorage.getItem(keyOf(box)));
  if (!draft) return null;
  // A form that the server has filled in again is newer than its draft.
  if (isRefilled(box.form) && box.value) return save(box);
  if (draft.text.trim() === box.value.trim()) return forget(box);
  const controls = [box, ...extrasOf(box)];
  const fill = (values) => {
    controls.forEach((control, place) => (control.value = values[place]));
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const before = controls.map(({ value }) => value);
  fill([draft.text, ...extrasOf(box).map(({ name, value }) => draft.extras[name] ?? value)]);
  controls.filter((control) => control.matches("textarea") && control.value).forEach(unfold);
  return () => fill(before);
}

document.addEventListener("input", ({ target }) => {
  if (!target.form || !document.body.dataset.person) return;
  if (target.matches("textarea[data-editor]")) save(target);
  if (target.matches("[data-draft]")) boxesOf(target.form).forEach(save);
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const form = detail.requestConfig.elt;
  if (form.matches("form") && detail.xhr.status < 300 && !isSignIn(detail.xhr.responseURL)) boxesOf(form).forEach(forget);
});

// A plain form's fate is only known on the next page: the server redirects once it has taken it.
window.addEventListener("submit", ({ target, defaultPrevented }) => {
  if (target.matches("[action$='/logout/'], [action$='/account/delete/']")) {
    for (const key of storedKeys()) localStorage.removeItem(key);
  }
  if (!defaultPrevented && boxesOf(target).length) sessionStorage.setItem(SENT, JSON.stringify(boxesOf(target).map(keyOf)));
});

const [arrival] = performance.getEntriesByType("navigation");
if (arrival?.redirectCount && !isSignIn(location.href) && !document.querySelector("#flash .error")) {
  for (const key of JSON.parse(sessionStorage.getItem(SENT)) ?? []) localStorage.removeItem(key);
}
sessionStorage.removeItem(SENT);

for (const key of storedKeys()) {
  if (JSON.parse(localStorage.getItem(key)).at < Date.now() - KEPT_MS) localStorage.removeItem(key);
}
