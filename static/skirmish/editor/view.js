// What the stage shows. The table is the server's drawing, as players will see it. Whatever has changed since that was
// drawn is sketched over it. Above both are the marks that only the GM sees: places, faults and handles.

import { showDrawing } from "../../editor/drawing.js";
import { same } from "../../editor/merging.js";
import { INCH, least, line, node } from "../svg.js";
import { ownKey } from "./layout.js";

const MOST_MARKED = 60;

export class View {
  cursor = null; // Where the keyboard is.
  draft = null; // What is being drawn, as a thing.
  #drawn = new Map();
  #waiting = false;

  constructor(editor) {
    this.editor = editor;
    [this.drawing, this.sketch, this.marks] = [1, 2, 3].map(() => editor.stage.layer());
  }

  take({ drawing, document: table }) {
    this.#drawn = new Map(table.things.map((thing) => [thing.key, thing]));
    showDrawing(this.drawing, drawing);
    this.redraw();
  }

  redraw() {
    if (this.#waiting) return;
    this.#waiting = true;
    requestAnimationFrame(() => {
      this.#waiting = false;
      this.#drawSketch();
      this.#drawMarks();
    });
  }

  // What a problem is about: things by their keys, and spots written as "x,y".
  placesOf({ hexes }) {
    const things = this.editor.layout.placed.filter((thing) => hexes.includes(ownKey(thing)) || hexes.includes(thing.key));
    const spots = hexes.map((place) => place.split(",").map(Number)).filter((spot) => spot.length === 2 && spot.every(Number.isFinite));
    return { things, spots };
  }

  #path(thing, attributes) {
    const { layout } = this.editor;
    if (thing.points.length === 1) return this.#dot(thing.points[0], 14, attributes);
    return node("path", { d: line(layout.outlineOf(thing)) + (layout.isClosed(thing) ? "Z" : ""), ...attributes });
  }

  // It keeps its size on the screen.
  #dot([x, y], pixels, attributes) {
    return node("circle", { cx: x * INCH, cy: y * INCH, r: pixels / this.editor.stage.scale, ...attributes });
  }

  #words([x, y], words, drop = 0, look = "table-name") {
    const { scale } = this.editor.stage;
    const size = Math.min(Math.max(scale * 14, 9), 13);
    const place = `translate(${x * INCH} ${y * INCH}) scale(${1 / scale})`;
    return node("text", { class: look, transform: place, x: look === "table-name" ? 0 : 6, y: drop + size / 3, "font-size": size }, words);
  }

  #sketched(thing) {
    const { colour } = this.editor.kinds[thing.kind];
    if (this.editor.layout.isClosed(thing)) return this.#path(thing, { class: "table-sketch", fill: colour });
    return this.#path(thing, { class: "table-stroke", stroke: colour, "stroke-width": (thing.width ?? 0.5) * INCH });
  }

  #drawSketch() {
    const { layout, kinds } = this.editor;
    const isNew = (thing) => thing.kind !== this.#drawn.get(thing.key)?.kind || !same(thing.points, this.#drawn.get(thing.key).points);
    const changed = layout.placed.filter((thing) => !kinds[thing.kind].marked && thing.kind !== "picture" && isNew(thing));
    const edge = node("rect", { class: "table-edge", width: layout.width * INCH, height: layout.depth * INCH });
    // Over a picture, players are shown walls only faintly, and the GM must see just where they are.
    const traced = layout.find("backdrop:")?.shows_terrain ? ["walls", "gates"] : [];
    const traces = traced.map((group) => node("path", { class: `table-${group}`, d: layout.inGroup(group).map(({ points }) => line(points)).join("") }));
    this.sketch.replaceChildren(edge, ...traces, ...changed.map((thing) => this.#sketched(thing)));
  }

  #marked(thing) {
    const { colour, mark, form } = this.editor.kinds[thing.kind];
    const side = this.editor.sides[thing.side];
    const [ink, [at]] = [side?.colour ?? colour, thing.points];
    const badge = (point, letter) => [this.#dot(point, 8, { class: "table-badge", stroke: ink }), this.#words(point, letter)];
    if (form === "box") return [this.#path(thing, { class: "table-zone", stroke: ink }), ...thing.points.slice(2).flatMap((post) => badge(post, "G"))];
    if (form === "area") {
      const corner = least(thing.points, ([x, y]) => x + y);
      const names = [thing.name, side?.name ?? ""].map((name, row) => this.#words(corner, name, 11 + 14 * row, "table-name table-corner-name"));
      return [this.#path(thing, { class: "table-zone", stroke: ink, fill: ink }), ...names];
    }
    const ring = thing.radius && node("circle", { class: "table-zone", cx: at[0] * INCH, cy: at[1] * INCH, r: thing.radius * INCH, stroke: ink, fill: ink });
    const isNamed = thing.kind === "hold" || thing === this.editor.chosen || (["unit", "place"].includes(thing.kind) && this.editor.stage.scale > 1.8);
    return [ring, ...badge(at, mark), isNamed && this.#words(at, thing.name, thing.kind === "hold" ? -18 : 20)];
  }

  #drawMarks() {
    const { layout, kinds, problems, chosen, corner, tool } = this.editor;
    const marks = layout.placed.filter((thing) => kinds[thing.kind].marked).flatMap((thing) => this.#marked(thing));
    for (const problem of problems.slice(0, MOST_MARKED)) {
      const [{ things, spots }, look] = [this.placesOf(problem), { class: problem.warning ? "table-warning" : "table-fault" }];
      marks.push(...things.map((thing) => this.#path(thing, look)), ...spots.map((spot) => this.#dot(spot, 14, look)));
    }
    if (chosen?.points.length) marks.push(this.#path(chosen, { class: "table-halo" }), this.#path(chosen, { class: "table-chosen" }));
    for (const { at, role, index } of tool.handles?.() ?? []) {
      const isChosen = role === "corner" && index === corner;
      if (role === "stretch") marks.push(this.#dot(at, 9, { class: "stage-handle" }), this.#words(at, "⤡"));
      else marks.push(this.#dot(at, role === "corner" ? 6 : 4, { class: `stage-handle table-${isChosen ? "chosen-corner" : role}` }));
    }
    if (this.draft) marks.push(this.draft.points.length > 1 && this.#sketched(this.draft), ...(this.draft.taps ?? []).map((at) => this.#dot(at, 5, { class: "stage-handle" })));
    if (this.cursor) marks.push(this.#dot(this.cursor, 9, { class: "table-halo" }), this.#dot(this.cursor, 9, { class: "table-chosen" }), this.#dot(this.cursor, 1.5, {}));
    this.marks.replaceChildren(...marks.filter(Boolean));
  }
}
