// The figures and markers, drawn from the same definitions as the server's picture (rules/drawing/table.py).
import { INCH, at, circle, clamp, distance, heart, node, use } from "./svg.js";

export const readMark = ([key, unit, x, y, pose, weapon, wounded, posted]) => ({ key, unit, at: [x, y], pose, weapon, wounded, posted });

export class Scene {
  marks = new Map();
  labels = [];
  #figures = new Map();

  constructor(root, viewport) {
    this.viewport = viewport;
    const ink = () => node("g", { class: "raid-ink" });
    this.layers = {
      ground: node("g"), mist: node("g"), watch: ink(), under: ink(), figures: node("g"), prize: node("g"),
      labels: ink(), over: ink(), effects: ink(), cursor: ink(),
    };
    root.replaceChildren(...Object.values(this.layers));
  }

  /** Figures are drawn a little over life size when the whole table is on a small screen. */
  get scale() {
    return clamp(this.viewport.pixel * 8, 1.1, 1.45);
  }

  show(data, marks, things) {
    this.data = data;
    this.marks = new Map(marks.map((mark) => [mark.key, mark]));
    this.things = things;
    this.draw();
  }

  draw() {
    const { things, layers } = this;
    const pens = this.data.terrain.pens.filter((pen) => !things.freed.includes(pen.key));
    layers.ground.replaceChildren(
      ...(things.deploying ? [use("zones")] : []),
      use("aims"),
      ...things.ruined.map((key) => use(`ruin-${key}`)),
      ...pens.map((pen) => use(`captives-${pen.key}`)),
      ...things.cattle.map((cow) => use("cow", { transform: at(cow) })),
    );
    this.#drawMist();
    const fallenFirst = [...this.marks.values()].sort((a, b) => (a.pose !== "out") - (b.pose !== "out") || a.at[1] - b.at[1]);
    this.#figures = new Map(fallenFirst.map((mark) => [mark.key, this.#figure(mark)]));
    const fuses = things.fuses.map((fuse) => use("fuse", { class: "raid-fuse", transform: at(fuse) }));
    layers.figures.replaceChildren(...fuses, ...this.#figures.values());
    layers.prize.replaceChildren(...(things.regalia ? [use("regalia")] : []));
    if (things.regalia) this.#placePrize(things.regalia);
    this.#drawLabels();
  }

  slide(key, place) {
    this.#figures.get(key)?.setAttribute("transform", at(place, this.scale));
    if (key === this.things.carrier) this.#placePrize(place);
  }

  text(words, [x, y], kind, pixels = 13) {
    const size = pixels * this.viewport.pixel * INCH;
    return node("text", { class: `raid-label ${kind}`, x: x * INCH, y: y * INCH + size / 3, "font-size": size }, words);
  }

  /** The figure under a tap, or failing that the unit whose name is there. */
  find(place, slack) {
    const near = [...this.marks.values()].filter((mark) => mark.pose !== "out" && distance(mark.at, place) <= slack);
    const mark = near.sort((a, b) => distance(a.at, place) - distance(b.at, place))[0];
    const label = this.labels.find(({ x, y, half, high }) => Math.abs(place[0] - x) < half && Math.abs(place[1] - y) < high / 2);
    return mark ?? label?.mark;
  }

  #placePrize([x, y]) {
    const lifted = this.things.carrier ? 0.9 : 0;
    this.layers.prize.firstChild?.setAttribute("transform", at([x, y - lifted], this.scale));
  }

  /** Only a player who shares a side needs to be shown which units are theirs. */
  #isOwn(unit) {
    return unit.mine && this.data.team;
  }

  #figure(mark) {
    const unit = this.data.units[mark.unit];
    const extras = [mark.weapon, this.data.leaders.includes(mark.key) && "leader", mark.wounded && "wounded"];
    const { kits, marked } = this.data;
    const [mount, armour] = (mark.pose === "up" && (kits[mark.key] ?? kits[mark.key.replace(/\d+$/, "")])) || [];
    const wanted = mark.pose !== "out" && marked.includes(mark.key) && "marked";
    const parts = [wanted, mount, `${unit.side}-${mark.pose}`, armour, ...(mark.pose === "up" ? extras : [])].filter(Boolean);
    const look = this.things.hidden?.includes(mark.unit) ? "raid-hidden" : mark.ghost ? "raid-ghost" : null;
    const attributes = { transform: at(mark.at, this.scale), fill: unit.colour, "data-figure": mark.key };
    const ring = this.#isOwn(unit) && mark.pose !== "out" && circle([0, 0], 0.68, { class: "raid-own" });
    return node("g", { ...attributes, class: look }, ring, parts.map((part) => use(part)));
  }

  #drawMist() {
    const { things, data, layers } = this;
    const eyes = [...this.marks.values()].filter((mark) => mark.pose === "up" && data.units[mark.unit].side === "defenders");
    const reach = things.alarm ? data.numbers.mist.sight : data.numbers.sentry.reach;
    const [width, height] = [data.terrain.width * INCH, data.terrain.depth * INCH];
    const clearings = eyes.map((eye) => circle(eye.at, reach * 1.1, { fill: "url(#rr-clearing)" }));
    const mask = node("mask", { id: "rr-sight" }, node("rect", { width, height, fill: "#fff" }), clearings);
    layers.mist.replaceChildren(...(things.mist ? [mask, use("mist", { mask: "url(#rr-sight)" })] : []));
    layers.mist.removeAttribute("opacity");
    layers.watch.replaceChildren(...(things.alarm ? [] : eyes.map((eye) => circle(eye.at, reach, { class: "raid-watch" }))));
  }

  #drawLabels() {
    const { width, depth } = this.data.terrain;
    const pixels = this.viewport.svg.clientWidth < 500 ? 11.5 : 14;
    const high = pixels * this.viewport.pixel * 1.15;
    const standing = [...this.marks.values()].filter((mark) => mark.pose !== "out");
    const places = [...standing.map((mark) => mark.at), ...(this.things.regalia ? [this.things.regalia] : [])];
    const taken = places.map(([x, y]) => ({ x, y, half: 0.6, high: 1.3 }));
    taken.push(...this.data.labelled.map(([x, y, half]) => ({ x, y, half, high: 1.3 })));
    this.labels = [];
    for (const [key, unit] of Object.entries(this.data.units)) {
      const members = standing.filter((mark) => mark.unit === key && !mark.posted);
      if (!members.length) continue;
      const centre = heart(members.map((mark) => mark.at));
      const notes = [this.#isOwn(unit) && "yours", this.things.hidden?.includes(key) && "hidden", members[0].ghost && unit.arrives && `turn ${unit.arrives}`].filter(Boolean);
      const name = notes.length ? `${unit.name} (${notes.join(", ")})` : unit.name;
      const half = name.length * high * 0.22;
      const offsets = [0, -0.7, 0.7, -1.4, 1.4].flatMap((across) => Array.from({ length: 25 }, (_, row) => [across * half, (row - 12) * 0.7]));
      const spots = offsets
        .sort((a, b) => distance(a, [0, -0.5]) - distance(b, [0, -0.5]))
        .map(([across, down]) => ({ x: clamp(centre[0] + across, half, width - half), y: clamp(centre[1] + down, high, depth - high), half, high }));
      const clashes = (a, b) => Math.abs(a.x - b.x) < a.half + b.half && Math.abs(a.y - b.y) < (a.high + b.high) / 2;
      const spot = spots.find((each) => !taken.some((other) => clashes(each, other))) ?? spots[0];
      taken.push(spot);
      this.labels.push({ ...spot, unit, name, mark: members.find((mark) => mark.at === centre) });
    }
    this.layers.labels.replaceChildren(...this.labels.map(({ x, y, unit, name }) => this.text(name, [x, y], unit.side, pixels)));
  }
}
