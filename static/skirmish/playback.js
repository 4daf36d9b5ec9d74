// Plays a turn's reel on the table: the moves, then each volley and fight with its dice.
import { readMark } from "./scene.js";
import { at, between, circle, clamp, distance, line, node } from "./svg.js";

const MOVE_MS = 1500;
const ALL_BEATS_MS = 16000;
const BURST = "M0-7l1.8 4.3 4.6-1.4-2.4 4.1 3.6 3-4.7.4L2.6 8 0 4-2.6 8l-.3-4.6-4.7-.4 3.6-3-2.4-4.1 4.6 1.4z";
const byId = (id) => document.getElementById(id);
const eased = (part) => part * part * (3 - 2 * part);

function along(track, part) {
  const lengths = track.slice(1).map((place, index) => distance(track[index], place));
  let left = part * lengths.reduce((sum, length) => sum + length, 0);
  for (const [index, length] of lengths.entries()) {
    if (left <= length) return between(track[index], track[index + 1], length ? left / length : 0);
    left -= length;
  }
  return track.at(-1);
}

/** One shot, blow, blast or shout, `part` of the way through. */
function effect([kind, from, to, hit], part, blast) {
  if (part <= 0 || part >= 1) return [];
  const fading = 1 - part;
  if (kind === "blast") return [circle(from, blast * (0.3 + Math.sqrt(part) * 1.1), { class: "raid-fireball", opacity: Math.min(1, fading * 2) })];
  if (kind === "shout") return [circle(from, 0.6 + part * (hit ? 7 : 2), { class: "raid-ripple", opacity: fading })];
  const flown = kind === "blow" ? 1 : Math.min(1, part * 2.2);
  const end = hit || kind === "blow" ? to : [to[0] + (to[1] - from[1]) * 0.08, to[1] - (to[0] - from[0]) * 0.08];
  const where = kind === "blow" ? between(from, to, 0.6) : to;
  const landed = flown === 1 && (hit || kind === "blow");
  return [
    kind === "shot" && circle(between(from, to, 0.8 / (distance(from, to) || 1)), 0.4 + part, { class: "raid-puff", opacity: fading * 0.9 }),
    flown < 1 && node("path", { class: `raid-${kind}`, d: line([between(from, end, Math.max(0, flown - 0.25)), between(from, end, flown)]) }),
    landed && node("path", { class: "raid-burst", d: BURST, transform: at(where, (hit ? 0.8 : 0.4) + part), opacity: Math.min(1, fading * 3) }),
  ].filter(Boolean);
}

/** Those who shoot before they have come on, and so have no place on the table yet. */
function archersAtTheEdge({ start, acts }) {
  const arrows = acts[0].beats.flatMap((beat) => beat.strokes).filter(([kind]) => kind === "arrow");
  const entering = (acts[1]?.changed ?? []).map(readMark).filter((mark) => !start.marks.some(([key]) => key === mark.key));
  const placed = entering.map((mark) => ({ ...mark, at: acts[1].tracks[mark.key]?.[0] ?? mark.at }));
  return placed.filter((mark) => mark.weapon === "bow" && arrows.some(([, from]) => distance(from, mark.at) < 0.05));
}

export class Playback {
  #run = null;
  #paused = false;

  constructor(scene, viewport, onEnd) {
    Object.assign(this, { scene, viewport, onEnd });
    document.addEventListener("click", ({ target }) => {
      if (target.id === "raid-skip") this.stop();
      if (target.id === "raid-pause") this.#pause(!this.#paused);
    });
  }

  get playing() {
    return this.#run !== null;
  }

  async play(data) {
    const { reel } = data;
    const run = (this.#run = { box: this.#run?.box ?? this.viewport.box });
    const beats = reel.acts.flatMap((act) => act.beats).length;
    this.beatMs = clamp(ALL_BEATS_MS / (beats || 1), 750, 1500);
    this.#pause(false);
    this.#swap(true);
    for (const layer of ["under", "over"]) this.scene.layers[layer].replaceChildren();
    this.scene.show(data, [...reel.start.marks.map(readMark), ...archersAtTheEdge(reel)], reel.start.things);
    this.#frameTheAction(reel);
    byId("raid-board").scrollIntoView({ block: "nearest" });
    byId("raid-console").scrollIntoView({ block: "nearest" });
    // The reel of a whole battle has no turn of its own, and its acts name theirs.
    const title = (act) => (act.dawn || !reel.turn ? act.title : `Turn ${reel.turn} · ${act.title}`);
    for (const act of reel.acts) if (this.#run === run) await this.#act(run, act, title(act));
    if (this.#run === run) this.stop();
  }

  stop() {
    if (!this.#run) return;
    const { box } = this.#run;
    this.#run = null;
    this.scene.layers.effects.replaceChildren();
    byId("raid-tip").textContent = "";
    this.viewport.show(box);
    this.#swap(false);
    this.onEnd();
  }

  #swap(playing) {
    const focused = byId("raid-console").contains(document.activeElement);
    // The stylesheet hides whatever would give away how the turn ends.
    document.documentElement.toggleAttribute("data-raid-playing", playing);
    byId("raid-console").hidden = false;
    byId("raid-show").hidden = !playing;
    byId("raid-tools").hidden = playing;
    if (focused) (playing ? byId("raid-skip") : this.viewport.svg).focus({ preventScroll: true });
  }

  #pause(paused) {
    this.#paused = paused;
    byId("raid-pause").textContent = paused ? "Play" : "Pause";
  }

  #frameTheAction(reel) {
    const strokes = reel.acts.flatMap((act) => act.beats).flatMap((beat) => beat.strokes);
    const places = [...reel.acts.flatMap((act) => Object.values(act.tracks).flat()), ...strokes.flatMap((stroke) => stroke.slice(1, 3))];
    const small = this.viewport.svg.clientWidth < 500;
    if (places.length && (small || !places.every((place) => this.viewport.holds(place)))) this.viewport.show(this.viewport.around(places, 26));
  }

  /** Calls `draw` with 0 to 1 over `ms`, not counting time spent paused or in a hidden tab. */
  async #during(run, ms, draw) {
    let [spent, last] = [0, performance.now()];
    while (spent < ms) {
      const now = await new Promise(requestAnimationFrame);
      if (this.#run !== run) return;
      spent += this.#paused ? 0 : clamp(now - last, 0, 250);
      last = now;
      draw(Math.min(1, spent / ms));
    }
  }

  #caption(text, dice = []) {
    byId("raid-caption").textContent = text;
    const faces = dice.slice(0, 20).map(([sides, face]) => Object.assign(document.createElement("span"), { className: `face d${sides}`, textContent: face }));
    byId("raid-dice").replaceChildren(...faces, dice.length > 20 ? `and ${dice.length - 20} more` : "");
  }

  async #act(run, act, title) {
    const { scene } = this;
    const changed = act.changed.map(readMark);
    byId("raid-act").textContent = title;
    byId("raid-tip").textContent = title;
    await this.#march(run, act, changed);
    for (const beat of act.beats) {
      if (this.#run !== run) return;
      await this.#beat(run, beat, act.things);
      if (this.#run !== run) return;
      const struck = changed.filter((mark) => beat.strokes.some(([, , to, hit]) => hit && distance(to, mark.at) < 0.05));
      const woken = beat.rule === "R14" ? changed.filter((mark) => scene.marks.get(mark.key)?.pose === "asleep" && mark.pose === "up") : [];
      for (const mark of [...struck, ...woken]) scene.marks.set(mark.key, mark);
      if (beat.rule === "R19") scene.things = { ...scene.things, ruined: act.things.ruined, fuses: act.things.fuses };
      scene.draw();
    }
    if (this.#run !== run) return;
    for (const mark of changed) scene.marks.set(mark.key, mark);
    for (const key of act.vanished) scene.marks.delete(key);
    scene.things = act.things;
    scene.draw();
    await this.#during(run, 300, () => {});
  }

  async #march(run, act, changed) {
    const { scene } = this;
    const tracks = Object.entries(act.tracks);
    if (!tracks.length) return;
    this.#caption(`${act.title}.`);
    for (const mark of changed) {
      if (act.tracks[mark.key] && !scene.marks.has(mark.key)) scene.marks.set(mark.key, { ...mark, at: act.tracks[mark.key][0] });
    }
    scene.draw();
    scene.layers.labels.replaceChildren();
    await this.#during(run, MOVE_MS, (part) => tracks.forEach(([key, track]) => scene.slide(key, along(track, eased(part)))));
    if (this.#run !== run) return;
    for (const [key, track] of tracks) if (scene.marks.has(key)) scene.marks.set(key, { ...scene.marks.get(key), at: track.at(-1) });
    scene.things = { ...scene.things, regalia: act.things.regalia, carrier: act.things.carrier, fuses: act.things.fuses };
    scene.draw();
  }

  async #beat(run, beat, after) {
    const { scene } = this;
    const lifting = beat.rule === "R11" && !after.mist;
    const quiet = !beat.strokes.length && !beat.dice.length;
    const lag = 0.35 / (beat.strokes.length || 1);
    this.#caption(beat.text, beat.dice);
    await this.#during(run, this.beatMs * (quiet ? 0.6 : beat.strokes.length || lifting ? 1.25 : 1), (part) => {
      const drawn = beat.strokes.flatMap((stroke, index) => effect(stroke, (part - index * lag) / 0.65, scene.data.numbers.dynamite.blast));
      scene.layers.effects.replaceChildren(...drawn);
      if (lifting) scene.layers.mist.setAttribute("opacity", 1 - part);
    });
    if (lifting && this.#run === run) scene.things = { ...scene.things, mist: false };
  }
}
