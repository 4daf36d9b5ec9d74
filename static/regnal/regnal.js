// Everything here is an extra: each page works without it.
import "./assets.js";
import "./morph.js";
import "./drafts.js";
import "./live.js";
import "./folds.js";
import "./device.js";

function showBudgets() {
  for (const budget of document.querySelectorAll("[data-budget]")) {
    let left = Number(budget.dataset.budget);
    for (const input of budget.querySelectorAll("[data-held]")) {
      left -= Math.max(0, (parseInt(input.value, 10) || 0) - Number(input.dataset.held));
    }
    for (const output of budget.querySelectorAll("[data-left]")) output.textContent = String(left).replace("-", "−");
    budget.toggleAttribute("data-over", left < 0);
  }
}
document.addEventListener("input", showBudgets);
document.addEventListener("regnal:page", showBudgets);

document.addEventListener("click", async ({ target }) => {
  if (target.closest("[data-print]")) print();
  const button = target.closest("[data-copy]");
  if (!button) return;
  const input = document.getElementById(button.dataset.copy);
  input.select();
  // The clipboard API is missing on plain HTTP, as a server on a home network is.
  await (navigator.clipboard?.writeText(input.value) ?? document.execCommand("copy"));
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 2000);
});

// A double click would send a plain form twice, and the browser would show the answer to the second.
const DOUBLE_CLICK_MS = 1500;
const lastSent = new WeakMap();
window.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.timeStamp - (lastSent.get(event.target) ?? -Infinity) < DOUBLE_CLICK_MS) event.preventDefault();
  else lastSent.set(event.target, event.timeStamp);
});

document.addEventListener("regnal:page", () => document.getElementById("notes") && import("./notes.js"));

// The editor is fetched only by a page that has one. Its drafts are cleared once sent, and on signing out.
document.addEventListener("regnal:page", () => {
  if (document.querySelector("textarea[data-editor]")) import("../prose/editor.js");
  if (sessionStorage.getItem("writing sent") || location.pathname.startsWith("/account/")) import("../prose/drafts.js");
});

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const option of document.querySelectorAll("[data-guess-zone] option")) {
  if (option.value === zone) option.selected = true;
}

// Modules run before this fires, so a game's own module can listen for the first one too.
document.addEventListener("DOMContentLoaded", () => document.dispatchEvent(new Event("regnal:page")));
