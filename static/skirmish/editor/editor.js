// The table editor: it holds the layout, and joins the tools to the stage, the history and the saver.
//
// A tool changes `layout`, and then calls `commit`. pointing.js lists what else a tool has.

import { History, listenForUndo } from "../../editor/history.js";
import { same } from "../../editor/merging.js";
import { listProblems } from "../../editor/problems.js";
import { Saver } from "../../editor/saver.js";
import { Stage } from "../../editor/stage.js";
import { INCH } from "../svg.js";
import { drawTool } from "./draw.js";
import { inspector } from "./inspector.js";
import { Layout, mergedTables } from "./layout.js";
import { pointing } from "./pointing.js";
import { selectTool } from "./select.js";
import { boxOf, middleOf, onTable } from "./shapes.js";
import { tableTool } from "./size.js";
import { View } from "./view.js";

const FINGER = 14; // Pixels.

class TableEditor {
  #chosenKey = null;
  corner = null; // The index of the chosen thing's chosen point.
  problems = [];

  constructor(form, { kinds, sides, state, replaced }) {
    Object.assign(this, { form, fields: form.elements, kinds, sides });
    this.layout = new Layout(kinds, replaced ?? state.document);
    this.stage = Object.assign(new Stage(form.querySelector(".editor-view")), { largest: 12 });
    this.view = new View(this);
    this.stage.tool = pointing(this);
    this.stage.onView = () => this.view.redraw();
    this.inspector = inspector(this);
    this.tools = { select: selectTool(this, "Tap something to choose it, and drag it to move it."), table: tableTool(this) };
    for (const name of ["ground", "built", "places"]) this.tools[name] = drawTool(this, name);
    this.saver = new Saver(form, state.document, this);
    this.history = new History(`history ${form.dataset.saves}`, JSON.stringify(this.layout));
    this.layout = new Layout(kinds, this.read());
    if (replaced) this.#take(replaced);
    const left = this.saver.leftOver();
    this.#take(left ? this.merge(left.before, left.after, state.document) : state.document);
    this.receive(state, this.read());
    this.use(location.hash.slice(1));
    if (left) this.saver.changed();
    this.#listen();
  }

  get tool() {
    return this.tools[this.fields.tool.value];
  }

  get chosen() {
    return this.layout.find(this.#chosenKey);
  }

  // How near a finger must be, in inches.
  get reach() {
    return FINGER / this.stage.scale / INCH;
  }

  // On the table, and right on its edge if it is nearly there.
  snapped([x, y]) {
    const near = Math.min(this.reach * 0.7, 0.9);
    const snap = (value, most) => (value < near ? 0 : value > most - near ? most : value);
    return onTable([snap(x, this.layout.width), snap(y, this.layout.depth)], this.layout);
  }

  use(name) {
    this.fields.tool.value = name;
    const { value } = this.fields.tool;
    window.history.replaceState(null, "", `#${value}`);
    for (const panel of this.form.querySelectorAll("[data-panel]")) panel.hidden = !panel.dataset.panel.split(" ").includes(value);
    for (const tool of Object.values(this.tools)) tool.abandon?.();
    this.stage.element.dataset.cursor = this.tool.cursor ?? "";
    this.stage.say(this.tool.hint);
    this.choose(value === "select" && this.chosen?.kind !== "picture" ? this.chosen : null);
  }

  choose(thing, corner = null) {
    [this.#chosenKey, this.corner] = [thing?.key, corner];
    this.#refresh();
  }

  goTo(thing, spots = []) {
    const points = [...(thing?.points ?? []), ...spots];
    const [left, top, right, bottom] = boxOf(points).map((side) => side * INCH);
    this.use(thing?.kind === "picture" ? "table" : "select");
    this.choose(thing);
    const { x, y, width, height } = this.stage.inView;
    const inView = left >= x && top >= y && right <= x + width && bottom <= y + height;
    if (!inView) this.stage.show({ x: left - 60, y: top - 60, width: right - left + 120, height: bottom - top + 120 }, 2);
    this.stage.tool.point(middleOf(points));
  }

  wayTo(problem) {
    const { things, spots } = this.view.placesOf(problem);
    if (!things.length && !spots.length) return null;
    return () => {
      const now = this.view.placesOf(problem);
      if (now.things.length || now.spots.length) this.goTo(now.things[0], now.spots);
    };
  }

  commit(run = null) {
    this.history.record(JSON.stringify(this.layout), run);
    this.saver.changed();
    this.#refresh();
  }

  // Back to the last commit.
  revert() {
    this.layout = new Layout(this.kinds, this.read());
    this.choose(this.chosen);
  }

  read() {
    return JSON.parse(this.history.present);
  }

  merge(before, mine, theirs) {
    return new Layout(this.kinds, mergedTables(before, mine, theirs)).toJSON();
  }

  busy() {
    return this.stage.dragging;
  }

  // A change made elsewhere is a step like any other, so Undo can always bring back what this page had.
  receive(answer, table) {
    this.problems = answer.problems;
    if (answer.elsewhere && this.#take(table)) {
      this.stage.say("The table was changed elsewhere too. Undo brings back yours.");
    } else if (!same(table, this.read())) {
      this.history.present = JSON.stringify(table); // The server has only tidied it.
      this.revert();
    }
    this.view.take(answer);
    listProblems(this, "None. This scenario is ready to play.");
    this.#refresh();
  }

  // Returns whether it differs from this page's.
  #take(table) {
    if (same(table, this.read())) return false;
    [this.layout, this.corner] = [new Layout(this.kinds, table), null];
    this.history.record(JSON.stringify(this.layout));
    return true;
  }

  #travel(way) {
    if (this.tool.drafting) return this.tool.abandon();
    if (this.busy() || !this.history[way]()) return;
    this.revert();
    this.saver.changed();
    this.stage.say(way === "undo" ? "Undone." : "Redone.");
  }

  #refresh() {
    const { layout, fields, history } = this;
    fields.undo.disabled = !history.past.length;
    fields.redo.disabled = !history.future.length;
    if (this.size !== `${layout.width} ${layout.depth}`) {
      this.size = `${layout.width} ${layout.depth}`;
      const margin = (Math.max(layout.width, layout.depth) * INCH) / 30;
      this.stage.bounds = { x: -margin, y: -margin, width: layout.width * INCH + 2 * margin, height: layout.depth * INCH + 2 * margin };
      this.stage.fit();
    }
    if (this.tool === this.tools.select) this.#listThings();
    this.tool.refresh?.();
    this.inspector.refresh();
    this.view.redraw();
  }

  #listThings() {
    const rows = [["Choose…", ""], ...this.layout.placed.map((thing) => [this.layout.called(thing), thing.key]).sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))];
    if (!same(rows, this.rows)) this.fields.find.replaceChildren(...rows.map((row) => new Option(...row)));
    this.rows = rows;
    this.fields.find.value = this.chosen?.key ?? "";
  }

  #listen() {
    const { form, fields, stage } = this;
    for (const way of ["undo", "redo"]) fields[way].addEventListener("click", () => this.#travel(way));
    for (const deed of ["finish", "abandon"]) {
      fields[deed].addEventListener("click", () => {
        this.tool[deed]();
        stage.element.focus({ preventScroll: true });
      });
    }
    listenForUndo(() => this.#travel("undo"), () => this.#travel("redo"));
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("change", ({ target }) => {
      if (target.type === "radio") this.use(fields.tool.value);
      else if (target === fields.find && target.value) this.goTo(this.layout.find(target.value));
      else this.#refresh();
    });
    form.addEventListener("keydown", ({ key, target }) => {
      if (target.type === "text" && (key === "Enter" || key === "Escape")) stage.element.focus({ preventScroll: true });
    });
  }
}

new TableEditor(document.getElementById("table-editor"), JSON.parse(document.getElementById("opening").textContent));
