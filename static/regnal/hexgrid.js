// The geometry of tabletop/hexes.py, in the units that maps are drawn in. A hex is its name, such as "C7".

export const SIDE = 30;
export const WIDE = 45; // From one column to the next.
export const HIGH = 52; // From one row to the next.
export const TERRAINS = { p: "plains", f: "forest", h: "hills", m: "mountains", w: "marsh", d: "desert", "~": "sea" };

export function name(column, row) {
  const first = column < 26 ? "" : String.fromCharCode(64 + Math.floor(column / 26));
  return `${first}${String.fromCharCode(65 + (column % 26))}${row + 1}`;
}

export function position(hex) {
  const [first, second] = [hex.charCodeAt(0) - 65, hex.charCodeAt(1) - 65];
  return second < 0 ? [first, hex.slice(1) - 1] : [26 * (first + 1) + second, hex.slice(2) - 1];
}

export function centre(hex) {
  const [column, row] = position(hex);
  return [WIDE * column, HIGH * (row + (column % 2) / 2)];
}

// Null above or to the left of the grid, which has no other edges.
export function hexAt(x, y) {
  const near = [Math.floor(x / WIDE), Math.floor(x / WIDE) + 1].map((column) => {
    const drop = (column & 1) / 2;
    const row = Math.round(y / HIGH - drop);
    return { column, row, away: Math.hypot(x - WIDE * column, y - HIGH * (row + drop)) };
  });
  const { column, row } = near[0].away <= near[1].away ? near[0] : near[1];
  return column < 0 || row < 0 || column >= 702 ? null : name(column, row);
}

// Clockwise from north.
export function neighbours(hex) {
  const [column, row] = position(hex);
  const low = row + (column % 2);
  const around = [[0, row - 1], [1, low - 1], [1, low], [0, row + 1], [-1, low], [-1, low - 1]];
  return around.filter(([c, r]) => column + c >= 0 && r >= 0).map(([c, r]) => name(column + c, r));
}

// Each hex that can be reached by steps that `open(from, to)` allows, nearest first, with the hex it is entered from.
export function spread(start, open, steps = Infinity) {
  const cameFrom = new Map([[start, null]]);
  for (let edge = [start]; edge.length && steps > 0; steps--) {
    const next = [];
    for (const here of edge) {
      for (const there of neighbours(here)) {
        if (cameFrom.has(there) || !open(here, there)) continue;
        cameFrom.set(there, here);
        next.push(there);
      }
    }
    edge = next;
  }
  return cameFrom;
}

// The steps of a shortest way, without its start. Null if there is none.
export function way(from, to, open) {
  const cameFrom = spread(from, open);
  if (!cameFrom.has(to)) return null;
  const steps = [];
  for (let hex = to; hex !== from; hex = cameFrom.get(hex)) steps.unshift(hex);
  return steps;
}

// From a HexMap's `grid`, each hex's terrain.
export function readGrid(grid) {
  const terrain = new Map();
  grid.split("/").forEach((letters, row) => {
    [...letters].forEach((letter, column) => letter in TERRAINS && terrain.set(name(column, row), TERRAINS[letter]));
  });
  return terrain;
}

// A path's `d` for some hexes, drawn at a share of their size.
export function hexagons(hexes, size = 1) {
  const [half, high] = [(size * SIDE) / 2, (size * HIGH) / 2];
  const shape = `h${2 * half}l${half} ${high} ${-half} ${high}h${-2 * half}l${-half} ${-high}z`;
  return Array.from(hexes, centre).map(([x, y]) => `M${x - half} ${y - high}${shape}`).join("");
}

export function add(parent, tag, attributes = {}) {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}
