// Saves the private notes as they are typed. One request is out at a time, so they arrive in order.

const PAUSE_MS = 700;
const RETRY_MS = 5000;
const MOST_KEEPALIVE_BYTES = 60_000;

let unsaved = null;
let saving = false;
let failed = false;
let timer = 0;

const say = (text) => document.getElementById("notes-state")?.replaceChildren(text);

function saveIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(save, ms);
}

async function send(form) {
  const body = new URLSearchParams(new FormData(form));
  // The request then outlives the page, if that is being left.
  const keepalive = body.toString().length < MOST_KEEPALIVE_BYTES;
  const response = await fetch(form.action, { method: "POST", body, keepalive, headers: { Accept: "application/json" } });
  // This page's sign-in has ended. Whoever is signed in now may be someone else, so the notes aren't sent again.
  if (response.redirected || response.status === 403) return say("They aren’t saved, since you were signed out. Copy them, and reload the page.");
  const answer = await response.json();
  if (!response.ok) return say(`${answer.detail} They aren’t saved.`);
  failed = false;
  const box = form.elements.text;
  form.elements.version.value = answer.version;
  if (answer.added) box.setRangeText(answer.added, box.value.length, box.value.length, "preserve");
  if (answer.added || !unsaved) say(answer.detail);
}

async function save() {
  if (!unsaved || saving) return;
  const form = unsaved;
  [unsaved, saving, failed] = [null, true, true];
  try {
    await send(form);
    if (unsaved) saveIn(0);
  } catch {
    unsaved = form;
    say("Not saved yet. Trying again…");
    saveIn(RETRY_MS);
  }
  saving = false;
}

function changed(form, ms) {
  unsaved = form;
  say("Saving…");
  saveIn(ms);
}

document.addEventListener("input", ({ target }) => target.id === "notes-text" && changed(target.form, PAUSE_MS));
document.addEventListener("submit", (event) => {
  if (event.target.id !== "notes-form") return;
  event.preventDefault();
  changed(event.target, 0);
});
for (const type of ["focusout", "visibilitychange"]) document.addEventListener(type, save);
window.addEventListener("pagehide", save);
window.addEventListener("beforeunload", (event) => failed && (unsaved || !saving) && event.preventDefault());

// Typing may have begun before this script came.
const box = document.getElementById("notes-text");
if (box && box.value !== box.defaultValue) changed(box.form, 0);
