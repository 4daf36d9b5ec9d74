// Says when the device is offline, starts the service worker, and fetches the code for notifications where it is needed.
import { forgetKeptDrafts, keepDrafts } from "./drafts.js";

const OFFLINE = "You are offline. What you type is kept on this device, to send when you are back.";
const RETRY_MS = 3000;
const { person } = document.body.dataset;
const warning = document.getElementById("connection");
let retry;

function sayOffline() {
  warning.textContent = OFFLINE;
  warning.hidden = false;
}

// A browser with no network calls itself offline even when the server is on the same machine.
async function checkConnection() {
  const offline = !navigator.onLine && (await fetch("/healthz").then(() => false, () => true));
  document.body.toggleAttribute("data-offline", offline);
  clearTimeout(retry);
  if (offline) {
    keepDrafts();
    sayOffline();
    retry = setTimeout(checkConnection, RETRY_MS);
  } else if (warning.textContent === OFFLINE) {
    warning.textContent = "";
    warning.hidden = true;
  }
}
for (const type of ["online", "offline", "pageshow"]) window.addEventListener(type, checkConnection);

window.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  // The browser's own error page would take the place of the form.
  if ("offline" in document.body.dataset) return event.preventDefault();
  if (!event.target.matches("[action$='/logout/'], [action$='/account/delete/']")) return;
  forgetKeptDrafts();
  if (localStorage.getItem("notified")) localStorage.setItem("notified", "nobody");
});

const notify = () => import("../devices/notify.js");

window.addEventListener("load", () => {
  if (person) navigator.serviceWorker?.register("/worker.js").catch(() => {});
  const notified = localStorage.getItem("notified");
  const isDue = !sessionStorage.getItem("notified") || location.pathname.startsWith("/account/");
  // A page from a letter's link names no person, though one may be signed in.
  const needsLook = notified === "nobody" || (notified && person && (notified !== person || isDue));
  if (needsLook) notify().then(({ keepInStep }) => keepInStep()).catch(() => {});
});

document.addEventListener("regnal:page", () => {
  const panel = document.getElementById("notify");
  if (panel) notify().then(({ showSwitch }) => showSwitch(panel));
});
