// A turn's orders: tap a unit, then a place, an enemy, the regalia, a fuse or a pen.
import { hint, showButtons } from "./console.js";
import { Forecasts } from "./forecasts.js";
import { OrderForm } from "./order-form.js";
import { builtNear, inBox } from "./places.js";
import { circle, distance, heart, line, node } from "./svg.js";

const ALL = "*";
const HOLD = { do: "hold", route: [], target: null };
const NEEDS_PLACE = ["go", "sneak", "dynamite"];
const MOST_WAYPOINTS = 8;
const SHORT = { take: "Take", free: "Free", dynamite: "Dynamite", pull: "Pull fuse", leave: "Leave", rejoin: "Rejoin" };
const ATTACKS = ["charge", "fire"];

export class Ordering {
  /** The order that the next tap on the table will complete, if a button has named one. */
  armed = null;
  adding = false;
  singly = false;

  constructor(table) {
    this.table = table;
    this.forecasts = new Forecasts(table);
    const { units } = this.#orders;
    this.chosen = units.find((unit) => this.#members(unit).some((figure) => figure.pose !== "asleep")) ?? units[0];
  }

  get #orders() {
    return new OrderForm(this.table.form, this.table.data);
  }

  get #all() {
    return this.chosen === ALL ? this.#orders.units : [this.chosen];
  }

  #figure = (key) => this.table.data.figures.find((figure) => figure.key === key);

  #members(who) {
    const own = this.table.data.figures.filter((figure) => figure.key === who || figure.unit === who);
    const together = own.filter((figure) => !figure.posted && !figure.command && !this.#orders.given(figure.key));
    const awake = together.filter((figure) => figure.pose !== "asleep");
    return [awake, together, own].find((group) => group.length) ?? [];
  }

  #order(who) {
    return this.#orders.given(who) ?? (this.table.data.units[who] ?? this.#figure(who)).command ?? HOLD;
  }

  /** The order whose button is lit. */
  get #lit() {
    const deeds = new Set(this.#all.map((who) => this.#order(who).do));
    return this.armed ?? (deeds.size === 1 ? [...deeds][0] : null);
  }

  #weapon(who) {
    const ranges = this.#members(who).map((figure) => this.table.data.numbers.weapons[figure.weapon]);
    return ranges.sort((a, b) => a.range - b.range)[Math.floor(ranges.length / 2)];
  }

  interest() {
    return this.chosen && this.chosen !== ALL ? heart(this.#members(this.chosen).map((figure) => figure.at)) : null;
  }

  draw() {
    if (!this.chosen) return;
    const { data, scene } = this.table;
    const apart = data.figures.filter((figure) => data.units[figure.unit].mine && data.units[figure.unit].nerve !== "routed");
    const ordered = [...this.#orders.units, ...apart.filter((figure) => figure.command || this.#orders.given(figure.key)).map(({ key }) => key)];
    const keys = this.#all.flatMap((who) => this.#members(who).map(({ key }) => key));
    this.forecasts.refresh();
    scene.layers.under.replaceChildren(
      ...this.#measures(),
      ...ordered.map((who) => this.forecasts.draw(who, this.#order(who), this.#members(who), this.#all.includes(who))),
      ...keys.map((key) => circle(scene.marks.get(key).at, 0.75 * scene.scale, { class: "raid-chosen" })),
    );
    this.#showButtons();
    hint(...this.#advice());
  }

  #measures() {
    const found = this.chosen !== ALL && this.forecasts.measures(this.chosen);
    if (!found) return [];
    const outline = (kind, places) => node("path", { class: kind, d: `${line(places)}z` });
    return [outline("raid-range", found.fire), outline("raid-reach", this.#lit === "sneak" ? found.sneak : found.go)];
  }

  #showButtons() {
    const { data, scene } = this.table;
    const [orders, figure] = [this.#orders, this.#figure(this.chosen)];
    const chip = (key, label, unit) => ({ key, label, unit, pressed: key === this.chosen, done: orders.given(key), press: () => this.#choose(key) });
    showButtons("raid-units", [
      ...orders.units.map((key) => chip(key, data.units[key].name, data.units[key])),
      ...(figure ? [chip(figure.key, figure.name, data.units[figure.unit])] : []),
      ...(orders.units.length > 1 ? [chip(ALL, "All")] : []),
      { key: "singly", label: "One figure", pressed: this.singly, title: "The next figure that you tap is ordered apart", press: () => this.#toggle("singly") },
    ]);
    const pointless = { rejoin: !figure, pull: !scene.things.fuses.length, free: !data.terrain.pens.length, fire: this.#all.every((who) => this.#members(who).every(({ weapon }) => !data.numbers.weapons[weapon].range)) };
    const deeds = orders.deeds.filter(({ key, barred }) => !pointless[key] && !(barred && data.side === "defenders" && key !== "take"));
    const undoable = this.#all.some((who) => orders.given(who));
    showButtons("raid-deeds", [
      ...deeds.map((deed) => {
        const unarmed = deed.key === "dynamite" && !this.#all.every((who) => this.#members(who).some(({ sticks }) => sticks));
        const barred = deed.barred ? deed.note : unarmed && "They have no dynamite (R17).";
        const press = () => (barred ? hint(barred) : this.#press(deed.key));
        return { key: deed.key, label: SHORT[deed.key] ?? deed.label, title: barred || deed.note, pressed: deed.key === this.#lit, barred, press };
      }),
      { key: "adding", label: "Waypoints", pressed: this.adding, title: "Taps add to the route instead of replacing it", press: () => this.#toggle("adding") },
      ...(undoable ? [{ key: "undo", label: "Undo", press: () => this.#give(() => null) }] : []),
    ]);
  }

  /** What the chosen unit will do, and then the warnings: its own, and those of the orders given to others. */
  #advice() {
    const name = (this.table.data.units[this.chosen] ?? this.#figure(this.chosen))?.name ?? "All units";
    if (this.singly) return ["Tap the figure to order apart. It must still keep near its unit (R16)."];
    const deed = this.#orders.deeds.find(({ key }) => key === this.#lit);
    if (NEEDS_PLACE.includes(this.armed)) return [`${name}: tap a ${this.armed === "dynamite" ? "wall, a hut or a " : ""}place. ${deed.note}.`];
    const forecasts = this.forecasts.current;
    const warnings = Object.values(forecasts ?? {})
      .filter(({ who }) => this.#all.includes(who) || this.#orders.given(who))
      .map((each) => ({ ...each, notes: each.notes.filter((note) => note.warning) }))
      .filter(({ notes }) => notes.length)
      .sort((one, other) => (other.who === this.chosen) - (one.who === this.chosen))
      .map((each) => `${each.who === this.chosen ? "" : `${each.name}: `}${each.notes.map(({ text }) => text).join(" ")}`);
    const idle = this.chosen === ALL || (this.#lit === "hold" && !this.#orders.given(this.chosen));
    if (idle) return [`${name}: tap a place or an enemy.${this.chosen === ALL ? "" : ` White is one move${this.#weapon(this.chosen).range ? ", and amber the field of fire" : ""}.`}`, warnings];
    const notes = forecasts?.[this.chosen]?.notes.filter((note) => !note.warning).map(({ text }) => text) ?? [];
    const waiting = forecasts ? [] : [this.forecasts.failed ? "The server couldn't be asked what would happen." : "Working it out…"];
    const aim = this.armed && !this.#order(this.chosen).target ? " the nearest, or tap an enemy" : "";
    return [[`${name}: ${deed.label.toLowerCase()}${aim && this.armed === "fire" ? " at" : ""}${aim}.`, ...notes, ...waiting].join(" "), warnings];
  }

  #choose(who) {
    Object.assign(this, { chosen: who, armed: null, adding: false, singly: false });
    if (this.interest()) this.table.viewport.reveal(this.interest());
    this.table.draw();
  }

  #toggle(name) {
    this[name] = !this[name];
    this.table.draw();
  }

  #give(orderFor) {
    for (const who of this.#all) this.#orders.give(who, orderFor(who));
  }

  #press(deed) {
    const given = (who) => this.#orders.given(who);
    const marching = deed !== "dynamite" && this.#all.every((who) => ["go", "sneak"].includes(this.#order(who).do) && this.#order(who).route.length);
    this.armed = ATTACKS.includes(deed) || (NEEDS_PLACE.includes(deed) && !marching) ? deed : null;
    if (NEEDS_PLACE.includes(deed)) return marching ? this.#give((who) => ({ ...this.#order(who), do: deed })) : this.table.draw();
    // A march that was only just given is kept as the way to the deed.
    this.#give((who) => ({ do: deed, route: deed === "hold" || given(who)?.do === "dynamite" ? [] : (given(who)?.route ?? []), target: (this.armed && given(who)?.target) || null }));
  }

  tap(place, slack) {
    if (!this.chosen) return;
    const { data, scene } = this.table;
    const placing = NEEDS_PLACE.includes(this.armed);
    const mark = scene.find(place, slack);
    const nearer = (spot) => spot && distance(spot, place) <= Math.min(slack, mark ? distance(mark.at, place) : slack);
    const offered = (key) => this.#orders.deeds.some((deed) => deed.key === key && !deed.barred);
    const errand = (key) => this.#finish((who) => ({ do: key, route: this.#kept(who), target: null }));
    if (!placing && nearer(scene.things.regalia) && !scene.things.carrier && offered("take")) return errand("take");
    if (!placing && scene.things.fuses.some(nearer)) return errand("pull");
    const another = mark && !this.#all.includes(mark.unit) && this.armed !== "dynamite";
    if (mark && (!placing || another) && this.#orders.units.includes(mark.unit)) {
      const alone = this.singly || mark.posted || this.#figure(mark.key).command || this.#orders.given(mark.key);
      return this.#choose(alone ? mark.key : mark.unit);
    }
    if (mark && !placing && data.units[mark.unit].side !== data.side) return this.#attack(mark);
    const pen = data.terrain.pens.find(({ key, box }) => inBox(place, box) && !scene.things.freed.includes(key));
    if (!placing && pen && offered("free")) return errand("free");
    const lit = this.#lit;
    this.#finish((who) => {
      const before = this.#orders.given(who);
      const deed = this.armed ?? (NEEDS_PLACE.includes(lit) ? lit : this.adding && before ? before.do : "go");
      const keepsAim = this.adding || ATTACKS.includes(this.armed);
      const route = [...this.#kept(who), deed === "dynamite" ? this.#blastSite(place, slack, mark) : place];
      return { do: deed, route: route.slice(0, MOST_WAYPOINTS), target: (keepsAim && before?.target) || null };
    });
  }

  /** A tap near a wall or a hut, on either side of it, means that wall or hut, unless a figure is nearer. */
  #blastSite(place, slack, mark) {
    const { data, scene } = this.table;
    const built = builtNear(data, scene.things.ruined, place);
    const foe = mark && data.units[mark.unit].side !== data.side ? distance(mark.at, place) : Infinity;
    return built && built.gap <= Math.min(foe, Math.max(slack, data.numbers.dynamite.blast)) ? built.at : place;
  }

  #kept(who) {
    return this.adding ? this.#order(who).route : [];
  }

  #finish(orderFor) {
    const orders = new Map(this.#all.map((who) => [who, orderFor(who)]));
    this.armed = null;
    this.#give((who) => orders.get(who));
  }

  /** Unless a button is lit, bows shoot while the camp sleeps and the rest charge. After that, those in range shoot. */
  #attack(foe) {
    const { scene } = this.table;
    const target = foe.posted || foe.key === scene.things.carrier ? foe.key : foe.unit;
    const lit = ATTACKS.includes(this.#lit) ? this.#lit : null;
    this.#finish((who) => {
      const weapon = this.#weapon(who);
      const inRange = this.forecasts.measures(who)?.in_range.includes(foe.key) ?? true;
      const shoots = weapon.range > 0 && !weapon.thrown && (scene.things.alarm ? inRange : !weapon.gun);
      const route = this.armed ? (this.#orders.given(who)?.route ?? []) : this.#kept(who);
      return { do: lit ?? (shoots ? "fire" : "charge"), route, target };
    });
  }
}
