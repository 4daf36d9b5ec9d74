// The geometry of what is drawn on a table. A point is [x, y], in inches.

import { encloses, nearestOnEdge } from "../places.js";
import { between, clamp, distance, least } from "../svg.js";

// How far out each corner of a rounded area lies, so that a wood doesn't look drawn with compasses.
const WOBBLE = [1, 0.93, 1.02, 0.98, 0.9, 1, 1.02, 0.92, 0.99, 1, 0.9, 0.97];

export const tidy = (point) => point.map((inches) => Math.round(inches * 100) / 100 + 0);
export const shifted = (points, [dx, dy]) => points.map(([x, y]) => tidy([x + dx, y + dy]));
export const towards = (from, to) => [to[0] - from[0], to[1] - from[1]];

export function boxOf(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

export function middleOf(points) {
  const [left, top, right, bottom] = boxOf(points);
  return [(left + right) / 2, (top + bottom) / 2];
}

export function edgesOf(points, closed) {
  const edges = points.map((point, at) => [point, points[(at + 1) % points.length]]);
  return closed || points.length === 1 ? edges : edges.slice(0, -1);
}

/** The nearest point of an outline, with the edge that it is on and how far off it is. */
export function nearestOn(points, closed, point) {
  const found = edgesOf(points, closed).map((edge) => ({ edge, at: nearestOnEdge(edge, point) }));
  const nearest = least(found, ({ at }) => distance(at, point));
  return { ...nearest, gap: distance(nearest.at, point) };
}

export function areaOf(points) {
  return Math.abs(edgesOf(points, true).reduce((sum, [[ax, ay], [bx, by]]) => sum + ax * by - bx * ay, 0)) / 2;
}

/** The corners of an "oblong", a "round" or a "rounded" outline that fills a box. */
export function outline(look, [left, top, right, bottom]) {
  if (look === "oblong") return [[left, top], [right, top], [right, bottom], [left, bottom]].map(tidy);
  const reaches = look === "round" ? Array(8).fill(1) : WOBBLE;
  const corners = reaches.map((reach, at) => {
    const angle = (2 * Math.PI * (at + 0.5)) / reaches.length;
    return [reach * Math.cos(angle), reach * Math.sin(angle)];
  });
  return fitted(corners, [left, top, right, bottom]);
}

/** Stretched so that what filled `from` fills the box. */
export function fitted(points, [left, top, right, bottom], from = boxOf(points)) {
  const part = (value, low, high) => (high > low ? (value - low) / (high - low) : 0.5);
  return points.map(([x, y]) => tidy([left + part(x, from[0], from[2]) * (right - left), top + part(y, from[1], from[3]) * (bottom - top)]));
}

export function turned(points, degrees, [x, y], scale = 1) {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => scale * part((degrees * Math.PI) / 180));
  return points.map((point) => towards([x, y], point)).map(([dx, dy]) => tidy([x + dx * cos - dy * sin, y + dx * sin + dy * cos]));
}

/** A stroke without the points that are within `slack` of the line through their neighbours (Douglas and Peucker). */
export function simplified(points, slack) {
  if (points.length < 3) return points;
  const ends = [points[0], points.at(-1)];
  const gaps = points.map((point) => distance(point, nearestOnEdge(ends, point)));
  const furthest = gaps.indexOf(Math.max(...gaps));
  if (gaps[furthest] <= slack) return ends;
  return [...simplified(points.slice(0, furthest + 1), slack).slice(0, -1), ...simplified(points.slice(furthest), slack)];
}

/** With each corner cut off (Chaikin). A line keeps its ends. */
export function smoothed(points, closed) {
  const cut = edgesOf(points, closed).flatMap((edge) => [0.25, 0.75].map((part) => tidy(between(...edge, part))));
  return closed ? cut : [points[0], ...cut.slice(1, -1), points.at(-1)];
}

/** Moved as little as will put them on the table. What is still too large for it is cut off at the edge. */
export function broughtOn(points, { width, depth }) {
  const [left, top, right, bottom] = boxOf(points);
  const slide = (low, high, most) => (high - low > most ? 0 : Math.max(0, -low) - Math.max(0, high - most));
  return shifted(points, [slide(left, right, width), slide(top, bottom, depth)]).map((point) => onTable(point, { width, depth }));
}

export const onTable = ([x, y], { width, depth }) => tidy([clamp(x, 0, width), clamp(y, 0, depth)]);

/** The part that is on the table (Sutherland and Hodgman). What leaves it and comes back runs along the edge. */
export function clipped(points, closed, { width, depth }) {
  const sides = [[0, 0, 1], [0, width, -1], [1, 0, 1], [1, depth, -1]];
  return sides.reduce((corners, [axis, limit, way]) => {
    const inside = (point) => (point[axis] - limit) * way;
    return corners.flatMap((from, at) => {
      const to = corners[at + 1] ?? (closed ? corners[0] : from);
      const crossing = inside(from) * inside(to) < 0 ? [tidy(between(from, to, inside(from) / (inside(from) - inside(to))))] : [];
      return inside(from) >= 0 ? [from, ...crossing] : crossing;
    });
  }, points);
}
