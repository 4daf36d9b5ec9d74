// Pan and zoom, by mouse, touch and keyboard. A press that doesn't turn into a drag is a tap.
import { INCH, clamp, distance } from "./svg.js";

const NEAREST = 12;
const DRAG_PX = 7;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Viewport {
  box;
  cursor = null;
  #pointers = new Map();
  #dragged = false;
  #width; // Reading it from the page while drawing would have the browser lay everything out again each time.

  /** A box's `span` is its width. `on` has tap(place, slack), hover(place or null, slack), zoom() and cursor(). */
  constructor(svg, { width, depth }, on) {
    const [x, y, size, height] = svg.getAttribute("viewBox").split(" ").map((part) => part / INCH);
    Object.assign(this, { svg, size, on, sides: [width, depth], shape: height / size, box: { x, y, span: size } });
    svg.setAttribute("tabindex", 0);
    svg.setAttribute("role", "application");
    svg.setAttribute("aria-label", "The table. Arrow keys move a cursor, Enter taps there, and plus and minus zoom.");
    svg.addEventListener("pointerdown", (event) => this.#down(event));
    svg.addEventListener("pointermove", (event) => this.#move(event));
    svg.addEventListener("pointerup", (event) => this.#up(event));
    svg.addEventListener("pointercancel", (event) => this.#up(event, false));
    svg.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && on.hover(null));
    svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    svg.addEventListener("keydown", (event) => this.#key(event));
    svg.addEventListener("blur", () => this.#point(null));
    svg.parentElement.addEventListener("click", ({ target }) => {
      const button = target.closest("[data-zoom]");
      if (button) this.zoom(Number(button.dataset.zoom), this.on.interest());
    });
    this.#width = svg.clientWidth;
    new ResizeObserver(() => {
      this.#width = svg.clientWidth;
      on.zoom();
    }).observe(svg);
  }

  /** Inches to one pixel of the screen. */
  get pixel() {
    return this.box.span / (this.#width || 640);
  }

  show({ x, y, span }) {
    span = clamp(span, Math.min(NEAREST, this.size), this.size);
    const zoomed = span !== this.box.span;
    const within = (start, spare) => (spare < 0 ? spare / 2 : clamp(start, 0, spare));
    this.box = { x: within(x, this.sides[0] - span), y: within(y, this.sides[1] - span * this.shape), span };
    this.svg.setAttribute("viewBox", [this.box.x, this.box.y, span, span * this.shape].map((part) => part * INCH).join(" "));
    this.svg.toggleAttribute("data-zoomed", span < this.size);
    if (zoomed) this.on.zoom();
  }

  zoom(factor, centre) {
    const { x, y, span } = this.box;
    const [middleX, middleY] = centre && this.holds(centre) ? centre : [x + span / 2, y + (span * this.shape) / 2];
    const next = clamp(factor ? span / factor : this.size, Math.min(NEAREST, this.size), this.size);
    this.show({ x: middleX - next / 2, y: middleY - (next * this.shape) / 2, span: next });
  }

  holds([placeX, placeY]) {
    const { x, y, span } = this.box;
    return placeX >= x && placeX <= x + span && placeY >= y && placeY <= y + span * this.shape;
  }

  reveal(place) {
    const { span } = this.box;
    if (!this.holds(place)) this.show({ x: place[0] - span / 2, y: place[1] - (span * this.shape) / 2, span });
  }

  /** The box that holds all these places, with a margin. */
  around(places, smallest) {
    const [xs, ys] = [0, 1].map((axis) => places.map((place) => place[axis]));
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const span = Math.max(smallest, right - left + 6, (bottom - top + 6) / this.shape);
    return { x: (left + right - span) / 2, y: (top + bottom - span * this.shape) / 2, span };
  }

  #place([clientX, clientY]) {
    const { left, top } = this.svg.getBoundingClientRect();
    const inches = [this.box.x + (clientX - left) * this.pixel, this.box.y + (clientY - top) * this.pixel];
    return inches.map((part, axis) => clamp(part, 0, this.sides[axis]));
  }

  #slack(event) {
    return Math.max(0.8, (event.pointerType === "touch" ? 13 : 9) * this.pixel);
  }

  #zoomAbout(point, factor) {
    const [x, y] = this.#place(point);
    const span = clamp(this.box.span / factor, Math.min(NEAREST, this.size), this.size);
    const kept = span / this.box.span;
    this.show({ x: x - (x - this.box.x) * kept, y: y - (y - this.box.y) * kept, span });
  }

  #down(event) {
    if (event.button) return;
    this.#dragged = this.#pointers.size > 0;
    this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
    this.svg.setPointerCapture(event.pointerId);
  }

  #move(event) {
    const [now, before] = [[event.clientX, event.clientY], this.#pointers.get(event.pointerId)];
    if (!before) return this.on.hover(this.#place(now), this.#slack(event));
    if (!this.#dragged && distance(now, before) < DRAG_PX) return;
    this.#dragged = true;
    this.svg.toggleAttribute("data-dragging", true);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.#pointers.set(event.pointerId, now);
    if (other) return this.#zoomAbout(other, distance(now, other) / (distance(before, other) || 1));
    const [x, y] = [this.box.x - (now[0] - before[0]) * this.pixel, this.box.y - (now[1] - before[1]) * this.pixel];
    this.show({ x, y, span: this.box.span });
  }

  #up(event, mayTap = true) {
    if (!this.#pointers.delete(event.pointerId)) return;
    this.svg.removeAttribute("data-dragging");
    if (mayTap && !this.#dragged) this.on.tap(this.#place([event.clientX, event.clientY]), this.#slack(event));
  }

  // A plain wheel scrolls the page until the table has been zoomed or clicked.
  #wheel(event) {
    const engaged = this.box.span < this.size || (document.activeElement === this.svg && event.deltaY < 0);
    if (!event.ctrlKey && !engaged) return;
    event.preventDefault();
    this.#zoomAbout([event.clientX, event.clientY], Math.exp(-clamp(event.deltaY, -40, 40) / 200));
  }

  #point(place) {
    this.cursor = place;
    if (place) this.reveal(place);
    this.on.cursor();
    this.on.hover(place, 1);
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const from = this.cursor ?? (this.on.interest() ?? this.sides.map((side) => side / 2)).map(Math.round);
    const step = ARROWS[event.key];
    if (step) this.#point(from.map((part, axis) => clamp(part + step[axis] * (event.shiftKey ? 4 : 1), 0, this.sides[axis])));
    else if (event.key === "Enter" || event.key === " ") this.cursor ? this.on.tap(from, 1) : this.#point(from);
    else if (event.key === "+" || event.key === "=") this.zoom(1.5, from);
    else if (event.key === "-") this.zoom(0.66, from);
    else return;
    event.preventDefault();
  }
}
