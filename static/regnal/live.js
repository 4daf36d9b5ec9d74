// Keeps a page up to date. A play page in view is sent the parts that changed; any other hears that it is behind,
// and fetches itself. docs/live-pages.md has the protocol.
import { morphParts } from "./morph.js";
import { formsInHand, hasRoomForTyping, wasPosted } from "./typing.js";

const CHECK_MS = 10_000;
const WAKING_MS = 3000;
const CHECKS_A_REPORT = 6;
const POLL_MS = 30_000;
const LONGEST_RETRY_MS = 8000;
const LEAVING_MS = 5000;
const SIGN_IN = "/account/login/";
const CHANGED = "This page has changed. What you typed is still here.";
const GONE = "This page is no longer there.";
const LOST = "The connection is lost. Trying again…";
const UNSAVED = "That couldn’t be saved just now. What you typed is still here: send it again.";
const UNSENT = "The server didn't answer, so that may not have been saved. What you typed is still here: send it again.";

const page = () => document.getElementById("page");
const warning = document.getElementById("connection");
const requests = new Set();
let socket = null;
let frames = Promise.resolve();
let newest = 0;
let newestHeard = 0;
let fetchedUnseen = false;
let leaving = false;

function warn(text) {
  warning.textContent = text;
  warning.hidden = !text;
}

function offerReload(text) {
  const link = document.createElement("a");
  link.href = location.pathname + location.search;
  link.textContent = "Show it as it is now";
  // A link to the page's own address would only scroll, if that address has an anchor.
  link.addEventListener("click", () => history.replaceState(null, "", link.href));
  warn(text);
  warning.append(" ", link);
}

// A form that renames or removes what its page shows is heard of by the socket before its own answer has come.
window.addEventListener("submit", (event) => (leaving ||= !event.defaultPrevented));
window.addEventListener("click", ({ target, defaultPrevented }) => {
  leaving ||= !defaultPrevented && !!target.closest?.("a[href]:not([href^='#'])");
});
window.addEventListener("pageshow", () => (leaving = false));

// What looked like leaving may have been a download, so the page has its say in the end.
const unlessLeft = (say) => (leaving ? setTimeout(say, LEAVING_MS) : say());

function showGone() {
  const typed = formsInHand().length > 0;
  if (!typed && !leaving && !wasPosted) return location.reload();
  unlessLeft(() => warn(typed ? `${GONE} What you typed is still here.` : GONE));
}

// Another page can't be swapped in, since this one's address, socket and scripts would stay.
function loadAfresh(swap) {
  swap.shouldSwap = false;
  unlessLeft(() => location.reload());
}

export function refresh() {
  if (requests.size) return;
  // What arrives in a hidden tab hasn't been read.
  [newestHeard, fetchedUnseen] = [0, document.hidden];
  const headers = { "Regnal-Live": fetchedUnseen ? "hidden" : "1" };
  const request = { source: page(), target: "#page", select: "#page", swap: "morph", headers };
  htmx.ajax("GET", location.pathname + location.search, request).catch(() => {});
}

function catchUp() {
  const { revision, heard } = page().dataset;
  if (newest > Number(revision) || newestHeard > Number(heard) || (fetchedUnseen && !document.hidden)) refresh();
}

const isPushable = () => "pushable" in page().dataset;

// The page's revision and its parts' digests. A part that holds `form` is left out, since the form must be reset.
function report(form = null) {
  const parts = [...page().querySelectorAll("[data-part]")].filter((part) => !part.contains(form));
  return [page().dataset.revision, ...parts.map((part) => `${part.id}=${part.dataset.part}`)].join(" ");
}

function sayIfWatching() {
  if (!isPushable() || socket?.readyState !== WebSocket.OPEN || !window.DecompressionStream) return;
  socket.send(document.hidden ? "away" : `showing ${report()}`);
}

function show(revision, html, form = null) {
  const before = page().dataset.revision;
  page().dataset.revision = revision;
  if (!morphParts(html, form)) page().dataset.revision = before;
}

const unzip = (blob) => new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).text();

async function hear(data) {
  const news = JSON.parse(typeof data === "string" ? data : await unzip(data));
  // What follows a move may be pushed before the move's own answer has come.
  while (news.html && requests.size) await [...requests][0].ended;
  const at = Number(page().dataset.revision);
  const fits = news.after === at || (news.whole && news.after < at && at < news.revision);
  if (news.html && fits) show(news.revision, news.html);
  newest = Math.max(newest, news.revision ?? 0);
  newestHeard = Math.max(newestHeard, news.heard ?? 0);
  catchUp();
}

document.addEventListener("htmx:configRequest", ({ detail: { elt, target, verb, path, headers } }) => {
  const isMove = verb === "post" && target.id === "page" && path === page().dataset.campaign;
  if (isMove && isPushable()) headers["Regnal-Shows"] = report(elt);
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const revision = detail.xhr.getResponseHeader("Regnal-Revision");
  if (!revision) return;
  detail.shouldSwap = false;
  newest = Math.max(newest, Number(revision));
  show(revision, detail.serverResponse, detail.requestConfig.elt.closest("form"));
});

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, target, requestConfig } }) => {
  if (target.id !== "page") return;
  const moving = requestConfig.verb === "post";
  // A page that was asked for before the move would arrive after it, and show the past.
  if (moving) for (const earlier of requests) if (!earlier.moving) earlier.xhr.abort();
  const request = { xhr, moving, ended: new Promise((end) => xhr.addEventListener("loadend", () => setTimeout(end))) };
  requests.add(request);
  xhr.addEventListener("loadend", () => {
    requests.delete(request);
    const answered = [200, 409, 422].includes(xhr.status);
    if (xhr.status === 429) warn(`${xhr.responseText} What you typed is still here.`);
    else if (moving) warn(answered ? "" : xhr.status === 503 ? UNSAVED : UNSENT);
    if (answered) setTimeout(catchUp, 20);
    else if (moving && [403, 404].includes(xhr.status)) location.reload();
    else if (xhr.status === 404) showGone();
  });
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap || detail.target.id !== "page") return;
  const answerer = new URL(detail.xhr.responseURL).pathname;
  if (!detail.requestConfig.headers["Regnal-Live"]) {
    if (answerer === SIGN_IN) loadAfresh(detail);
    return;
  }
  const fresh = new DOMParser().parseFromString(detail.serverResponse, "text/html").body;
  // A redirect, as to the sign-in page, gives another page, which has no place even for a move's form.
  const redirected = answerer !== location.pathname;
  const stays = redirected && (wasPosted || page().querySelector("form[data-edited]"));
  if (!stays && hasRoomForTyping(page(), fresh)) {
    if (redirected) loadAfresh(detail);
    else if (warning.textContent.startsWith(CHANGED)) warn("");
    return;
  }
  detail.shouldSwap = false;
  // The page stays behind, and mustn't ask again until there is further news.
  [newest, newestHeard, fetchedUnseen] = [0, 0, false];
  if (!wasPosted) unlessLeft(() => offerReload(CHANGED));
});

function connect(wait = 500) {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${page().dataset.campaign}socket`);
  let [heard, checks] = [true, 0];
  let timer = setTimeout(check, CHECK_MS);

  function ask(patience) {
    heard = false;
    if (socket.readyState === WebSocket.OPEN) socket.send(++checks % CHECKS_A_REPORT ? "." : "?");
    clearTimeout(timer);
    timer = setTimeout(check, patience);
  }

  function check() {
    if (heard) ask(CHECK_MS);
    else lost();
  }

  // A phone that has slept may hold a dead socket, and call it open.
  function wake() {
    if (!document.hidden && socket.readyState === WebSocket.OPEN) ask(WAKING_MS);
  }
  document.addEventListener("visibilitychange", wake);

  function lost() {
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", wake);
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    delete document.body.dataset.connected;
    // Leaving a page closes its socket too, and that is nothing to show.
    setTimeout(() => {
      if (warning.hidden) warn(LOST);
      if (wait > 500) refresh();
      connect(Math.min(wait * 2, LONGEST_RETRY_MS));
    }, wait);
  }

  socket.onopen = sayIfWatching;
  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    [heard, wait] = [true, 500];
    document.body.dataset.connected = "";
    if (warning.textContent === LOST) warn("");
    // Unpacking takes a moment, and frames must be shown in their order.
    frames = frames.then(() => hear(data)).catch(reportError);
  };
}

if (page().dataset.campaign) {
  connect();
  document.addEventListener("visibilitychange", catchUp);
  document.addEventListener("visibilitychange", sayIfWatching);
  document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "page" && sayIfWatching());
}
// Going back in Safari may bring a page up just as it was left, however long ago.
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted && !wasPosted && (page().dataset.campaign || "poll" in page().dataset)) refresh();
});
if ("poll" in page().dataset) {
  setInterval(() => document.hidden || refresh(), POLL_MS);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}
