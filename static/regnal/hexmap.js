// Fills form controls from taps on a map, and zooms and pans it. docs/drawing.md lists the attributes.
// Every listener is on the document and nothing is kept in the page, so a swap can replace any map or form.

const CONTROLS = "[data-hex-pick], [data-hex-route]";
const HEXAGON = "M-13-23H13L27 0 13 23H-13L-27 0Z";
const TAPPABLE = 0.8; // Pixels to a map unit at which a hex is about a fingertip wide.
const LARGEST = 2.5;

const views = new Map(); // By frame name: { scale, left, top }. A scale of null fits the whole map.
let armedKey = null;

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const frames = () => all(".hexmap-frame");
const scroller = (frame) => frame.querySelector(".hexmap-scroll");
const picture = (frame) => frame.querySelector("svg.hexmap");
const cell = (frame, hex) => (hex ? frame.querySelector(`[data-hex="${CSS.escape(hex)}"]`) : null);
const keyOf = (control) => control.id || `${control.name} ${all(CONTROLS).indexOf(control)}`;
const isRoute = (control) => control.hasAttribute("data-hex-route");
const hexesIn = (control) => control.value.toUpperCase().match(/\b[A-Z]{1,2}\d+\b/g) ?? [];
const optionFor = (select, hex) => [...select.options].find((o) => !o.disabled && (o.dataset.at ?? o.value) === hex);
const chosen = (control) => control.selectedOptions?.[0]?.dataset.at ?? hexesIn(control)[0];

function armed() {
  const controls = all(CONTROLS).filter((control) => !control.matches(":disabled") && !control.readOnly);
  return controls.find((c) => keyOf(c) === armedKey) ?? controls.find((c) => c.hasAttribute("data-hex-armed"));
}

function centre(hex) {
  const { e, f } = hex.transform.baseVal.getItem(0).matrix;
  return [e, f];
}

function scaleOf(frame) {
  return picture(frame).getBoundingClientRect().width / picture(frame).viewBox.baseVal.width;
}

function remember(frame, scale = views.get(frame.dataset.name)?.scale ?? null) {
  views.set(frame.dataset.name, { scale, left: scroller(frame).scrollLeft, top: scroller(frame).scrollTop });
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

function closeIn(frame, name) {
  if (scaleOf(frame) < TAPPABLE * 0.7) zoom(frame, TAPPABLE);
  const hex = cell(frame, name);
  if (!hex) return;
  const [[x, y], [toX, toY]] = [middle(hex), middle(scroller(frame))];
  scroller(frame).scrollBy(x - toX, y - toY);
  remember(frame);
}

function restore(frame) {
  if (!frame.clientWidth) return;
  const view = views.get(frame.dataset.name);
  resize(frame, view?.scale);
  if (view) scroller(frame).scrollTo(view.left, view.top);
  else if (frame.dataset.focus) closeIn(frame, frame.dataset.focus);
}

function add(parent, name, attributes) {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", name));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

function drawControl(frame, layer, control, active) {
  const at = (hex) => `translate(${centre(hex)})`;
  const cells = (names) => names.map((name) => cell(frame, name)).filter(Boolean);
  if (!isRoute(control)) {
    const choices = active && control.options ? all("[data-hex]", frame) : [];
    for (const hex of choices.filter((hex) => optionFor(control, hex.dataset.hex))) {
      add(layer, "path", { class: "hexmap-choice", d: HEXAGON, transform: at(hex) });
    }
    for (const hex of cells([chosen(control)])) {
      add(layer, "path", { class: "hexmap-picked", d: HEXAGON, transform: at(hex) });
    }
    return;
  }
  const [from, steps] = [cells([control.dataset.from]), cells(hexesIn(control))];
  const points = [...from, ...steps].map(centre).join(" ");
  if (active && from.length) add(layer, "path", { class: "hexmap-picked", d: HEXAGON, transform: at(from[0]) });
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
    frame.querySelector(".hexmap-overlay")?.remove();
    const overlay = add(picture(frame), "g", { class: "hexmap-overlay" });
    for (const control of controls) {
      const layer = add(overlay, "g", control === active ? {} : { class: "hexmap-idle" });
      drawControl(frame, layer, control, control === active);
    }
    say(frame, hint(active));
  }
}

// The steps of a shortest way over land, sea or anything, without its start. A voyage may end on the coast.
function way(frame, from, to, over) {
  const wet = (hex) => hex.hasAttribute("data-sea");
  const open = (hex) => over === "any" || (over === "sea" ? wet(hex) || hex === to : !wet(hex));
  const unseen = new Map(all("[data-hex]", frame).filter(open).map((hex) => [hex, centre(hex)]));
  const ways = new Map([[from, []]]);
  unseen.delete(from);
  for (const [here, steps] of ways) {
    if (here === to) return steps;
    const [x, y] = centre(here);
    for (const [there, [thereX, thereY]] of unseen) {
      if (Math.hypot(thereX - x, thereY - y) > 60) continue;
      if (over === "sea" && !wet(here) && !wet(there)) continue;
      unseen.delete(there);
      ways.set(there, [...steps, there.dataset.hex]);
    }
  }
  return null;
}

function extended(frame, control, hex) {
  const steps = hexesIn(control);
  const last = steps.at(-1) ?? control.dataset.from;
  // A route of nothing but its own start is an order to halt.
  if (hex.dataset.hex === last) return { value: steps.length ? steps.slice(0, -1).join(" ") : last };
  const [over, from] = [control.dataset.hexRoute, cell(frame, last)];
  const more = over && from ? way(frame, from, hex, over) : [hex.dataset.hex];
  if (!more) return { refusal: `There is no way to ${hex.dataset.hex} by ${over}.` };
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
  if (!control) return say(frame, hex.querySelector("title")?.textContent ?? hex.dataset.hex);
  const { value, refusal } = isRoute(control) ? extended(frame, control, hex) : picked(control, hex.dataset.hex);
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
  const [hex, tool, button] = ["[data-hex]", "[data-hex-zoom]", "[data-hex-arm]"].map((s) => event.target.closest(s));
  if (hex && frameOf(event) && !drag?.moved) tap(frameOf(event), hex);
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
