// The tape measure: how far a figure could walk or shoot in a straight line. The server has the last word.
import { between, clamp, distance } from "./svg.js";

const RAYS = 120;
const STEP = 0.2;

function offSegment(place, [from, to]) {
  const along = ((place[0] - from[0]) * (to[0] - from[0]) + (place[1] - from[1]) * (to[1] - from[1])) / distance(from, to) ** 2;
  return distance(place, between(from, to, clamp(along, 0, 1)));
}

export const inBox = ([x, y], [left, top, right, bottom]) => x >= left && x <= right && y >= top && y <= bottom;

function isRough({ village, trails }, place) {
  const onTrail = ({ points, width }) => points.slice(1).some((to, index) => offSegment(place, [points[index], to]) <= width / 2);
  return !inBox(place, village) && !trails.some(onTrail);
}

function screens(data, ruined, centre, reach) {
  const huts = data.terrain.huts.filter((hut, index) => !ruined.includes(`hut-${index + 1}`) && distance(hut, centre) < reach + 3);
  const walls = Object.entries(data.walls).filter(([key, wall]) => !ruined.includes(key) && offSegment(centre, wall) < reach + 1);
  return (place) => huts.some((hut) => distance(place, hut) < hut[2] * 0.95) || walls.some(([, wall]) => offSegment(place, wall) < STEP);
}

/** The outline of all that `budget` buys, where a step into a place has the given cost. */
function fan(size, centre, budget, cost) {
  return Array.from({ length: RAYS }, (_, ray) => {
    const [across, down] = [Math.cos, Math.sin].map((part) => part((2 * Math.PI * ray) / RAYS) * STEP);
    let [place, spent] = [centre, 0];
    for (;;) {
      const next = [place[0] + across, place[1] + down];
      spent += inBox(next, [0, 0, size, size]) ? cost(next) : Infinity;
      if (spent > budget + 1e-6) return place;
      place = next;
    }
  });
}

export function reach(data, ruined, centre, pace) {
  const { terrain, numbers } = data;
  const screened = screens(data, ruined, centre, pace);
  const solid = (place) => screened(place) || terrain.pens.some((pen) => inBox(place, pen.box));
  return fan(terrain.size, centre, 1, (place) => (solid(place) ? Infinity : STEP / (isRough(terrain, place) ? numbers.moving.rough : pace)));
}

export function fieldOfFire(data, ruined, centre, range) {
  const screened = screens(data, ruined, centre, range);
  return fan(data.terrain.size, centre, range, (place) => (screened(place) ? Infinity : STEP));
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
