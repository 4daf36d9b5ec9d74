// Deployment in zones: tap a unit, then a place in its zone. The server says where each figure would stand.
import { fill, hint, showButtons } from "./console.js";
import { encloses, readPlace, writePlace } from "./places.js";
import { circle, line, node } from "./svg.js";

/** The figures where the form's preview says that they would stand. */
export function standing(table) {
  const stands = JSON.parse(table.form.querySelector("[data-stands]")?.dataset.stands || "{}");
  const placed = table.data.figures.filter(({ key }) => key in stands);
  return placed.map((figure) => ({ ...figure, at: stands[figure.key], pose: "up", ghost: true }));
}

export class LiningUp {
  #missed = false;

  constructor(table) {
    this.table = table;
    this.chosen = this.#units[0];
  }

  get #units() {
    return [...this.table.form.querySelectorAll("[data-unit]")].map((row) => row.dataset.unit);
  }

  #row = (unit) => this.table.form.querySelector(`[data-unit="${unit}"]`);
  #input = (unit) => this.#row(unit).querySelector("[type=text]");
  #zones = (unit) => JSON.parse(this.#row(unit).dataset.zones);

  interest() {
    return readPlace(this.table.data, this.#input(this.chosen).value);
  }

  ghosts() {
    return standing(this.table);
  }

  draw() {
    const { data, scene } = this.table;
    const [place, mine] = [this.interest(), [...scene.marks.values()].filter((mark) => mark.unit === this.chosen)];
    scene.layers.under.replaceChildren(
      ...this.#zones(this.chosen).map((corners) => node("path", { class: "raid-place", d: `${line(corners)}z` })),
      ...mine.map((mark) => circle(mark.at, 0.75 * scene.scale, { class: "raid-chosen" })),
      ...(place ? [circle(place, 0.5, { class: "raid-place" })] : []),
    );
    const chip = (key) => ({ key, label: data.units[key].name, unit: data.units[key], pressed: key === this.chosen, press: () => this.#choose(key) });
    showButtons("raid-units", this.#units.map(chip));
    showButtons("raid-deeds", []);
    const { name, hidden } = data.units[this.chosen];
    const warnings = this.#missed ? ["That is outside their zone, which is lit."] : [];
    hint(`${name}: tap a place in the lit zone.${hidden ? " The enemy won't be shown them." : ""}`, warnings);
  }

  tap(place, slack) {
    const mark = this.table.scene.find(place, slack / 2);
    if (mark?.ghost && mark.unit !== this.chosen) return this.#choose(mark.unit);
    this.#missed = !this.#zones(this.chosen).some((corners) => encloses(corners, place));
    if (this.#missed) return this.table.draw();
    fill([this.#input(this.chosen), writePlace(place)]);
  }

  #choose(key) {
    [this.chosen, this.#missed] = [key, false];
    this.table.draw();
  }
}
