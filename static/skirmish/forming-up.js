// A battle plan: tap a unit, then where it starts, the places that it goes by, its order and its stance.
import { fill, hint, showButtons } from "./console.js";
import { standing } from "./lining-up.js";
import { encloses, readPlace, writePlace } from "./places.js";
import { circle, line, node } from "./svg.js";

const ALL = "*";

export class FormingUp {
  routing = false; // While this is on, every tap adds to the route, even inside the zone.

  constructor(table) {
    this.table = table;
    this.chosen = this.#units[0];
  }

  get #units() {
    return [...this.table.form.querySelectorAll("[data-unit]")].map((row) => row.dataset.unit);
  }

  get #all() {
    return this.chosen === ALL ? this.#units : [this.chosen];
  }

  #row = (unit) => this.table.form.querySelector(`[data-unit="${unit}"]`);
  #input = (unit, name) => this.#row(unit).querySelector(`[name$=".${name}"]`);
  #zone = (unit) => JSON.parse(this.#row(unit).dataset.zones);
  #inZone = (unit, place) => this.#zone(unit).some((corners) => encloses(corners, place));
  #start = (unit) => readPlace(this.table.data, this.#input(unit, "from").value);

  #route(unit) {
    const words = this.#input(unit, "to").value.split(/[\s,;>→]+/).filter(Boolean);
    return words.map((word) => readPlace(this.table.data, word)).filter(Boolean);
  }

  ghosts() {
    return standing(this.table);
  }

  draw() {
    const { data, scene } = this.table;
    const zones = new Set(this.#all.flatMap(this.#zone).map((corners) => `${line(corners)}z`));
    const chosen = [...scene.marks.values()].filter((mark) => this.#all.includes(mark.unit));
    scene.layers.under.replaceChildren(
      ...[...zones].map((d) => node("path", { class: "raid-place", d })),
      ...this.#units.map((unit) => this.#way(unit)),
      ...chosen.map((mark) => circle(mark.at, 0.75 * scene.scale, { class: "raid-chosen" })),
    );
    const chip = (key) => ({ key, label: data.units[key]?.name ?? "All", unit: data.units[key], pressed: key === this.chosen, press: () => this.#choose(key) });
    showButtons("raid-units", [...this.#units, ...(this.#units.length > 1 ? [ALL] : [])].map(chip));
    const [orders, stances] = [this.#choices("do"), this.#choices("stance")];
    const routed = this.#all.some((unit) => this.#input(unit, "to").value);
    showButtons("raid-deeds", [
      ...orders,
      ...stances,
      { key: "routing", label: "Waypoints", pressed: this.routing, title: "Taps add to the route", press: () => this.#toggleRouting() },
      ...(routed ? [{ key: "clear", label: "Clear route", press: () => this.#set("to", () => "") }] : []),
    ]);
    hint(this.#advice([...orders, ...stances].filter(({ pressed }) => pressed)), this.#warnings());
  }

  #way(unit) {
    const [start, route] = [this.#start(unit), this.#route(unit)];
    if (!start || !route.length) return node("g");
    const d = line([start, ...route]);
    const stops = route.map((place) => circle(place, 0.45, { class: "raid-stop" }));
    return node("g", { color: this.table.data.units[unit].colour }, node("path", { class: "raid-way", d }), node("path", { class: "raid-way inner", d }), stops);
  }

  /** A button for each option of one of the form's lists. */
  #choices(name) {
    const options = [...this.#input(this.#all[0], name).options].filter(({ value }) => value);
    return options.map(({ value, text, title }) => ({
      key: value,
      label: text,
      title,
      pressed: this.#all.every((unit) => this.#input(unit, name).value === value),
      press: () => this.#set(name, () => value),
    }));
  }

  #advice(lit) {
    const name = this.table.data.units[this.chosen]?.name ?? "All units";
    const moves = this.chosen === ALL ? "tap a place to go by" : "tap in the lit zone to start there, or beyond it to go there";
    return [`${name}: ${this.routing ? "each tap adds a place to go by" : moves}.`, ...lit.map(({ label, title }) => `${label}: ${title[0].toLowerCase()}${title.slice(1)}.`)].join(" ");
  }

  #warnings() {
    const outside = this.#units.filter((unit) => this.#start(unit) && !this.#inZone(unit, this.#start(unit)));
    return outside.map((unit) => `${this.table.data.units[unit].name} must start in the lit zone.`);
  }

  tap(place, slack) {
    const mark = !this.routing && this.table.scene.find(place, slack);
    if (mark?.ghost && mark.unit !== this.chosen) return this.#choose(mark.unit);
    if (!this.routing && this.chosen !== ALL && this.#inZone(this.chosen, place)) return this.#set("from", () => writePlace(place));
    const most = Number(this.#row(this.#all[0]).dataset.waypoints);
    this.#set("to", (unit) => [...(this.routing ? this.#route(unit).slice(0, most - 1) : []), place].map(writePlace).join(", "));
  }

  #set(name, valueFor) {
    fill(...this.#all.map((unit) => [this.#input(unit, name), valueFor(unit)]));
  }

  #toggleRouting() {
    this.routing = !this.routing;
    this.table.draw();
  }

  #choose(key) {
    Object.assign(this, { chosen: key, routing: false });
    this.table.draw();
  }
}
