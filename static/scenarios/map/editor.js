// The map editor: it holds the map, and joins the tools to the stage, the history and the saver.
//
// A tool changes `board` or `sides`, and then calls `commit`. pointing.js lists what else a tool has.

import { History, listenForUndo } from "../../editor/history.js";
import { merged, same } from "../../editor/merging.js";
import { listProblems } from "../../editor/problems.js";
import { Saver } from "../../editor/saver.js";
import { Stage } from "../../editor/stage.js";
import { centre } from "../../regnal/hexgrid.js";
import { Board, LINES, mergedMaps } from "./board.js";
import { borderTool, terrainTool } from "./brushes.js";
import { lineTool } from "./lines.js";
import { pictureTool } from "./picture.js";
import { placeTool } from "./places.js";
import { pointing } from "./pointing.js";
import { moveTool } from "./size.js";
import { View, boundsOf } from "./view.js";

const TOOLS = { move: moveTool, picture: pictureTool, terrain: terrainTool, places: placeTool, borders: borderTool, lines: lineTool };
const NO_NOTES = { samples: [], guesses: null, unguessed: true };

class MapEditor {
  constructor(form, { paints, limits, sideWord, state, replaced }) {
    Object.assign(this, { form, fields: form.elements, paints, limits, sideWord });
    this.stage = new Stage(form.querySelector(".editor-view"));
    this.view = new View(this);
    this.stage.tool = pointing(this);
    this.stage.onView = () => this.view.redraw(false);
    this.tools = Object.fromEntries(Object.entries(TOOLS).map(([name, make]) => [name, make(this)]));
    this.saver = new Saver(form, state.document, this);
    this.board = new Board(replaced ?? state.document.map);
    this.notes = structuredClone(NO_NOTES); // What the picture's tool knows. It is undone with the map, and isn't saved.
    this.history = new History(`history ${form.dataset.saves}`, this.#state());
    this.revert(false);
    if (replaced) this.#takeMap(replaced);
    const left = this.saver.leftOver();
    if (left) this.#takeMap(left.after.map);
    this.receive(state, left ? this.merge(left.before, left.after, state.document) : state.document, true);
    this.use(location.hash.slice(1));
    if (left) this.saver.changed();
    this.#listen();
  }

  get tool() {
    return this.tools[this.fields.tool.value];
  }

  use(name) {
    this.fields.tool.value = name;
    if (!this.board.backdrop && this.fields.tool.value === "picture") this.fields.tool.value = "move";
    const { value } = this.fields.tool;
    window.history.replaceState(null, "", `#${value}`);
    for (const panel of this.form.querySelectorAll("[data-panel]")) panel.hidden = panel.dataset.panel !== value;
    if (value === "terrain") this.unveil();
    this.view.chosen = [];
    this.stage.element.dataset.cursor = this.tool.cursor ?? "";
    this.stage.say(this.tool.hint);
    this.tool.open?.();
    this.#refresh();
    return this.tool;
  }

  // Lets the terrain show through the picture.
  unveil() {
    if (this.fields.veil.value === "1") this.fields.veil.value = "0.4";
    this.#refresh();
  }

  goTo(hexes) {
    const [xs, ys] = [0, 1].map((axis) => hexes.map((hex) => centre(hex)[axis]));
    const [x, y] = [Math.min(...xs) - 90, Math.min(...ys) - 90];
    this.stage.show({ x, y, width: Math.max(...xs) + 90 - x, height: Math.max(...ys) + 90 - y }, 1);
    this.view.chosen = hexes;
    this.stage.tool.point(hexes[0]);
  }

  wayTo({ hexes, side }) {
    if (hexes.length) return () => this.goTo(hexes);
    if (!side) return null;
    return () => {
      const lands = [...this.board.owners].filter(([, owner]) => owner === side).map(([hex]) => hex);
      if (lands.length) this.goTo(lands);
      else this.use("borders").refresh(side);
    };
  }

  called(key) {
    const at = this.sides.findIndex((side) => side.key === key);
    if (at < 0) return `a ${this.sideWord} that is gone`;
    return this.sides[at].name || `${this.sideWord[0].toUpperCase()}${this.sideWord.slice(1)} ${at + 1}`;
  }

  siteName(site) {
    return site.name || (this.paints.sites[site.kind]?.label ?? site.kind);
  }

  describe(hex) {
    const { board } = this;
    const owner = board.owners.has(hex) ? [this.called(board.owners.get(hex))] : board.isLand(hex) ? ["unclaimed"] : [];
    const lines = LINES.filter((line) => board[line].some((run) => run.includes(hex))).map((line) => line.slice(0, -1));
    const sites = board.sitesAt(hex).map((site) => this.siteName(site));
    return `${hex}: ${[...sites, board.terrain.get(hex) ?? "off the map", ...lines, ...owner].join(", ")}.`;
  }

  commit(run = null) {
    this.history.record(this.#state(), run);
    this.saver.changed();
    this.#refresh();
  }

  // Back to the last commit.
  revert(show = true) {
    const { map, notes } = JSON.parse(this.history.present);
    Object.assign(this, { board: new Board(map), notes });
    if (show) this.#refresh();
  }

  read() {
    return { map: JSON.parse(this.history.present).map, sides: structuredClone(this.sides) };
  }

  merge(before, mine, theirs) {
    return { map: mergedMaps(before.map, mine.map, theirs.map), sides: merged(before.sides, mine.sides, theirs.sides) };
  }

  busy() {
    return this.stage.dragging;
  }

  // A change made elsewhere is a step like any other, so Undo can always bring back what this page had.
  receive(answer, { map, sides }, opening = false) {
    Object.assign(this, { problems: answer.problems, shields: answer.shields, sides: structuredClone(sides) });
    this.picture = answer.picture || this.picture;
    if (this.#takeMap(map) && !opening) this.stage.say("The map was changed elsewhere too. Undo brings back yours.");
    this.view.take(answer);
    listProblems(this, "None. This world is ready to play.");
    this.#refresh();
  }

  // Returns whether it differs from this page's.
  #takeMap(map) {
    if (same(map, this.board.toMap())) return false;
    const isNew = map.backdrop?.picture !== this.board.backdrop?.picture || /^[p/]+$/.test(map.grid);
    if (isNew) this.notes = structuredClone(NO_NOTES);
    this.board = new Board(map);
    this.history.record(this.#state());
    return true;
  }

  #state() {
    return JSON.stringify({ map: this.board.toMap(), notes: this.notes });
  }

  #travel(way) {
    if (this.busy() || !this.history[way]()) return;
    this.revert();
    this.saver.changed();
    this.stage.say(way === "undo" ? "Undone." : "Redone.");
  }

  #refresh() {
    const { board, fields, history } = this;
    if (!board.backdrop && fields.tool.value === "picture") return this.use("move");
    for (const id of ["picture-tool", "veils"]) document.getElementById(id).hidden = !board.backdrop;
    this.form.style.setProperty("--picture", board.backdrop ? fields.veil.value : 0);
    fields.undo.disabled = !history.past.length;
    fields.redo.disabled = !history.future.length;
    if (this.size !== `${board.columns} ${board.rows}`) {
      this.size = `${board.columns} ${board.rows}`;
      this.stage.bounds = boundsOf(board);
      this.stage.fit();
    }
    this.tool.refresh?.();
    this.view.redraw();
  }

  #listen() {
    const { form, fields, stage } = this;
    for (const way of ["undo", "redo"]) fields[way].addEventListener("click", () => this.#travel(way));
    listenForUndo(() => this.#travel("undo"), () => this.#travel("redo"));
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("change", ({ target }) => (target.name === "tool" ? this.use(target.value) : this.#refresh()));
    form.addEventListener("keydown", ({ key, target }) => {
      if (target.type === "text" && (key === "Enter" || key === "Escape")) stage.element.focus({ preventScroll: true });
    });
  }
}

new MapEditor(document.getElementById("map-editor"), JSON.parse(document.getElementById("opening").textContent));
