// Keeps a page up to date. The socket only says which revision the campaign is at; the page fetches its own view.

const CHECK_MS = 10_000;
const POLL_MS = 30_000;
const LONGEST_RETRY_MS = 8000;
const LOST = "The connection is lost. Trying again…";
const UNSENT = "The server didn't answer, so that may not have been saved. What you typed is still here: send it again.";

const page = () => document.getElementById("page");
const warning = document.getElementById("connection");
const requests = new Set();
let newest = 0;
let newestHeard = 0;
let fetchedUnseen = false;

function warn(text) {
  warning.textContent = text;
  warning.hidden = !text;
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

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, target, requestConfig } }) => {
  if (target.id !== "page") return;
  const moving = requestConfig.verb === "post";
  // A page that was asked for before the move would arrive after it, and show the past.
  if (moving) for (const earlier of requests) if (!earlier.moving) earlier.xhr.abort();
  const request = { xhr, moving };
  requests.add(request);
  xhr.addEventListener("loadend", () => {
    requests.delete(request);
    const answered = [200, 409, 422].includes(xhr.status);
    if (moving) warn(answered ? "" : UNSENT);
    if (answered) setTimeout(catchUp, 20);
    else if (xhr.status === 404 || (moving && xhr.status === 403)) location.reload();
  });
});

function connect(wait = 500) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}${page().dataset.campaign}socket`);
  let heard = true;
  const check = setInterval(() => {
    if (!heard) return lost();
    heard = false;
    if (socket.readyState === WebSocket.OPEN) socket.send("?");
  }, CHECK_MS);

  function lost() {
    clearInterval(check);
    socket.onclose = socket.onmessage = null;
    socket.close();
    delete document.body.dataset.connected;
    // Leaving a page closes its socket too, and that is nothing to show.
    setTimeout(() => {
      if (warning.hidden) warn(LOST);
      if (wait > 500) refresh();
      connect(Math.min(wait * 2, LONGEST_RETRY_MS));
    }, wait);
  }

  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    [heard, wait] = [true, 500];
    document.body.dataset.connected = "";
    if (warning.textContent === LOST) warn("");
    newest = Math.max(newest, news.revision ?? 0);
    newestHeard = Math.max(newestHeard, news.heard ?? 0);
    document.dispatchEvent(new CustomEvent("regnal:news", { detail: news }));
    catchUp();
  };
}

if (page().dataset.campaign) {
  connect();
  document.addEventListener("visibilitychange", catchUp);
}
if ("poll" in page().dataset) {
  setInterval(() => document.hidden || refresh(), POLL_MS);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}
