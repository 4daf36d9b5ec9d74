// Saves the story as it is typed, as the editor's other pages do. The Save button still works without this.
import { renewToken } from "../editor/token.js";

const PAUSE_MS = 700;
const RETRY_MS = 5000;
const form = document.getElementById("story");
const state = document.getElementById("save-state");
// After a refusal, only the button may put this text in another's place.
const savesItself = !("refused" in form.dataset);
let [edits, saved, timer, saving] = [0, 0, null, Promise.resolve()];

function say(text, bad = false) {
  state.textContent = text;
  state.className = bad ? "bad" : "muted";
}

// The writing box keeps a draft until it holds what the page came with, and would offer that draft again.
function settle() {
  say("All saved.");
  for (const box of form.querySelectorAll("textarea")) {
    box.defaultValue = box.value;
    box.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: "saved" }));
  }
}

async function send() {
  if (saved === edits) return;
  renewToken(form);
  const [sending, body] = [edits, new FormData(form)];
  body.delete("picture");
  try {
    const answer = await fetch(location.pathname, { method: "POST", body, headers: { Accept: "application/json" } });
    const { opened, detail } = await answer.json();
    if (!answer.ok) return say(detail, true);
    form.elements.opened.value = JSON.stringify(opened);
    saved = sending;
    if (saved === edits) settle();
  } catch {
    say("Not saved yet: the server didn’t answer. Trying again…", true);
    timer = setTimeout(save, RETRY_MS);
  }
}

function save() {
  clearTimeout(timer);
  return (saving = saving.then(send));
}

form.addEventListener("input", ({ target, detail }) => {
  // An old draft that is put back as the page opens mustn't be saved unseen.
  if (!savesItself || detail === "saved" || target.type === "file" || !form.contains(document.activeElement)) return;
  edits += 1;
  say("Saving…");
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE_MS);
});

// A save that is under way changes what the form is compared with, so the form waits for it.
async function submit() {
  await save();
  saved = edits;
  renewToken(form);
  form.submit();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
form.elements.picture.addEventListener("change", submit);

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || saved === edits || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  await save();
  location.href = link.href;
});

window.addEventListener("beforeunload", (event) => saved === edits || event.preventDefault());
// An iPhone never asks before leaving, and stops a hidden page's timers.
document.addEventListener("visibilitychange", () => document.hidden && save());
