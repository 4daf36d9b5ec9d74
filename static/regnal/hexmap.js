// Fills form controls from taps on a map, and zooms and pans it. docs/programmers/drawing.md lists the attributes.
// Every listener is on the document and nothing is kept in the page, so a swap can replace any map or form.

import { HIGH, WIDE, add, centre, hexAt, hexagons, name as nameOf, readGrid, way } from "./hexgrid.js";

const CONTROLS = "[data-hex-pick], [data-hex-route]";
const TAPPABLE = 0.8; // Pixels to a map unit at which a hex is about a fingertip wide.
const LARGEST = 2.5;
const MOST_OUTLINED = 400; // With more choices than this, or every hex, outlines would only hide the map.

const views = new Map(); // By frame name: { scale, left, top }. A scale of null fits the whole map.
const grids = new Map();
const unpictured = new Set(); // The frames in which the reader has put the picture away.
let armedKey = null;
let naming = null;

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const frames = () => all(".hexmap-frame");
const scroller = (frame) => frame.querySelector(".hexmap-scroll");
const picture = (frame) => frame.querySelector("svg.hexmap");
const keyOf = (control) => control.id || `${control.name} ${all(CONTROLS).indexOf(control)}`;
const isRoute = (control) => control.hasAttribute("data-hex-route");
const hexesIn = (control) => control.value.toUpperCase().match(/\b[A-Z]{1,2}\d+\b/g) ?? [];
const optionFor = (select, hex) => [...select.options].find((o) => !o.disabled && (o.dataset.at ?? o.value) === hex);
const chosen = (control) => control.selectedOptions?.[0]?.dataset.at ?? hexesIn(control)[0];

function armed() {
  const controls = all(CONTROLS).filter((control) => !control.matches(":disabled") && !control.readOnly);
  const usual = controls.find((control) => control.matches("[data-hex-armed], [data-hex-armed] *"));
  return controls.find((control) => keyOf(control) === armedKey) ?? usual;
}

function terrainOf(frame) {
  const { grid } = picture(frame).dataset;
  if (!grids.has(grid)) grids.set(grid, readGrid(grid));
  return grids.get(grid);
}

const onScreen = (frame, hex) => new DOMPoint(...centre(hex)).matrixTransform(picture(frame).getScreenCTM());
const onMap = (frame, x, y) => new DOMPoint(x, y).matrixTransform(picture(frame).getScreenCTM().inverse());

function scaleOf(frame) {
  return picture(frame).getBoundingClientRect().width / picture(frame).viewBox.baseVal.width;
}

function remember(frame, scale = views.get(frame.dataset.name)?.scale ?? null) {
  views.set(frame.dataset.name, { scale, left: scroller(frame).scrollLeft, top: scroller(frame).scrollTop });
  clearTimeout(naming);
  naming = setTimeout(() => frames().forEach(writeNames), 120);
}

function resize(frame, scale) {
  const { width, height } = picture(frame).viewBox.baseVal;
  const fit = Math.min(frame.clientWidth / width, (0.8 * innerHeight - 1) / height, LARGEST / 1.5);
  const zoomed = scale > fit * 1.01 ? Math.min(scale, LARGEST) : null;
  picture(frame).style.width = `${Math.floor((zoomed ?? fit) * width)}px`;
  return zoomed;
}

function middle(element) {
  const box = element.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
}

function zoom(frame, scale, [x, y] = middle(scroller(frame))) {
  const before = picture(frame).getBoundingClientRect();
  const zoomed = resize(frame, scale);
  const after = picture(frame).getBoundingClientRect();
  scroller(frame).scrollBy(
    after.left + ((x - before.left) * after.width) / before.width - x,
    after.top + ((y - before.top) * after.height) / before.height - y,
  );
  remember(frame, zoomed);
}

function closeIn(frame, hex) {
  if (scaleOf(frame) < TAPPABLE * 0.7) zoom(frame, TAPPABLE);
  if (!terrainOf(frame).has(hex)) return;
  const [{ x, y }, [toX, toY]] = [onScreen(frame, hex), middle(scroller(frame))];
  scroller(frame).scrollBy(x - toX, y - toY);
  remember(frame);
}

function restore(frame) {
  if (!frame.clientWidth) return;
  const view = views.get(frame.dataset.name);
  resize(frame, view?.scale);
  if (view) scroller(frame).scrollTo(view.left, view.top);
  else if (frame.dataset.focus) closeIn(frame, frame.dataset.focus);
  writeNames(frame);
}

// A large map comes without its hexes' names, so those in sight are written once they are big enough to read.
function writeNames(frame) {
  if (!frame.isConnected || !("large" in picture(frame).dataset)) return;
  frame.querySelector(".hexmap-names")?.remove();
  if (scaleOf(frame) < TAPPABLE * 0.85) return;
  const { left, top, right, bottom } = scroller(frame).getBoundingClientRect();
  const [from, to] = [onMap(frame, left, top), onMap(frame, right, bottom)];
  const marked = new Set(all("[data-hex]", frame).map((cell) => cell.dataset.hex));
  const layer = add(picture(frame).querySelector(".hexmap-cells"), "g", { class: "hexmap-names" });
  for (let column = Math.max(0, Math.floor(from.x / WIDE)); column <= to.x / WIDE + 1; column++) {
    for (let row = Math.max(0, Math.floor(from.y / HIGH)); row <= to.y / HIGH + 1; row++) {
      const hex = nameOf(column, row);
      const [x, y] = centre(hex);
      if (terrainOf(frame).has(hex) && !marked.has(hex)) add(layer, "text", { x, y: y - 15 }).textContent = hex;
    }
  }
}

function drawControl(frame, layer, control, active) {
  const at = (hex) => `translate(${centre(hex)})`;
  const known = (hexes) => hexes.filter((hex) => terrainOf(frame).has(hex));
  const outline = (kind, hexes) => hexes.length && add(layer, "path", { class: kind, d: hexagons(hexes, 0.9) });
  if (!isRoute(control)) {
    const few = control.options?.length <= Math.min(MOST_OUTLINED, terrainOf(frame).size - 1);
    const open = active && few ? all("option:enabled", control) : [];
    outline("hexmap-choice", known(open.map((option) => option.dataset.at ?? option.value)));
    outline("hexmap-picked", known([chosen(control)]));
    return;
  }
  const [from, steps] = [known([control.dataset.from]), known(hexesIn(control))];
  const points = [...from, ...steps].map(centre).join(" ");
  if (active) outline("hexmap-picked", from);
  add(layer, "polyline", { class: "hexmap-halo", points });
  add(layer, "polyline", { class: "hexmap-line", points });
  steps.forEach((hex, index) => {
    const step = add(layer, "g", { class: "hexmap-step", transform: at(hex) });
    add(step, "circle", { r: 9 });
    add(step, "text", { y: 4 }).textContent = index + 1;
  });
}

function say(frame, words) {
  const status = frame.querySelector(".hexmap-status");
  if (status.textContent !== words) status.textContent = words;
}

function hint(control) {
  if (!control) return "";
  const name = control.getAttribute("aria-label") ?? control.labels?.[0]?.firstChild?.textContent.trim();
  const words = isRoute(control) ? "tap hexes in order, or the last one to undo." : "tap a hex.";
  return `${name?.replace(/:$/, "") || "On the map"}: ${words}`;
}

function draw() {
  const active = armed();
  const controls = all(CONTROLS);
  for (const control of controls) control.classList.toggle("hexmap-armed", control === active);
  for (const button of all("[data-hex-arm]")) button.setAttribute("aria-pressed", button.dataset.hexArm === active?.id);
  for (const frame of frames()) {
    frame.classList.toggle("hexmap-picking", Boolean(active));
    frame.classList.toggle("hexmap-unpictured", unpictured.has(frame.dataset.name));
    frame.querySelector("[data-hex-picture]")?.setAttribute("aria-pressed", !unpictured.has(frame.dataset.name));
    frame.querySelector(".hexmap-overlay")?.remove();
    const overlay = add(picture(frame), "g", { class: "hexmap-overlay" });
    for (const control of controls) {
      const layer = add(overlay, "g", control === active ? {} : { class: "hexmap-idle" });
      drawControl(frame, layer, control, control === active);
    }
    say(frame, hint(active));
  }
}

// Whether a step can be made over land, sea or anything. A voyage may end on the coast.
function passable(frame, over, end) {
  const terrain = terrainOf(frame);
  const wet = (hex) => terrain.get(hex) === "sea";
  if (over === "sea") return (here, there) => wet(there) || (there === end && wet(here));
  return (here, there) => terrain.has(there) && (over === "any" || !wet(there));
}

function extended(frame, control, hex) {
  const steps = hexesIn(control);
  const last = steps.at(-1) ?? control.dataset.from;
  // A route of nothing but its own start is an order to halt.
  if (hex === last) return { value: steps.length ? steps.slice(0, -1).join(" ") : last };
  const over = control.dataset.hexRoute;
  const more = over && terrainOf(frame).has(last) ? way(last, hex, passable(frame, over, hex)) : [hex];
  if (!more) return { refusal: `There is no way to ${hex} by ${over}.` };
  const most = Number(control.dataset.most ?? Infinity);
  if (steps.length + more.length > most) return { refusal: `That is too far: the most is ${most}.` };
  return { value: [...steps, ...more].join(" ") };
}

function picked(control, name) {
  if (!control.options) return { value: name };
  const option = optionFor(control, name);
  return option ? { value: option.value } : { refusal: `${name} isn't one of the choices.` };
}

function tap(frame, hex) {
  const control = armed();
  const marked = frame.querySelector(`[data-hex="${hex}"] title`);
  if (!control) return say(frame, marked?.textContent ?? `${hex}, ${terrainOf(frame).get(hex)}`);
  const { value, refusal } = isRoute(control) ? extended(frame, control, hex) : picked(control, hex);
  if (refusal) return say(frame, refusal);
  control.value = value;
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}

function arm(control) {
  if (armedKey === keyOf(control)) return;
  armedKey = keyOf(control);
  draw();
  const near = isRoute(control) ? (hexesIn(control).at(-1) ?? control.dataset.from) : chosen(control);
  for (const frame of frames()) closeIn(frame, near);
}

const frameOf = (event) => event.target.closest?.(".hexmap-scroll")?.closest(".hexmap-frame");
let drag = null;
let pinch = null;

document.addEventListener("click", (event) => {
  const [cell, tool, button] = ["[data-hex]", "[data-hex-zoom]", "[data-hex-arm]"].map((s) => event.target.closest(s));
  if (frameOf(event) && !drag?.moved) {
    const { x, y } = onMap(frameOf(event), event.clientX, event.clientY);
    const hex = cell?.dataset.hex ?? hexAt(x, y);
    if (terrainOf(frameOf(event)).has(hex)) tap(frameOf(event), hex);
  }
  if (event.target.closest("[data-hex-picture]")) {
    const { name } = event.target.closest(".hexmap-frame").dataset;
    if (!unpictured.delete(name)) unpictured.add(name);
    draw();
  }
  if (tool) {
    const frame = tool.closest(".hexmap-frame");
    zoom(frame, scaleOf(frame) * { in: 1.5, out: 1 / 1.5, fit: 0 }[tool.dataset.hexZoom]);
  }
  const control = button && document.getElementById(button.dataset.hexArm);
  if (control) {
    arm(control);
    frames()[0]?.scrollIntoView({ block: "nearest" });
  }
});

document.addEventListener("focusin", (event) => event.target.matches?.(CONTROLS) && arm(event.target));
document.addEventListener("input", (event) => event.target.matches(CONTROLS) && draw());
document.addEventListener("reset", () => setTimeout(draw));

document.addEventListener("pointerdown", (event) => {
  const held = event.pointerType === "mouse" && event.button === 0 && event.target.closest("svg") && frameOf(event);
  drag = held ? { frame: held, x: event.clientX, y: event.clientY, moved: false } : null;
});

document.addEventListener("pointermove", (event) => {
  if (!drag || !event.buttons) return;
  const [dx, dy] = [drag.x - event.clientX, drag.y - event.clientY];
  if (!drag.moved && Math.hypot(dx, dy) < 6) return;
  scroller(drag.frame).scrollBy(dx, dy);
  Object.assign(drag, { x: event.clientX, y: event.clientY, moved: true });
});

function onTouch(event) {
  const frame = frameOf(event);
  if (!frame || event.touches.length !== 2) return;
  const [a, b] = event.touches;
  const apart = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  if (event.type === "touchstart") pinch = scaleOf(frame) / apart;
  else if (pinch) zoom(frame, pinch * apart, [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2]);
}
document.addEventListener("touchstart", onTouch);
document.addEventListener("touchmove", onTouch);

document.addEventListener("scroll", (event) => frameOf(event) && remember(frameOf(event)), true);

// A new map, or one that a morph has stripped, needs its zoom and overlay back; so does one that becomes visible.
const widths = new ResizeObserver((changes) => {
  requestAnimationFrame(() => changes.forEach(({ target }) => target.isConnected && restore(target)));
});

function refresh() {
  widths.disconnect();
  for (const frame of frames()) {
    widths.observe(frame);
    if (!picture(frame).style.width) restore(frame);
  }
  draw();
}

for (const type of ["htmx:afterSwap", "regnal:page"]) document.addEventListener(type, refresh);
refresh();
