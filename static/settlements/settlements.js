// Extras for Blood Royale: paying in one tap, typing a route, and stepping through a replay without leaving the page.

const TURN_MS = 1100;
let playing = false;

function payMost(button) {
  const input = button.parentElement.querySelector("input");
  const court = button.closest("[data-free]");
  const spent = new Map([[input.dataset.branch, 0]]);
  for (const other of court.querySelectorAll("[data-branch]")) {
    const { branch } = other.dataset;
    if (other !== input) spent.set(branch, (spent.get(branch) ?? 0) + (parseInt(other.value, 10) || 0));
  }
  // Income that is limited to a branch is spent first, and helps no other.
  let left = Number(court.dataset.free);
  for (const [branch, amount] of spent) {
    const spare = Number(court.getAttribute(`data-for-${branch}`)) - amount;
    left += branch === input.dataset.branch ? spare : Math.min(0, spare);
  }
  const most = Math.min(Number(button.dataset.pay), left);
  input.value = most > 0 && String(most) !== input.value ? most : "";
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function setRoute(input, route) {
  input.value = route;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

// The map draws and extends a route by its hexes, so a settlement's name gives way to its hex once it is typed.
function spellOut(input) {
  const towns = Object.entries(JSON.parse(input.dataset.towns)).sort(([a], [b]) => b.length - a.length);
  let route = input.value;
  for (const [name, hex] of towns) {
    const literal = name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
    if (!/^[a-z]{1,2}\d+$/i.test(name)) route = route.replace(new RegExp(`(^|[\\s,;])${literal}(?=$|[\\s,;])`, "gi"), `$1${hex}`);
  }
  if (route !== input.value) setRoute(input, route);
}

document.addEventListener("change", (event) => event.target.matches("[data-towns]") && spellOut(event.target));

async function showTurn(link) {
  history.replaceState(null, "", link.href);
  await htmx.ajax("GET", link.href, { target: "#page", select: "#page", swap: "morph" });
  document.querySelector("[data-replay]").textContent = playing ? "Pause" : "Play";
}

async function play(button) {
  playing = !playing;
  button.textContent = playing ? "Pause" : "Play";
  const following = () => document.querySelector("[data-turn][aria-current] + [data-turn]");
  let next = following() ?? document.querySelector("[data-turn]");
  const run = (play.run = Symbol());
  while (playing && next && run === play.run) {
    await showTurn(next);
    await new Promise((resolve) => setTimeout(resolve, TURN_MS));
    next = following();
  }
  if (run !== play.run) return;
  playing = false;
  document.querySelector("[data-replay]").textContent = "Play";
}

document.addEventListener("click", (event) => {
  const [pay, turn, start] = ["[data-pay]", "[data-turn]", "[data-replay]"].map((each) => event.target.closest(each));
  const halted = document.getElementById(event.target.closest("[data-halt]")?.dataset.halt);
  if (halted) setRoute(halted, halted.dataset.from);
  if (pay) payMost(pay);
  if (start) play(start);
  if (turn && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    playing = false;
    showTurn(turn);
  }
});
