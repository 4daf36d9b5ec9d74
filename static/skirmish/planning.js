// The attackers' plan: tap a unit, then the edge where it comes on.
import { fill, hint, showButtons } from "./console.js";
import { doorstep, readPlace, writePlace } from "./places.js";
import { circle, distance, huddle, least } from "./svg.js";

const ALL = "*";

/** Figures that are still off the table, drawn just inside the place where each unit will enter. */
export function waitingAt(data, entries) {
  return entries.flatMap(([unit, entry], index) => {
    const members = data.figures.filter((figure) => figure.unit === unit && figure.pose === "waiting");
    const rank = entries.slice(0, index).filter(([, other]) => distance(other, entry) < 2).length;
    const places = huddle(doorstep(data.terrain, entry, rank), members.length, 1.15);
    return members.map((figure, number) => ({ ...figure, at: places[number], pose: "up", ghost: true }));
  });
}

function edgeNear({ width, depth }, [x, y]) {
  return least([[x, 0], [width, y], [x, depth], [0, y]], (edge) => distance(edge, [x, y]));
}

export class Planning {
  constructor(table) {
    this.table = table;
    this.chosen = this.#keys()[0];
  }

  #keys() {
    return [...this.table.form.querySelectorAll("[data-entry]")].map((line) => line.dataset.entry);
  }

  #input = (unit) => this.table.form.querySelector(`[data-entry="${unit}"] [type=text]`);

  #entries() {
    const { data } = this.table;
    const typed = this.#keys().map((unit) => [unit, readPlace(data, this.#input(unit).value)]);
    return typed.filter(([, place]) => place).map(([unit, place]) => [unit, edgeNear(data.terrain, place)]);
  }

  ghosts() {
    return waitingAt(this.table.data, this.#entries());
  }

  draw() {
    const { data, scene } = this.table;
    const mine = [...scene.marks.values()].filter((mark) => mark.ghost && [ALL, mark.unit].includes(this.chosen));
    scene.layers.under.replaceChildren(
      ...this.#entries().map(([, entry]) => circle(entry, 1.2, { class: "raid-place" })),
      ...mine.map((mark) => circle(mark.at, 0.75 * scene.scale, { class: "raid-chosen" })),
    );
    const chip = (key) => ({ key, label: data.units[key]?.name ?? "All", unit: data.units[key], pressed: key === this.chosen, press: () => this.#choose(key) });
    showButtons("raid-units", [...this.#keys(), ...(this.#keys().length > 1 ? [ALL] : [])].map(chip));
    const { open, rough } = data.numbers.moving;
    hint(`${data.units[this.chosen]?.name ?? "All units"}: tap where to come on. A trail is ${open}" a turn and the rough ${rough}", but sentries watch the dotted rings.`);
  }

  tap(place, slack) {
    const { data, scene } = this.table;
    const mark = scene.find(place, slack);
    if (mark?.ghost) return this.#choose(mark.unit);
    const fromEdge = data.terrain.roads.filter(({ key, points }) => key in data.landmarks && distance(points[0], edgeNear(data.terrain, points[0])) < 0.1);
    const trail = fromEdge.find(({ points }) => points.some((point) => distance(point, place) < 3 && distance(point, points[0]) < 12));
    const entry = trail?.key ?? writePlace(edgeNear(data.terrain, place));
    fill(...this.#keys().filter((key) => [ALL, key].includes(this.chosen)).map((key) => [this.#input(key), entry]));
  }

  #choose(key) {
    this.chosen = key;
    this.table.draw();
  }
}
