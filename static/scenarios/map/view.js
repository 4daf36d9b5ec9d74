// What the stage shows. The map is the server's drawing, as players will see it. Whatever has changed since that was
// drawn is sketched over it, and the sketch goes when the next drawing comes.

import { showDrawing } from "../../editor/drawing.js";
import { HIGH, SIDE, WIDE, add, centre, hexagons } from "../../regnal/hexgrid.js";
import { Board, LINES } from "./board.js";

export const DOWN = HIGH / Math.sqrt(3); // A backdrop's unit, down the page. Across it, that is SIDE.
const MOST_MARKED = 60; // A problem with more hexes is marked only when it is asked for.

export class View {
  cursor = []; // The hexes under the brush.
  chosen = [];
  #waiting = false;

  constructor(editor) {
    this.editor = editor;
    [this.drawing, this.sketch, this.marks] = [1, 2, 3].map(() => editor.stage.layer());
  }

  take({ drawing, document: { map } }) {
    this.drawn = new Board(map);
    this.redraw();
    showDrawing(this.drawing, drawing);
  }

  redraw(sketch = true) {
    this.sketchIsOld ||= sketch;
    if (this.#waiting) return;
    this.#waiting = true;
    requestAnimationFrame(() => {
      if (this.sketchIsOld) this.#drawSketch();
      this.#waiting = this.sketchIsOld = false;
      this.#drawMarks();
    });
  }

  #changedHexes() {
    const [now, then] = [this.editor.board, this.drawn];
    const [things, oldThings] = [now, then].map(thingsByHex);
    const differs = (hex) =>
      now.terrain.get(hex) !== then.terrain.get(hex) ||
      now.owners.get(hex) !== then.owners.get(hex) ||
      things.get(hex) !== oldThings.get(hex);
    return new Set([...now.terrain.keys()].filter(differs));
  }

  #drawSketch() {
    const { board, paints, shields } = this.editor;
    const changed = this.#changedHexes();
    this.sketch.replaceChildren();
    const ground = add(this.sketch, "g", { class: "map-wet" });
    for (const [kind, hexes] of grouped(changed, board.terrain)) {
      const { fill, pattern } = paints.terrains[kind] ?? paints.terrains.plains;
      const d = hexagons(hexes);
      for (const paint of [fill, pattern]) add(ground, "path", { d, fill: paint });
    }
    for (const [side, hexes] of grouped(changed, board.owners)) {
      // Land that has just been claimed must stand out, and terrain that has just been painted must show through.
      const opacity = hexes.some((hex) => this.drawn.owners.get(hex) !== side) ? 0.35 : 0.1;
      if (side) add(this.sketch, "path", { d: hexagons(hexes), fill: shields[side]?.colour ?? "#656a73", opacity });
    }
    for (const line of LINES) {
      const steps = board[line].flatMap((run) => run.slice(1).map((hex, at) => [run[at], hex]));
      const near = steps.filter((step) => step.some((hex) => changed.has(hex)));
      add(this.sketch, "path", { class: `map-line ${line}`, d: near.map((step) => `M${step.map(centre)}`).join("") });
    }
    for (const site of board.sites.filter(({ hex }) => changed.has(hex))) {
      const [x, y] = centre(site.hex);
      add(this.sketch, "use", { href: `#${paints.sites[site.kind]?.icon}`, x, y });
      add(this.sketch, "text", { class: "map-name", x, y: y + 26 }).textContent = site.name;
    }
    this.editor.tool.sketch?.(this.sketch);
  }

  #drawMarks() {
    const outline = (kind, hexes, size) => add(this.marks, "path", { class: kind, d: hexagons(hexes, size) });
    this.marks.replaceChildren();
    for (const { hexes, warning } of this.editor.problems) {
      if (hexes.length <= MOST_MARKED) outline(warning ? "map-warning" : "map-fault", hexes, 0.85);
    }
    outline("map-chosen", this.chosen, 0.95);
    outline("map-cursor", this.cursor, 1);
    this.editor.tool.mark?.(this.marks);
  }
}

export function boundsOf({ columns, rows }) {
  return { x: -SIDE - 36, y: -HIGH / 2 - 36, width: WIDE * columns + 87, height: HIGH * (rows + 0.5) + 72 };
}

function thingsByHex(board) {
  const things = new Map();
  const note = (hex, words) => things.set(hex, `${things.get(hex) ?? ""} ${words}`);
  for (const site of board.sites) note(site.hex, `${site.kind} ${site.name}`);
  for (const line of LINES) {
    for (const run of board[line]) run.forEach((hex, at) => note(hex, `${line} ${run[at - 1]} ${run[at + 1]}`));
  }
  return things;
}

function grouped(hexes, values) {
  const groups = new Map();
  for (const hex of hexes) {
    if (!groups.has(values.get(hex))) groups.set(values.get(hex), []);
    groups.get(values.get(hex)).push(hex);
  }
  return groups;
}
