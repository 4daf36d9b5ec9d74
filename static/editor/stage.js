// A drawing surface that pans and zooms by mouse, touch and keyboard, and hands presses to a tool.
//
// A tool has any of these. Points are {x, y} in the drawing's own units.
//   press(point): begins a drag, and returns {move(point), end(), cancel()}. With nothing returned, the drag pans.
//   tap(point): a press that never moved, if `press` returned nothing.
//   hover(point): the mouse is there, or with null it has gone.
//   key(event): returns true if it used the key.

import { add } from "../regnal/hexgrid.js";

const SPARE = 0.25; // How far the sheet reaches past each edge, as editor.css has it.
const SLOP = 6; // The pixels that a tap may wander.
const SECOND_FINGER_MS = 350;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const arrowOf = (event) => ARROWS[event.key];

export class Stage {
  tool = {};
  largest = 3;
  onView = () => {};
  #bounds = { x: 0, y: 0, width: 100, height: 100 };
  #view = { x: 0, y: 0, scale: 1 }; // The point in the middle, and the pixels to a unit.
  #drawnView = null;
  #fitted = true;
  #pointers = new Map();
  #press = null;
  #resting = null;

  // `frame` is components/stage.html.
  constructor(frame) {
    this.element = frame.querySelector(".stage");
    this.status = frame.querySelector(".stage-status");
    this.sheet = this.element.appendChild(Object.assign(document.createElement("div"), { className: "stage-sheet" }));
    const on = (type, listener) => this.element.addEventListener(type, listener.bind(this), { passive: false });
    on("pointerdown", this.#down);
    on("pointermove", this.#move);
    on("pointerup", this.#up);
    on("pointercancel", this.#up);
    on("pointerleave", () => this.tool.hover?.(null));
    on("wheel", this.#wheel);
    on("keydown", this.#key);
    on("keyup", ({ key }) => key === "Tab" && this.element.toggleAttribute("data-keyed", true));
    on("contextmenu", (event) => event.preventDefault());
    frame.addEventListener("click", ({ target }) => target.dataset.zoom && this.#zoomStep(target.dataset.zoom));
    new ResizeObserver(() => (this.#fitted ? this.fit() : this.#settle())).observe(this.element);
  }

  get scale() {
    return this.#view.scale;
  }

  get dragging() {
    return Boolean(this.#press?.drag);
  }

  get inView() {
    const [width, height] = [this.element.clientWidth / this.scale, this.element.clientHeight / this.scale];
    return { x: this.#view.x - width / 2, y: this.#view.y - height / 2, width, height };
  }

  set bounds({ x, y, width, height }) {
    this.#bounds = { x, y, width, height };
    if (this.#fitted) this.fit();
  }

  // Each is painted apart from the others, so a change to one doesn't cost the drawing of them all.
  layer() {
    this.#drawnView = null;
    return add(this.sheet, "svg", { "aria-hidden": "true" });
  }

  say(words) {
    this.status.textContent = words;
  }

  fit() {
    this.show(this.#bounds);
    this.#fitted = true;
  }

  show(box, largest = this.largest) {
    const scale = Math.min(this.#scaleFor(box), largest);
    this.#look({ x: box.x + box.width / 2, y: box.y + box.height / 2, scale });
    this.#settle();
  }

  // Pans as little as will bring a point into view.
  reveal({ x, y }) {
    const [across, down] = [this.inView.width * 0.4, this.inView.height * 0.4];
    const to = { x: clamp(this.#view.x, x - across, x + across), y: clamp(this.#view.y, y - down, y + down) };
    if (to.x !== this.#view.x || to.y !== this.#view.y) this.#look({ ...to, scale: this.scale });
  }

  // Whether a finger at one point would be on something at the other.
  touches(one, other) {
    return Math.hypot(one.x - other.x, one.y - other.y) * this.scale < 24;
  }

  #scaleFor(box) {
    return Math.min(this.element.clientWidth / box.width, this.element.clientHeight / box.height) || 1;
  }

  #point({ clientX, clientY }) {
    const box = this.element.getBoundingClientRect();
    const [dx, dy] = [clientX - box.left - box.width / 2, clientY - box.top - box.height / 2];
    return { x: this.#view.x + dx / this.scale, y: this.#view.y + dy / this.scale };
  }

  // While the view moves, the sheet is only slid and stretched. It is drawn again once the view rests.
  #look({ x, y, scale }) {
    const { x: left, y: top, width, height } = this.#bounds;
    this.#view = { x: clamp(x, left, left + width), y: clamp(y, top, top + height), scale };
    this.#fitted = false;
    const drawn = this.#drawnView;
    if (!drawn) return this.#settle();
    const [wide, high, stretch] = [this.element.clientWidth, this.element.clientHeight, scale / drawn.scale];
    const [dx, dy] = [(drawn.x - this.#view.x) * scale, (drawn.y - this.#view.y) * scale];
    const spare = (0.5 + SPARE) * stretch - 0.5;
    if (Math.abs(dx) > spare * wide || Math.abs(dy) > spare * high) return this.#settle();
    const back = (0.5 + SPARE) * (1 - stretch);
    this.sheet.style.transform = `translate(${dx + back * wide}px, ${dy + back * high}px) scale(${stretch})`;
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => this.#settle(), 150);
  }

  #settle() {
    clearTimeout(this.#resting);
    const { x, y, width, height } = this.inView;
    const box = [x - SPARE * width, y - SPARE * height, (1 + 2 * SPARE) * width, (1 + 2 * SPARE) * height].join(" ");
    for (const layer of this.sheet.children) layer.setAttribute("viewBox", box);
    this.sheet.style.transform = "";
    this.#drawnView = this.#view;
    this.onView();
  }

  // Whatever was under `from` on the screen ends up under `to`.
  #carry(from, to, factor = 1) {
    const scale = clamp(this.scale * factor, Math.min(0.8 * this.#scaleFor(this.#bounds), 1), this.largest);
    const [held, there, ratio] = [this.#point(from), this.#point(to), this.scale / scale];
    this.#look({ x: held.x - (there.x - this.#view.x) * ratio, y: held.y - (there.y - this.#view.y) * ratio, scale });
  }

  #middle() {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return { clientX: left + width / 2, clientY: top + height / 2 };
  }

  #zoomStep(way) {
    if (way === "fit") this.fit();
    else this.#carry(this.#middle(), this.#middle(), way === "in" ? 1.6 : 1 / 1.6);
  }

  #down(event) {
    this.element.setPointerCapture(event.pointerId);
    this.element.removeAttribute("data-keyed");
    this.#pointers.set(event.pointerId, event);
    const press = this.#press;
    if (this.#pointers.size === 1) {
      const main = event.button === 0;
      this.#press = { start: event, moved: !main, drag: main ? this.tool.press?.(this.#point(event)) : null };
    } else if (press) {
      // The first finger of a pinch lands a moment before the second, and mustn't leave a mark.
      this.#press = null;
      if (press.moved && event.timeStamp - press.start.timeStamp > SECOND_FINGER_MS) press.drag?.end();
      else press.drag?.cancel();
    }
  }

  #move(event) {
    const [last, press] = [this.#pointers.get(event.pointerId), this.#press];
    if (!last) return this.tool.hover?.(this.#point(event));
    if (press && !press.moved && apart(press.start, event) < SLOP) return;
    this.#pointers.set(event.pointerId, event);
    if (press) press.moved = true;
    const other = [...this.#pointers.values()].find((pointer) => pointer !== event);
    if (other) this.#carry(between(last, other), between(event, other), apart(event, other) / (apart(last, other) || 1));
    else if (press?.drag) press.drag.move(this.#point(event));
    else this.#carry(last, event);
  }

  #up(event) {
    const press = this.#press;
    this.#pointers.delete(event.pointerId);
    this.#press = null;
    if (event.type === "pointercancel") press?.drag?.cancel();
    else if (press?.drag) press.drag.end();
    else if (press && !press.moved) this.tool.tap?.(this.#point(event));
    if (event.pointerType === "touch") this.tool.hover?.(null);
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    this.#carry(event, event, Math.exp(-clamp(pixels, -200, 200) / 400));
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || this.#press) return;
    const [zoom, arrow] = [{ "+": "in", "=": "in", "-": "out", 0: "fit" }[event.key], arrowOf(event)];
    if (zoom) {
      this.#zoomStep(zoom);
    } else if (!this.tool.key?.(event)) {
      if (!arrow) return;
      const { clientX, clientY } = this.#middle();
      this.#carry({ clientX: clientX + 40 * arrow[0], clientY: clientY + 40 * arrow[1] }, { clientX, clientY });
    }
    event.preventDefault();
  }
}

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
const between = (a, b) => ({ clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 });
