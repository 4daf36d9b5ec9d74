// A scenario's map in a form that is quick to change. `toMap` gives it back as tabletop/scenario_maps.py has it.

import { TERRAINS, name, position, readGrid } from "../../regnal/hexgrid.js";
import { merged, same } from "../../editor/merging.js";

export const LINES = ["roads", "rivers"];
const LETTERS = Object.fromEntries(Object.entries(TERRAINS).map(([letter, kind]) => [kind, letter]));
const LONGEST_RUN = 1000;

export const newKey = (word) => `${word}-${Math.random().toString(36).slice(2, 9)}`;

export class Board {
  constructor(map) {
    const { grid, owners, sites, roads, rivers, backdrop, ...rest } = structuredClone(map);
    Object.assign(this, { sites, roads, rivers, backdrop, rest });
    [this.columns, this.rows] = sizeOf(grid);
    this.terrain = readGrid(grid);
    this.owners = new Map(Object.entries(owners));
    this.opened = { grid, terrain: new Map(this.terrain) };
  }

  // Untouched, it keeps its very text, in which rows may be of unequal length.
  get grid() {
    const { grid, terrain } = this.opened;
    if (terrain.size === this.terrain.size && [...terrain].every(([hex, kind]) => this.terrain.get(hex) === kind)) return grid;
    const letters = (row) => Array.from({ length: this.columns }, (_, c) => LETTERS[this.terrain.get(name(c, row))] ?? ".");
    return Array.from({ length: this.rows }, (_, row) => letters(row).join("")).join("/");
  }

  toMap() {
    const { grid, sites, roads, rivers, backdrop } = this;
    return structuredClone({ grid, owners: Object.fromEntries(this.owners), sites, roads, rivers, backdrop, ...this.rest });
  }

  // A generated map may have gaps, which can be painted.
  holds(hex) {
    if (!hex) return false;
    const [column, row] = position(hex);
    return column < this.columns && row < this.rows;
  }

  isLand(hex) {
    return (this.terrain.get(hex) ?? "sea") !== "sea";
  }

  sitesAt(hex) {
    return this.sites.filter((site) => site.hex === hex);
  }

  // A place that the sea covers stays, and is listed as a fault until it is moved.
  paint(hex, kind) {
    this.terrain.set(hex, kind);
    if (kind !== "sea") return;
    this.owners.delete(hex);
    this.cut("roads", hex);
  }

  claim(hex, side) {
    if (!side) this.owners.delete(hex);
    else if (this.isLand(hex)) this.owners.set(hex, side);
  }

  join(line, from, to) {
    const runs = this[line];
    const isStep = (run) => run.some((hex, at) => hex === from && (run[at + 1] === to || run[at - 1] === to));
    if (runs.some(isStep)) return;
    const open = runs.findLast((run) => run.at(-1) === from && run.length < LONGEST_RUN);
    if (open) open.push(to);
    else runs.push([from, to]);
  }

  cut(line, hex) {
    if (this[line].some((run) => run.includes(hex))) this[line] = kept(this[line], (each) => (each === hex ? null : each));
  }

  // `right` and `down` say how far everything moves. `right` must be even, since odd columns sit lower.
  resize(columns, rows, right = 0, down = 0) {
    const moved = (hex) => {
      const [column, row] = [position(hex)[0] + right, position(hex)[1] + down];
      return column >= 0 && column < columns && row >= 0 && row < rows ? name(column, row) : null;
    };
    const shifted = (things) => [...things].map(([hex, thing]) => [moved(hex), thing]).filter(([hex]) => hex);
    const fresh = [...this.terrain.values()].includes("sea") ? "sea" : "plains";
    this.terrain = new Map([...readGrid(Array(rows).fill(LETTERS[fresh].repeat(columns)).join("/")), ...shifted(this.terrain)]);
    this.owners = new Map(shifted(this.owners));
    const lost = this.sites.filter((site) => !moved(site.hex));
    this.sites = this.sites.filter((site) => moved(site.hex)).map((site) => ({ ...site, hex: moved(site.hex) }));
    for (const line of LINES) this[line] = kept(this[line], moved);
    if (this.backdrop) this.backdrop.left += 1.5 * right;
    if (this.backdrop) this.backdrop.top += Math.sqrt(3) * down;
    Object.assign(this, { columns, rows });
    return lost;
  }
}

function sizeOf(grid) {
  const rows = grid.split("/");
  return [Math.max(...rows.map((row) => row.length)), rows.length];
}

// The pieces of runs that are left when each hex becomes `moved(hex)`, which is null for one that goes.
function kept(runs, moved) {
  const pieces = runs.flatMap((run) => run.map((hex) => moved(hex) ?? "|").join(" ").split("|"));
  return pieces.map((piece) => piece.trim().split(" ")).filter((run) => run.length > 1);
}

// Hex by hex. If both have changed and the sizes differ, the two can't be put together, and theirs stands.
export function mergedMaps(before, mine, theirs) {
  if (same(mine, before)) return theirs;
  if (same(theirs, before) || same(theirs, mine)) return mine;
  const maps = [before, mine, theirs];
  if (new Set(maps.map((map) => String(sizeOf(map.grid)))).size > 1) return theirs;
  const board = new Board({ ...merged(...maps), grid: theirs.grid });
  const old = readGrid(before.grid);
  for (const [hex, kind] of readGrid(mine.grid)) if (old.get(hex) !== kind) board.terrain.set(hex, kind);
  return board.toMap();
}
