// The table as the editor holds it: a size, and a list of things. skirmish/editor/things.py makes it from a scenario.
//
// A thing has a `key` ("walls:east-wall"), a `kind`, a `name`, `points`, and whatever settings its kind has. Its kind's
// `form` says what the points are: an "area", a "line", a "span" of two ends, a "spot", or two corners of a "box".
// A pen's further points are its guards' posts. A unit or an objective that has no place yet has no points.

import { same } from "../../editor/merging.js";
import { encloses } from "../places.js";
import { between, distance, least } from "../svg.js";
import { areaOf, boxOf, edgesOf, middleOf, nearestOn, outline, shifted, tidy, towards, turned } from "./shapes.js";

const SMALLEST_BOX = 2;
export const ownKey = (thing) => thing.key.slice(thing.key.indexOf(":") + 1);
const angleOf = ([from, to]) => (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;

export class Layout {
  constructor(kinds, table) {
    Object.assign(this, { kinds }, structuredClone(table));
  }

  // In the server's order, which is also the order in which they lie on each other.
  toJSON() {
    const { width, depth, surface, shelter } = this;
    const things = this.things.toSorted((a, b) => this.kinds[a.kind].layer - this.kinds[b.kind].layer);
    return { width, depth, surface, shelter, things };
  }

  get placed() {
    return this.things.filter((thing) => thing.points.length);
  }

  find(key) {
    return this.things.find((thing) => thing.key === key);
  }

  inGroup(group) {
    return this.things.filter((thing) => this.kinds[thing.kind].group === group);
  }

  called(thing) {
    const { label } = this.kinds[thing.kind];
    const number = ownKey(thing).match(/\d+$/)?.[0] ?? "";
    if (!thing.name) return `${label} ${number}`.trim();
    return thing.name.toLowerCase().includes(label.toLowerCase()) ? thing.name : `${thing.name} (${label.toLowerCase()})`;
  }

  isClosed(thing) {
    return ["area", "box"].includes(this.kinds[thing.kind].form);
  }

  outlineOf(thing) {
    return this.kinds[thing.kind].form === "box" ? outline("oblong", boxOf(thing.points.slice(0, 2))) : thing.points;
  }

  // All that a finger at the point would be on, the smallest first. `reach` is in inches.
  under(point, reach) {
    const weighed = this.placed.filter((thing) => thing.kind !== "picture").map((thing) => {
      const [points, closed, { form }] = [this.outlineOf(thing), this.isClosed(thing), this.kinds[thing.kind]];
      const guards = form === "box" ? thing.points.slice(2) : [];
      const gap = Math.min(nearestOn(points, closed, point).gap, ...guards.map((post) => distance(post, point)));
      if (closed) return { thing, hit: gap < reach / 2 || encloses(points, point), weight: 3 + areaOf(points) / 10 };
      const hit = gap < Math.max(reach, (thing.width ?? 0) / 2);
      return { thing, hit, weight: { spot: 0, span: 1, line: 2 + (thing.width ?? 0) }[form] + gap / (gap + 1) };
    });
    return weighed.filter(({ hit }) => hit).sort((a, b) => a.weight - b.weight).map(({ thing }) => thing);
  }

  // The nearest of the lines that a gate, a bridge or a ford of this kind can be put on.
  hostFor(kind, point, reach) {
    const hosts = this.inGroup(this.kinds[kind].on).map((host) => ({ host, ...nearestOn(host.points, false, point) }));
    return least(hosts.filter(({ host, gap }) => gap < reach + (host.width ?? 0) / 2), ({ gap }) => gap);
  }

  ridersOf(host) {
    const [{ group }, reach] = [this.kinds[host.kind], (host.width ?? 0) / 2 + 0.3];
    const riders = this.things.filter((thing) => this.kinds[thing.kind].on === group);
    return riders.filter((rider) => nearestOn(host.points, false, middleOf(rider.points)).gap < reach);
  }

  // Gives a function that sets a thing's points. The gates on a wall and the bridges on a river go along with it.
  hold(thing) {
    const edges = edgesOf(thing.points, false);
    const riders = this.ridersOf(thing).map((rider) => {
      const { edge, at } = nearestOn(thing.points, false, middleOf(rider.points));
      const index = edges.findIndex(([from]) => from === edge[0]);
      return { rider, points: rider.points, edge, at, index, along: distance(edge[0], at) / (distance(...edge) || 1) };
    });
    return (points) => {
      thing.points = this.kinds[thing.kind].form === "box" ? asBox(points) : points;
      const now = edgesOf(points, false);
      for (const { rider, points: ends, edge, at, index, along } of riders) {
        const to = now.length === edges.length ? { edge: now[index], at: between(...now[index], along) } : nearestOn(points, false, at);
        rider.points = shifted(turned(ends, angleOf(to.edge) - angleOf(edge), at), towards(at, to.at));
      }
    };
  }

  add(kind, points, settings = {}) {
    const { defaults, group, first_name: firstName } = this.kinds[kind];
    const thing = { ...defaults, name: "", ...settings, key: `${group}:`, kind, points };
    this.hold(thing)(points);
    this.things.push(thing);
    const taken = new Set(this.things.map((each) => each.name));
    this.rename(thing, firstName ? firstFree(firstName, " ", taken) : "");
    return thing;
  }

  // Orders by mail name a place by its key, so the key follows the name.
  rename(thing, name) {
    const { group, keyed } = this.kinds[thing.kind];
    const others = this.things.filter((each) => each !== thing);
    thing.name = name;
    if (keyed === "single") {
      thing.key = `${group}:`;
    } else if (keyed === "side") {
      thing.key = firstFree(`${group}:${thing.side}/${name}`, "#", new Set(others.map((each) => each.key)));
    } else if (keyed === "name") {
      const taken = new Set(others.flatMap((each) => [ownKey(each), `${ownKey(each)}-post`, ownKey(each).replace(/-post$/, "")]));
      const word = slugOf(name);
      thing.key = `${group}:${word ? firstFree(word, "-", taken) : firstFree(thing.kind, "-", taken, 1)}`;
      if (group === "landmarks") thing.name = ownKey(thing);
    }
  }

  // Returns what went with it.
  remove(thing) {
    const riders = this.ridersOf(thing);
    if (thing.kind === "unit") thing.points = [];
    else this.things = this.things.filter((each) => each !== thing && !riders.includes(each));
    return riders;
  }
}

function asBox(points) {
  const [left, top, right, bottom] = boxOf(points.slice(0, 2));
  const far = [Math.max(right, left + SMALLEST_BOX + 0.01), Math.max(bottom, top + SMALLEST_BOX + 0.01)];
  return [[left, top], tidy(far), ...points.slice(2)];
}

function slugOf(name) {
  const letters = name.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "");
  const slug = letters.replace(/[^\p{L}\p{Nd}]+/gu, "-").replace(/^-?(the-)?/, "").slice(0, 40).replace(/-$/, "");
  return /\p{L}/u.test(slug) ? slug : "";
}

function firstFree(word, joint, taken, from = 0) {
  if (!from && !taken.has(word)) return word;
  let number = from || 2;
  while (taken.has(`${word}${joint}${number}`)) number += 1;
  return `${word}${joint}${number}`;
}

// Two sets of changes, put together thing by thing. Where both changed one thing, mine stands.
export function mergedTables(before, mine, theirs) {
  const pick = (old, own, other) => (same(own, old) ? other : own);
  const [old, own, other] = [before, mine, theirs].map(({ things }) => new Map(things.map((thing) => [thing.key, thing])));
  const taken = new Set([...own.keys(), ...other.keys()]);
  const things = [...taken].flatMap((key) => {
    const bothMadeOne = !old.has(key) && own.has(key) && other.has(key) && !same(own.get(key), other.get(key));
    if (bothMadeOne && !key.endsWith(":")) return [other.get(key), { ...own.get(key), key: firstFree(key, "-", taken) }];
    return pick(old.get(key), own.get(key), other.get(key)) ?? [];
  });
  const merged = Object.fromEntries(Object.keys(theirs).map((field) => [field, pick(before[field], mine[field], theirs[field])]));
  return same(mine.things, before.things) ? merged : { ...merged, things };
}
