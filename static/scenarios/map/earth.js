// Dragging a box on a map of the world. The form holds the box, and the server shows the hexes that it gives.

import { Stage, clamp } from "../../editor/stage.js";
import { add } from "../../regnal/hexgrid.js";

const TO_A_DEGREE = 40; // As scenarios/mapping/globe.py draws the coasts.
const ROUND = 360 * TO_A_DEGREE;
const EDGES = ["west", "south", "east", "north"];
const RADIAN = 180 / Math.PI;

const form = document.getElementById("earth");
const fields = form.elements;
const [preview, about] = ["preview", "about"].map((id) => document.getElementById(id));
const stage = new Stage(form.querySelector(".editor-view"));
const [world, marks] = [stage.layer(), stage.layer()];
let box = null; // Two opposite corners, in the drawing's units.
let asking = null;

const flat = (longitude, latitude) => ({
  x: longitude * TO_A_DEGREE,
  y: -Math.asinh(Math.tan(clamp(latitude, -85, 85) / RADIAN)) * RADIAN * TO_A_DEGREE,
});
const latitudeAt = (y) => clamp(Math.atan(Math.sinh(-y / TO_A_DEGREE / RADIAN)) * RADIAN, -85, 85);
const cornersOf = ([a, b]) => [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }];

function rectangle([a, b]) {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

function drawBox() {
  marks.replaceChildren();
  if (!box) return;
  add(marks, "rect", { class: "earth-box", ...rectangle(box) });
  for (const { x, y } of cornersOf(box)) add(marks, "circle", { class: "stage-handle", cx: x, cy: y, r: 7 / stage.scale });
}

// Closing in on a rough box makes it easy to draw a better one, even on a phone.
function closeIn() {
  const { x, y, width, height } = rectangle(box);
  stage.show({ x: x - width * 0.3, y: y - height * 0.3, width: width * 1.6, height: height * 1.6 });
}

function writeBox() {
  const { x, y, width, height } = rectangle(box);
  const west = ((((x / TO_A_DEGREE + 180) % 360) + 360) % 360) - 180;
  const east = west + Math.min(width / TO_A_DEGREE, 359.9);
  const degrees = [west, latitudeAt(y + height), east > 360 ? east - 360 : east, latitudeAt(y)];
  EDGES.forEach((edge, at) => (fields[edge].value = degrees[at].toFixed(2)));
  fields.place.value = "";
  askForHexes();
}

function readBox() {
  const [west, south, east, north] = EDGES.map((edge) => fields[edge].valueAsNumber);
  if ([west, south, east, north].some(Number.isNaN)) return;
  box = [flat(west, north), flat(east < west ? east + 360 : east, south)];
  if (west !== east && south !== north) closeIn();
  askForHexes();
}

async function askForHexes() {
  if (!box) return;
  asking?.abort();
  const { signal } = (asking = new AbortController());
  const query = new URLSearchParams([...EDGES, "columns"].map((name) => [name, fields[name].value]));
  preview.setAttribute("aria-busy", true);
  const answer = await fetch(`${form.dataset.preview}?${query}`, { signal })
    .then((reply) => reply.json())
    .catch(() => ({ detail: "The hexes couldn’t be fetched. Change the box to try again." }));
  if (signal.aborted) return;
  preview.setAttribute("aria-busy", false);
  preview.innerHTML = answer.drawing ?? "";
  about.textContent = answer.detail;
  about.classList.toggle("bad", !answer.drawing);
}

function press(start) {
  const before = box;
  const held = box ? cornersOf(box).findIndex((corner) => stage.touches(corner, start)) : -1;
  if (held < 0 && fields.drag.value === "move") return null;
  const anchor = held < 0 ? start : cornersOf(box)[(held + 2) % 4];
  const cancel = () => {
    box = before;
    drawBox();
  };
  return {
    cancel,
    move(point) {
      box = [anchor, point];
      drawBox();
    },
    end() {
      if (box === before) return;
      const { width, height } = rectangle(box);
      if (Math.min(width, height) * stage.scale < 4) return cancel();
      writeBox();
      if (width < stage.inView.width / 3 && height < stage.inView.height / 3) closeIn();
    },
  };
}

function key(event) {
  if (event.key !== "Enter" && event.key !== " ") return false;
  const { x, y, width, height } = stage.inView;
  box = [0.1, 0.9].map((share) => ({ x: x + width * share, y: y + height * share }));
  drawBox();
  writeBox();
  return true;
}

stage.tool = { press, key };
stage.largest = 12;
stage.onView = drawBox;
stage.bounds = { ...flat(-180, 80), width: ROUND * 1.1, height: flat(0, -65).y - flat(0, 80).y };

form.addEventListener("change", ({ target }) => {
  if (target === fields.place && target.value) target.value.split(" ").forEach((value, at) => (fields[EDGES[at]].value = value));
  if (target.name === "drag") stage.element.dataset.cursor = target.value === "move" ? "grab" : "";
  else if (target === fields.columns) askForHexes();
  else readBox();
});
// Enter in a box of numbers asks to see the hexes. Only the button replaces the map.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.type !== "number") return;
  event.preventDefault();
  event.target.dispatchEvent(new Event("change", { bubbles: true }));
});
readBox();

fetch(form.dataset.coasts)
  .then((reply) => reply.text())
  .then((d) => {
    add(world, "path", { id: "earth-land", class: "earth-land", d });
    for (const x of [-ROUND, ROUND]) add(world, "use", { href: "#earth-land", x });
  })
  .catch(() => stage.say("The world couldn’t be fetched. Reload the page to try again."));
