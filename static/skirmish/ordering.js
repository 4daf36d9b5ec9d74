// A turn's orders: tap a unit, then a place, an enemy, the regalia, a fuse or a pen.
import { hint, showButtons } from "./console.js";
import { fieldOfFire, inBox, reach, writePlace } from "./measure.js";
import { OrderForm } from "./order-form.js";
import { OrderWays } from "./order-ways.js";
import { circle, distance, heart, line, node } from "./svg.js";

const ALL = "*";
const HOLD = { do: "hold", route: [], target: null };
const NEEDS_PLACE = ["go", "sneak", "dynamite"];
const MOST_WAYPOINTS = 8;
const SHORT = { take: "Take", free: "Free", dynamite: "Dynamite", pull: "Pull fuse", leave: "Leave", rejoin: "Rejoin" };
const SHAKEN = { halted: " They are halted, and won't move.", "falling-back": " They are falling back, whatever you order." };

export class Ordering {
  /** The order that the next tap on the table will complete, if a button has named one. */
  armed = null;
  pace = "go";
  adding = false;
  singly = false;

  constructor(table) {
    this.table = table;
    this.ways = new OrderWays(table);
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

  #range(who) {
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
    scene.layers.under.replaceChildren(
      ...this.#measures(),
      ...ordered.map((who) => this.ways.draw(who, this.#order(who), this.#members(who), this.#all.includes(who))),
      ...keys.map((key) => circle(scene.marks.get(key).at, 0.75 * scene.scale, { class: "raid-chosen" })),
    );
    this.#showButtons();
    hint(this.#advice());
  }

  #measures() {
    const { data, scene } = this.table;
    const centre = this.interest();
    if (!centre) return [];
    const { moving, mist } = data.numbers;
    const sneaking = (this.armed ?? this.#order(this.chosen).do) === "sneak";
    const range = Math.min(this.#range(this.chosen).range, scene.things.mist ? mist.sight : Infinity);
    const outline = (kind, places) => node("path", { class: kind, d: `${line(places)}z` });
    return [
      outline("raid-range", fieldOfFire(data, scene.things.ruined, centre, range)),
      outline("raid-reach", reach(data, scene.things.ruined, centre, sneaking ? moving.sneak : moving.open)),
    ];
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
    const doing = this.armed ?? (this.chosen === ALL ? null : this.#order(this.chosen).do);
    const pointless = { rejoin: !figure, pull: !scene.things.fuses.length, free: !data.terrain.pens.length };
    const deeds = orders.deeds.filter(({ key, barred }) => !pointless[key] && !(barred && data.side === "defenders" && key !== "take"));
    const undoable = this.#all.some((who) => orders.given(who));
    showButtons("raid-deeds", [
      ...deeds.map((deed) => {
        const unarmed = deed.key === "dynamite" && !this.#all.every((who) => this.#members(who).some(({ sticks }) => sticks));
        const barred = deed.barred ? deed.note : unarmed && "They have no dynamite (R17).";
        const press = () => (barred ? hint(barred) : this.#press(deed.key));
        return { key: deed.key, label: SHORT[deed.key] ?? deed.label, title: barred || deed.note, pressed: deed.key === doing, barred, press };
      }),
      { key: "adding", label: "Waypoints", pressed: this.adding, title: "Taps add to the route instead of replacing it", press: () => this.#toggle("adding") },
      ...(undoable ? [{ key: "undo", label: "Undo", press: () => this.#give(() => null) }] : []),
    ]);
  }

  #advice() {
    const { data } = this.table;
    const named = (key) => (data.units[key] ?? this.#figure(key))?.name;
    const [name, deeds] = [named(this.chosen) ?? "All units", Object.fromEntries(this.#orders.deeds.map((deed) => [deed.key, deed]))];
    if (this.singly) return "Tap the figure to order apart. It must still keep near its unit (R16).";
    if (NEEDS_PLACE.includes(this.armed)) return `${name}: tap a place. ${deeds[this.armed].note}.`;
    const order = this.#orders.given(this.#all[0]);
    const shaken = SHAKEN[data.units[this.#figure(this.chosen)?.unit ?? this.chosen]?.nerve] ?? "";
    if (!order) return `${name}: tap a place or an enemy. White is one move, and amber the field of fire.${shaken}`;
    const place = order.route.length ? ` ${order.do === "dynamite" ? "at" : "to"} ${writePlace(order.route.at(-1))}` : "";
    const target = order.target ? ` at ${named(order.target)}` : this.armed ? " at the nearest, or tap an enemy" : "";
    return `${name}: ${deeds[order.do].label.toLowerCase()}${place}${target}. ${deeds[order.do].note}.${shaken}`;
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
    if (deed === "go" || deed === "sneak") this.pace = deed;
    const given = (who) => this.#orders.given(who);
    const marching = deed !== "dynamite" && this.#all.every((who) => ["go", "sneak"].includes(this.#order(who).do) && this.#order(who).route.length);
    this.armed = ["charge", "fire"].includes(deed) || (NEEDS_PLACE.includes(deed) && !marching) ? deed : null;
    if (NEEDS_PLACE.includes(deed)) return marching ? this.#give((who) => ({ ...this.#order(who), do: deed })) : this.table.draw();
    // A march that was only just given is kept as the way to the deed.
    this.#give((who) => ({ do: deed, route: deed === "hold" ? [] : (given(who)?.route ?? []), target: (this.armed && given(who)?.target) || null }));
  }

  tap(place, slack) {
    if (!this.chosen) return;
    const { data, scene } = this.table;
    const placing = NEEDS_PLACE.includes(this.armed);
    const mark = scene.find(place, placing ? 0.6 : slack);
    const nearer = (spot) => spot && distance(spot, place) <= Math.min(slack, mark ? distance(mark.at, place) : slack);
    const offered = (key) => this.#orders.deeds.some((deed) => deed.key === key && !deed.barred);
    const errand = (key) => this.#finish((who) => ({ do: key, route: this.#kept(who), target: null }));
    if (!placing && nearer(scene.things.regalia) && !scene.things.carrier && offered("take")) return errand("take");
    if (!placing && scene.things.fuses.some(nearer)) return errand("pull");
    if (mark && !placing && this.#orders.units.includes(mark.unit)) {
      const alone = this.singly || mark.posted || this.#figure(mark.key).command || this.#orders.given(mark.key);
      return this.#choose(alone ? mark.key : mark.unit);
    }
    if (mark && !placing && data.units[mark.unit].side !== data.side) return this.#attack(mark);
    const pen = data.terrain.pens.find(({ key, box }) => inBox(place, box) && !scene.things.freed.includes(key));
    if (!placing && pen && offered("free")) return errand("free");
    this.#finish((who) => {
      const before = this.#orders.given(who);
      const deed = this.armed ?? (this.adding && before ? before.do : this.pace);
      const keepsAim = this.adding || ["charge", "fire"].includes(this.armed);
      return { do: deed, route: [...this.#kept(who), place].slice(0, MOST_WAYPOINTS), target: (keepsAim && before?.target) || null };
    });
  }

  #kept(who) {
    return this.adding ? this.#order(who).route : [];
  }

  #finish(orderFor) {
    const orders = new Map(this.#all.map((who) => [who, orderFor(who)]));
    this.armed = null;
    this.#give((who) => orders.get(who));
  }

  /** Unless a button has said which, those who can shoot it without rousing the camp do, and the rest charge. */
  #attack(foe) {
    const { data, scene } = this.table;
    const target = foe.posted || foe.key === scene.things.carrier ? foe.key : foe.unit;
    this.#finish((who) => {
      const weapon = this.#range(who);
      const sight = !scene.things.mist ? Infinity : foe.posted ? data.numbers.mist.sentry_sight : data.numbers.mist.sight;
      const inRange = this.#members(who).some((figure) => distance(figure.at, foe.at) <= Math.min(weapon.range, sight));
      const shoots = inRange && !weapon.thrown && (scene.things.alarm || !weapon.gun);
      const route = this.armed ? (this.#orders.given(who)?.route ?? []) : this.#kept(who);
      return { do: this.armed ?? (shoots ? "fire" : "charge"), route, target };
    });
  }
}
