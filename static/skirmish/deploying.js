// The defenders' deployment: tap a unit, then where it sleeps or a post that it should man.
import { fill, hint, showButtons } from "./console.js";
import { circle, distance, huddle, least } from "./svg.js";

const CAMP = 3.6;
const POST = 1.8;

export class Deploying {
  constructor(table) {
    this.table = table;
    this.chosen = this.#keys()[0];
  }

  #keys() {
    return [...this.table.form.querySelectorAll("[data-quarters]")].map((line) => line.dataset.quarters);
  }

  #bed = (unit) => this.table.form.querySelector(`[data-quarters="${unit}"] select`);
  #post = (trail) => this.table.form.querySelector(`[data-sentry="${trail.key}"] select`);

  ghosts() {
    const { terrain, figures } = this.table.data;
    return this.#keys().flatMap((unit) => {
      const members = figures.filter((figure) => figure.unit === unit);
      const watched = terrain.posts.filter((trail) => this.#post(trail).value === unit).slice(0, members.length);
      const sentries = watched.map((trail) => ({ ...members.pop(), at: trail.at, pose: "up", posted: true }));
      const beds = huddle(terrain.quarters.find((quarter) => quarter.key === this.#bed(unit).value).at, members.length, 1.8);
      return [...sentries, ...members.map((figure, index) => ({ ...figure, at: beds[index], pose: "asleep" }))];
    });
  }

  draw() {
    const { data, scene } = this.table;
    const unit = data.units[this.chosen];
    const open = data.terrain.quarters.filter((quarter) => quarter.compound === unit.compound);
    const mine = [...scene.marks.values()].filter((mark) => mark.unit === this.chosen);
    scene.layers.under.replaceChildren(
      ...open.map((quarter) => circle(quarter.at, CAMP, { class: "raid-place" })),
      ...data.terrain.posts.map((trail) => circle(trail.at, POST, { class: "raid-place" })),
      ...mine.map((mark) => circle(mark.at, 0.75 * scene.scale, { class: "raid-chosen" })),
    );
    const chip = (key) => ({ key, label: data.units[key].name, unit: data.units[key], pressed: key === this.chosen, press: () => this.#choose(key) });
    showButtons("raid-units", this.#keys().map(chip));
    const other = data.units[this.previous];
    const swap = { key: "swap", label: `Swap camps with ${other?.name}`, press: () => this.#swapWith(this.previous) };
    showButtons("raid-deeds", other?.compound === unit.compound ? [swap] : []);
    hint(`${unit.name}: tap an empty ring to sleep there, or a trail's post to set or withdraw a sentry. Or deploy as it stands.`);
  }

  tap(place, slack) {
    const { terrain, units } = this.table.data;
    const trail = least(terrain.posts, (each) => distance(each.at, place));
    if (trail && distance(trail.at, place) <= Math.max(POST, slack)) {
      const post = this.#post(trail);
      return fill([post, post.value === this.chosen ? "nobody" : this.chosen]);
    }
    const quarter = least(terrain.quarters, (each) => distance(each.at, place));
    if (distance(quarter.at, place) > CAMP + slack) return;
    const sleeper = this.#keys().find((key) => this.#bed(key).value === quarter.key);
    const allowed = quarter.compound === units[this.chosen].compound;
    if (sleeper) return this.#choose(sleeper);
    if (!allowed) return hint(`${units[this.chosen].name} must sleep ${quarter.compound ? "at a cluster of huts" : "in the compound"} (R4).`);
    fill([this.#bed(this.chosen), quarter.key]);
  }

  #swapWith(unit) {
    const [ours, theirs] = [this.#bed(this.chosen), this.#bed(unit)];
    fill([ours, theirs.value], [theirs, ours.value]);
  }

  #choose(key) {
    if (key !== this.chosen) [this.previous, this.chosen] = [this.chosen, key];
    this.table.draw();
  }
}
