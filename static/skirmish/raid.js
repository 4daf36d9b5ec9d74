// Brings the table to life. The page works without this: every tap here only fills in a form that is already there.
import { formButtons, hint, showButtons } from "./console.js";
import { Deploying } from "./deploying.js";
import { Ordering } from "./ordering.js";
import { Planning, waitingAt } from "./planning.js";
import { Playback } from "./playback.js";
import { Scene, readMark } from "./scene.js";
import { distance, line, node } from "./svg.js";
import { Viewport } from "./viewport.js";

const MODES = { deploy: Deploying, plan: Planning, order: Ordering };
// Only some scenarios have these, so each is fetched when its form first comes.
const OTHER_MODES = {
  form_up: async () => (await import("./forming-up.js")).FormingUp,
  place: async () => (await import("./lining-up.js")).LiningUp,
};
const FORMS = Object.keys({ ...MODES, ...OTHER_MODES }).map((verb) => `form[data-verb=${verb}]`).join();
const byId = (id) => document.getElementById(id);

class Table {
  mode = null;
  stamp = 0; // Goes up whenever the position changes.
  #json = null;
  #arrived = false;
  #formId = null;
  #reel = null;
  #drawing = false;

  constructor(svg, data) {
    this.data = data;
    this.viewport = new Viewport(svg, data.terrain, {
      tap: (place, slack) => this.#tap(place, slack),
      hover: (place, slack) => this.#hover(place, slack),
      zoom: () => (this.playback.playing ? this.scene.draw() : this.draw()),
      cursor: () => this.#drawCursor(),
      interest: () => this.mode?.interest?.(),
    });
    this.scene = new Scene(byId("raid-scene"), this.viewport);
    this.playback = new Playback(this.scene, this.viewport, () => this.#settle());
  }

  get form() {
    return document.querySelector(FORMS);
  }

  /** A turn plays by itself if it arrives while the page is open. Whoever comes back to the page reads the news first. */
  update(data, { reel, alwaysPlay, json }) {
    const { form } = this;
    this.data = data;
    if (json !== this.#json) [this.#json, this.stamp] = [json, this.stamp + 1];
    if ((form?.getAttribute("id") ?? null) !== this.#formId) {
      this.#formId = form?.getAttribute("id") ?? null;
      this.mode = null;
      if (form) this.#startMode(form.dataset.verb);
    }
    this.viewport.svg.toggleAttribute("data-mode", Boolean(form));
    const arrived = this.#reel !== null && Number(reel) > Number(this.#reel);
    const fresh = alwaysPlay === undefined ? arrived : reel !== this.#reel;
    this.#reel = reel;
    this.#arrived ||= arrived;
    if (fresh && this.#worthWatching && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.playback.play(data);
    else if (!this.playback.playing) this.#settle();
  }

  async #startMode(verb) {
    const formId = this.#formId;
    const Mode = MODES[verb] ?? (await OTHER_MODES[verb]());
    if (formId !== this.#formId) return;
    this.mode = new Mode(this);
    if (verb in OTHER_MODES) this.draw();
  }

  /** After a new turn, its news is brought into view. */
  #settle() {
    this.#drawNow();
    const result = document.querySelector(".outcome, #news");
    if (this.#arrived) result?.scrollIntoView({ block: result.id === "news" ? "nearest" : "start" });
    this.#arrived = false;
  }

  /** Many changes in one moment are drawn once. */
  draw() {
    if (this.#drawing) return;
    this.#drawing = true;
    queueMicrotask(() => {
      this.#drawing = false;
      this.#drawNow();
    });
  }

  get #worthWatching() {
    return Boolean(this.data.reel?.acts.length);
  }

  #drawNow() {
    if (this.playback.playing) return;
    const { data, scene, mode, form } = this;
    const waiting = data.turn ? data.figures.filter(({ pose, side, unit }) => pose === "waiting" && (side === data.side || !data.units[unit].arrives)) : [];
    const firsts = waiting.filter((figure) => figure === waiting.find(({ unit }) => unit === figure.unit));
    const entries = firsts.map((figure) => [figure.unit, figure.at]);
    const ghosts = mode?.ghosts?.() ?? waitingAt(data, entries);
    scene.show(data, [...data.scene.marks.map(readMark), ...ghosts], data.scene.things);
    for (const layer of ["under", "over"]) scene.layers[layer].replaceChildren();
    if (!mode || mode instanceof Planning) showButtons("raid-deeds", []);
    if (mode) mode.draw();
    else showButtons("raid-units", []), hint("");
    const watch = { key: "watch", label: data.reel?.turn ? `Watch turn ${data.reel.turn}` : "Watch the battle", quiet: Boolean(form), press: () => this.playback.play(this.data) };
    showButtons("raid-actions", [...(form ? formButtons(form) : []), ...(this.#worthWatching ? [watch] : [])]);
    byId("raid-console").hidden = !mode && !this.#worthWatching;
  }

  #tap(place, slack) {
    if (this.playback.playing) return this.playback.stop();
    this.mode?.tap(place, slack);
    this.#hover(place, slack);
  }

  #hover(place, slack) {
    const mark = place && !this.playback.playing && this.scene.find(place, slack);
    const figure = mark && !("alwaysPlay" in byId("raid-data").dataset) && this.data.figures.find(({ key }) => key === mark.key);
    const from = place && !this.playback.playing && this.mode?.interest?.();
    const words = [
      figure ? `${figure.name}: ${figure.about}` : place?.map(Math.round).join("/"),
      from && `${distance(from, place).toFixed(1)}" away`,
    ];
    this.viewport.svg.toggleAttribute("data-over", Boolean(mark));
    byId("raid-tip").textContent = words.filter(Boolean).join(" · ");
  }

  #drawCursor() {
    const { cursor, pixel } = this.viewport;
    const arm = (across, down) => line([4, 14].map((far) => [cursor[0] + across * far * pixel, cursor[1] + down * far * pixel]));
    const cross = cursor && node("path", { class: "raid-cursor", d: arm(1, 0) + arm(-1, 0) + arm(0, 1) + arm(0, -1) });
    this.scene.layers.cursor.replaceChildren(...(cross ? [cross] : []));
    byId("raid-tip").role = cursor ? "status" : null;
  }
}

let table = null;

document.addEventListener("regnal:page", () => {
  const [holder, svg] = [byId("raid-data"), byId("raid-table")];
  if (!holder) {
    table = null;
    return;
  }
  const data = { ...JSON.parse(byId("raid-scenery").dataset.scenery), ...JSON.parse(holder.dataset.json) };
  if (table?.viewport.svg !== svg) table = new Table(svg, data);
  table.update(data, holder.dataset);
});

document.addEventListener("input", ({ target }) => target.form && target.form === table?.form && table.draw());
document.addEventListener("htmx:afterSwap", ({ target }) => target.matches(".preview") && table?.draw());
document.addEventListener("toggle", () => table?.draw(), true);
