// Places on the table, as forms write them and as taps mean them.
import { between, clamp, distance, least } from "./svg.js";

export const inBox = ([x, y], [left, top, right, bottom]) => x >= left && x <= right && y >= top && y <= bottom;

function nearestOn([from, to], place) {
  const along = ((place[0] - from[0]) * (to[0] - from[0]) + (place[1] - from[1]) * (to[1] - from[1])) / distance(from, to) ** 2;
  return between(from, to, clamp(along, 0, 1));
}

/** The nearest standing wall or hut: a place in it, and how far off its face is. */
export function builtNear(data, ruined, place) {
  const walls = Object.entries(data.walls).filter(([key]) => !ruined.includes(key)).map(([, wall]) => nearestOn(wall, place));
  const huts = data.terrain.huts.filter((_, index) => !ruined.includes(`hut-${index + 1}`));
  const found = [
    ...walls.map((at) => ({ at, gap: distance(at, place) })),
    ...huts.map(([x, y, radius]) => ({ at: [x, y], gap: distance([x, y], place) - radius })),
  ];
  return least(found, ({ gap }) => gap);
}

export function readPlace(data, text) {
  const place = data.landmarks[text.trim().toLowerCase()] ?? text.trim().split(/[\s,/]+/).map(Number);
  return place.length === 2 && place.every(Number.isFinite) ? place : null;
}

export const writePlace = (place) => place.map((part) => Math.round(part * 10) / 10).join("/");

/** Where a group that waits at the table's edge is drawn: just inside it, and `rank` groups deep. */
export function doorstep(size, [x, y], rank) {
  const inset = (part) => clamp(part, 2, size - 2);
  const along = Math.min(y, size - y) <= Math.min(x, size - x) ? [1, 0] : [0, 1];
  const shift = Math.ceil(rank / 2) * (rank % 2 ? 3.8 : -3.8);
  return [inset(x + along[0] * shift), inset(y + along[1] * shift)];
}
