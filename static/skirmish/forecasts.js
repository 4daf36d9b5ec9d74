// Asks the server to rehearse the orders in the form, and draws what it says would happen. Nothing is worked out here.
import { circle, heart, line, node } from "./svg.js";

const TYPING_MS = 120;

export class Forecasts {
  #asked = null;
  #answer = null;
  #timer = null;
  #measures = new Map();

  constructor(table) {
    this.table = table;
  }

  /** The forecast for each unit or figure. It is null while the form or the table has changed since the last answer. */
  get current() {
    return this.#answer?.question === this.#question ? this.#answer.forecasts : null;
  }

  get failed() {
    return this.#answer?.question === this.#question && !this.#answer.forecasts;
  }

  get #question() {
    const { form, stamp } = this.table;
    return form && `${stamp} ${new URLSearchParams([...new FormData(form)].filter(([name]) => name.startsWith("orders.")))}`;
  }

  refresh() {
    const question = this.#question;
    const holder = this.table.form.querySelector("[data-forecast]");
    if (this.current && (holder.answer !== this.#answer || !holder.firstElementChild)) {
      holder.innerHTML = this.#answer.html;
      holder.answer = this.#answer;
    }
    holder.toggleAttribute("data-stale", !this.current);
    if (question === this.#asked) return;
    const first = this.#asked === null;
    this.#asked = question;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(question), first ? 0 : TYPING_MS);
  }

  async #ask(question) {
    const { form } = this.table;
    if (question !== this.#question) return void (this.#asked = null);
    const body = new URLSearchParams([...new FormData(form), ["_preview", "1"]]);
    const reply = await fetch(form.getAttribute("action"), { method: "POST", body }).catch(() => null);
    const html = reply?.status === 200 ? await reply.text().catch(() => "") : "";
    if (question !== this.#asked) return;
    const drawn = new DOMParser().parseFromString(html, "text/html").querySelector("[data-forecasts]")?.dataset.forecasts;
    this.#answer = { question, html, forecasts: drawn ? JSON.parse(drawn) : null };
    this.table.draw();
  }

  /** A unit's reach and field of fire. Undefined until the server has answered, and then the table is drawn again. */
  measures(who) {
    const key = `${this.table.stamp} ${who}`;
    if (!this.#measures.has(key)) {
      this.#measures.set(key, undefined);
      fetch(`${this.table.data.wayUrl}?${new URLSearchParams({ who })}`)
        .then((reply) => (reply.ok ? reply.json() : undefined))
        .then((found) => this.#measures.set(key, found) && found && this.table.draw())
        .catch(() => this.#measures.delete(key));
    }
    return this.#measures.get(key);
  }

  /** Until the server has answered, there are only the places that were tapped. */
  draw(who, order, members, chosen) {
    const { data, scene, viewport } = this.table;
    const forecast = this.current?.[who];
    const dot = viewport.pixel * 4;
    const group = (...parts) => node("g", { color: data.units[members[0].unit].colour, opacity: chosen ? 1 : 0.7, "data-way": who }, ...parts);
    const tapped = order.route.map((place) => circle(place, dot * 1.3, { class: "raid-place" }));
    if (!forecast) return group(tapped);
    const { points, halts, turns, places, targets, blasts } = forecast;
    const end = points.at(-1) ?? heart(members.map((figure) => figure.at));
    const stroke = (way, kind) => ["", "inner"].map((layer) => node("path", { class: `raid-way ${layer} ${kind}`, d: line(way) }));
    if (chosen && turns) scene.layers.over.append(scene.text(`${turns} turn${turns > 1 ? "s" : ""}`, [end[0], end[1] - dot * 4], "note", 12));
    return group(
      !points.length && tapped,
      chosen && Object.values(places).map((place) => circle(place, 0.45, { class: "raid-place" })),
      points.length > 1 && [...stroke(points, order.do === "sneak" ? "sneak" : ""), circle(end, dot * 1.3, { class: "raid-stop" })],
      halts.map((halt) => circle(halt, dot * 0.8, { class: "raid-stop" })),
      order.do === "fire" && targets.flatMap((target) => stroke([end, target], "fire")),
      targets.map((target) => circle(target, Math.max(1, dot * 2.2), { class: "raid-target" })),
      blasts.map((blast) => circle(blast, data.numbers.dynamite.blast, { class: "raid-target" })),
    );
  }
}
