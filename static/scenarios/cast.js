// Saves the cast as it is typed. The server answers with the page, and whatever has been typed since is left as it is.
import { renewToken } from "../editor/token.js";
import { unfold } from "../regnal/errors.js";

const PAUSE_MS = 900;
const RETRY_MS = 5000;
const form = document.getElementById("cast");
const state = () => document.getElementById("save-state");

let touched = new Set();
let queue = Promise.resolve();
let pending = 0;
let timer;

const isSaved = () => !touched.size && !pending;

function say(words, bad = false) {
  state().textContent = words;
  state().className = bad ? "bad" : "muted";
}

function isInHand(control) {
  if (control.type === "radio") return [...touched].some((each) => each.name === control.name);
  return touched.has(control) || (control === document.activeElement && control.matches("[type=text], textarea"));
}

function show(fresh, pressed) {
  const callbacks = {
    beforeNodeMorphed(old, next) {
      if (pressed || !old.matches?.("input, select, textarea") || !isInHand(old)) return true;
      for (const name of ["placeholder", "aria-invalid", "aria-describedby"]) {
        if (next.hasAttribute(name)) old.setAttribute(name, next.getAttribute(name));
        else old.removeAttribute(name);
      }
      return false;
    },
    beforeAttributeUpdated: (name, node, change) => !(name === "open" && change === "remove"),
  };
  Idiomorph.morph(form, fresh, { callbacks });
  if (pressed) goTo(document.getElementById(fresh.dataset.anchor ?? "") ?? form.querySelector("[aria-invalid]"));
}

function goTo(target) {
  if (!target) return;
  unfold(target);
  const first = target.matches(".entry, .side") ? target.querySelector("input, select") : target.querySelector(".actions button");
  (first ?? target).focus();
}

async function send(button) {
  renewToken(form);
  const body = new FormData(form);
  if (button?.name) body.append(button.name, button.value);
  const sent = touched;
  touched = new Set();
  // A button may move the rows, so nothing can be typed into one until it has.
  form.inert = !!button?.name;
  try {
    const response = await fetch(location.pathname, { method: "POST", body, headers: { "X-Saving": "1" } });
    if (response.redirected && !new URL(response.url).pathname.startsWith("/account/")) {
      return void setTimeout(() => location.assign(response.url));
    }
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("cast");
    if (!fresh) throw new Error(response.redirected ? "Sign in again in another tab." : "The server refused it.");
    form.inert = false;
    const picture = document.getElementById("picture");
    if (picture && !touched.has(picture)) picture.value = "";
    show(fresh, !!button?.name);
    if (touched.size) say("Saving…");
  } catch (error) {
    touched = new Set([...sent, ...touched]);
    say(`${touched.size ? "Not saved yet." : "That wasn’t done."} ${error instanceof TypeError ? "There is no connection." : error.message}`, true);
    later(RETRY_MS);
  } finally {
    form.inert = false;
  }
}

// Without a button, it sends only if something has been typed.
function save(button) {
  clearTimeout(timer);
  pending += 1;
  queue = queue.then(() => (button || touched.size) && send(button?.isConnected ? button : null)).finally(() => (pending -= 1));
  return queue;
}

function later(delay) {
  clearTimeout(timer);
  timer = setTimeout(save, delay);
}

form.addEventListener("input", ({ target }) => {
  touched.add(target);
  say("Saving…");
  // Half a number, such as a lone minus sign, is no mistake yet.
  later(target.closest(".is-number") ? 3 * PAUSE_MS : PAUSE_MS);
});
form.addEventListener("change", () => save());

let pressing = false;
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (pressing) return;
  pressing = true;
  await save(event.submitter);
  pressing = false;
});

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || isSaved() || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await save();
  const refused = form.querySelector("[aria-invalid]");
  if (refused) goTo(refused);
  else if (isSaved()) location.assign(link.href);
});
addEventListener("beforeunload", (event) => isSaved() || event.preventDefault());
document.addEventListener("visibilitychange", () => document.hidden && save());
