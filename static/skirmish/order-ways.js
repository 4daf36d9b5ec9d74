// Draws each order as the way that the server says it would take, with a stop where each turn would end.
import { writePlace } from "./measure.js";
import { circle, distance, heart, least, line, node } from "./svg.js";

export class OrderWays {
  #known = new Map();

  constructor(table) {
    this.table = table;
  }

  /** Undefined until the server has answered, and then the table is drawn again. */
  find(who, order) {
    const { data } = this.table;
    const query = new URLSearchParams([["who", who], ["do", order.do], ["at", order.target ?? ""], ...order.route.map((place) => ["to", writePlace(place)])]);
    const url = `${data.wayUrl}?${query}`;
    if (!this.#known.has(url)) {
      this.#known.set(url, undefined);
      fetch(url)
        .then((reply) => (reply.ok ? reply.json() : undefined))
        .then((way) => this.#known.set(url, way) && way && this.table.draw())
        .catch(() => this.#known.delete(url));
    }
    return this.#known.get(url);
  }

  draw(who, order, members, chosen) {
    const { data, scene, viewport } = this.table;
    const moves = order.route.length || !["hold", "fire", "rejoin"].includes(order.do);
    const way = moves ? this.find(who, order) : null;
    const points = way?.points ?? [heart(members.map((figure) => figure.at)), ...order.route];
    const [end, dot] = [points.at(-1), viewport.pixel * 4];
    const stroke = (places, kind) => ["", "inner"].map((layer) => node("path", { class: `raid-way ${layer} ${kind}`, d: line(places) }));
    const foes = data.figures.filter((figure) => [figure.key, figure.unit].includes(order.target) && (figure.key === order.target || !figure.posted));
    const foe = least(foes, (figure) => distance(figure.at, end));
    if (chosen && way?.turns > 0) {
      scene.layers.over.append(scene.text(`${way.turns} turn${way.turns > 1 ? "s" : ""}`, [end[0], end[1] - dot * 4], "note", 12));
    }
    return node(
      "g",
      { color: data.units[members[0].unit].colour, opacity: chosen ? 1 : 0.7, "data-way": who },
      points.length > 1 && [...stroke(points, order.do === "sneak" ? "sneak" : ""), circle(end, dot * 1.3, { class: "raid-stop" })],
      (way?.halts ?? []).map((halt) => circle(halt, dot * 0.8, { class: "raid-stop" })),
      foe && order.do !== "charge" && stroke([end, foe.at], "fire"),
      foe && circle(foe.at, Math.max(1, dot * 2.2), { class: "raid-target" }),
      order.do === "dynamite" && circle(end, data.numbers.dynamite.blast, { class: "raid-target" }),
    );
  }
}
