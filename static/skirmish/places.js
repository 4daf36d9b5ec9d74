// Places on the table, as forms write them and as taps mean them.
import { between, clamp, distance, least } from "./svg.js";

export const inBox = ([x, y], [left, top, right, bottom]) => x >= left && x <= right && y >= top && y <= bottom;

export function nearestOnEdge([from, to], place) {
  const along = ((place[0] - from[0]) * (to[0] - from[0]) + (place[1] - from[1]) * (to[1] - from[1])) / (distance(from, to) ** 2 || 1);
  return between(from, to, clamp(along, 0, 1));
}

export function encloses(corners, [x, y]) {
  const crossed = corners.filter(([fromX, fromY], index) => {
    const [toX, toY] = corners.at(index - 1);
    return fromY > y !== toY > y && x < fromX + ((y - fromY) / (toY - fromY)) * (toX - fromX);
  });
  return crossed.length % 2 === 1;
}

/** The nearest standing wall, gate or building: a place in it, and how far off its face is. */
export function builtNear(data, ruined, place) {
  const standing = Object.entries(data.built).filter(([key]) => !ruined.includes(key));
  const found = standing.map(([, corners]) => {
    const faces = corners.map((corner, index) => nearestOnEdge([corners.at(index - 1), corner], place));
    const at = encloses(corners, place) ? place : least(faces, (face) => distance(face, place));
    return { at, gap: distance(at, place) };
  });
  return least(found, ({ gap }) => gap);
}

export function readPlace(data, text) {
  const place = data.landmarks[text.trim().toLowerCase()] ?? text.trim().split(/[\s,/]+/).map(Number);
  return place.length === 2 && place.every(Number.isFinite) ? place : null;
}

export const writePlace = (place) => place.map((part) => Math.round(part * 10) / 10).join("/");

/** Where a group that waits at the table's edge is drawn: just inside it, and `rank` groups deep. */
export function doorstep({ width, depth }, [x, y], rank) {
  const inset = (part, side) => clamp(part, 2, side - 2);
  const along = Math.min(y, depth - y) <= Math.min(x, width - x) ? [1, 0] : [0, 1];
  const shift = Math.ceil(rank / 2) * (rank % 2 ? 3.8 : -3.8);
  return [inset(x + along[0] * shift, width), inset(y + along[1] * shift, depth)];
}
