// The Table panel: its size, its surface and the picture under it.

import { same } from "../../editor/merging.js";
import { renewToken } from "../../editor/token.js";
import { encloses } from "../places.js";
import { clamp } from "../svg.js";
import { selectTool } from "./select.js";
import { areaOf, boxOf, broughtOn, clipped, fitted, nearestOn, onTable, shifted, tidy } from "./shapes.js";

const MOST_NAMED = 6;
const inZone = (zone, point) => encloses(zone.points, point) || nearestOn(zone.points, true, point).gap <= 1;

export function tableTool(editor) {
  const { fields, stage, kinds } = editor;
  const fault = document.getElementById("table-fault");
  const refuse = (words) => Object.assign(fault, { textContent: words, hidden: !words });
  let shown = "";

  // What touched an edge that has moved goes on touching it: a river still runs off the table.
  function followEdges(thing, old, size, slide) {
    const follow = (value, was, now, by) => (value <= 0 ? Math.min(0, value + by) : value >= was ? Math.max(now, value + by) : value + by);
    const followed = ([x, y]) => tidy([follow(x, old.width, size.width, slide[0]), follow(y, old.depth, size.depth, slide[1])]);
    const { group } = kinds[thing.kind];
    if (group === "areas") return thing.points.map(followed);
    if (["rivers", "roads"].includes(group)) {
      const course = shifted(thing.points, slide);
      const [start, end] = [0, -1].map((at) => (same(followed(thing.points.at(at)), course.at(at)) ? [] : [followed(thing.points.at(at))]));
      return [...start, ...course, ...end];
    }
    if (thing.kind !== "zone") return shifted(thing.points, slide);
    // A zone keeps its depth from its own edge.
    return thing.points.map((point) => tidy(point.map((value, axis) => {
      const [was, now, values] = [[old.width, old.depth][axis], [size.width, size.depth][axis], thing.points.map((each) => each[axis])];
      const [near, far] = [Math.min(...values) <= 0, Math.max(...values) >= was];
      return near && far ? (value * now) / was : near ? value : far ? value + now - was : value + slide[axis];
    })));
  }

  // A line or an area is cut at the edge, if enough of it is left. Anything else is moved.
  function keepOn(thing, size) {
    const { form, group } = kinds[thing.kind];
    const part = clipped(thing.points, form === "area", size);
    const isEnough = form === "line" ? part.length > 1 : group === "areas" && areaOf(part) > areaOf(thing.points) / 3;
    if (isEnough) thing.points = part;
    else editor.layout.hold(thing)(broughtOn(thing.points, size));
  }

  // Each unit that has its place in a zone, with that place and the zone's extent as they are now.
  function zonesOfUnits(layout) {
    return layout.placed.filter(({ kind }) => kind === "unit").flatMap((unit) => {
      const zone = layout.inGroup("zones").find((each) => each.side === unit.side && inZone(each, unit.points[0]));
      return zone ? [{ unit, at: unit.points[0], zone, box: boxOf(zone.points) }] : [];
    });
  }

  // Returns the things that had to be moved or cut.
  function cut(old, size) {
    const { layout } = editor;
    const slide = [fields.across.value === "left" ? size.width - old.width : 0, fields.down.value === "top" ? size.depth - old.depth : 0];
    const moved = [];
    layout.things = layout.toJSON().things; // Walls and rivers first, since they carry their gates and bridges.
    const homes = zonesOfUnits(layout);
    for (const thing of layout.placed) thing.points = followEdges(thing, old, size, slide);
    for (const thing of layout.placed.filter(({ kind }) => kind !== "picture")) {
      if (thing.points.every((point) => same(tidy(point), onTable(point, size)))) continue;
      keepOn(thing, size);
      moved.push(layout.called(thing));
    }
    for (const { unit, at, zone, box } of homes) {
      if (inZone(zone, unit.points[0])) continue;
      unit.points = fitted([at], boxOf(zone.points), box);
      if (!moved.includes(layout.called(unit))) moved.push(layout.called(unit));
    }
    return moved;
  }

  function stretch(old, size) {
    const { layout } = editor;
    for (const thing of layout.placed) thing.points = fitted(thing.points, [0, 0, size.width, size.depth], [0, 0, old.width, old.depth]);
    for (const pen of layout.inGroup("pens")) layout.hold(pen)(pen.points);
    return [];
  }

  function resize() {
    const { layout } = editor;
    const [old, size] = [{ width: layout.width, depth: layout.depth }, { width: fields.tableWidth.valueAsNumber, depth: fields.tableDepth.valueAsNumber }];
    const { min, max } = fields.tableWidth;
    if (!Object.values(size).every((side) => side >= min && side <= max)) return refuse(`Each side must be from ${min} to ${max} inches.`);
    refuse("");
    const moved = fields.stretch.checked ? stretch(old, size) : cut(old, size);
    Object.assign(layout, size);
    editor.commit();
    const more = moved.length > MOST_NAMED ? ` and ${moved.length - MOST_NAMED} more` : "";
    const told = moved.length ? ` Moved or cut to stay on it: ${moved.slice(0, MOST_NAMED).join(", ")}${more}.` : "";
    stage.say(`The table is ${size.width} by ${size.depth} inches.${told}`);
  }

  async function upload() {
    const [file] = fields.picture.files;
    const { largest, address } = fields.picture.dataset;
    if (!file) return;
    if (file.size > largest * 2 ** 20) return refuse(`“${file.name}” is too large: a picture may have at most ${largest} MB.`);
    const body = new FormData();
    body.append("picture", file);
    body.append("csrfmiddlewaretoken", renewToken(editor.form));
    refuse("");
    stage.say("Sending the picture…");
    const sent = fetch(address, { method: "POST", body, headers: { Accept: "application/json" } });
    const answer = await sent.then((reply) => reply.json()).catch(() => ({ detail: "The picture didn’t arrive. Try again." }));
    fields.picture.value = "";
    stage.say(answer.id ? "Drag the picture or its corners to line it up." : "");
    if (!answer.id) return refuse(answer.detail);
    const { layout } = editor;
    const scale = Math.max(layout.width / answer.width, layout.depth / answer.height);
    layout.inGroup("backdrop").forEach((old) => layout.remove(old));
    const far = [answer.width * scale, answer.height * scale].map((side) => Math.min(side, 2 * fields.tableWidth.max));
    editor.choose(layout.add("picture", [[0, 0], tidy(far)], { picture: answer.id }));
    editor.commit();
  }

  function refresh() {
    const { width, depth, surface, shelter } = editor.layout;
    if (fields.shelter !== document.activeElement) fields.shelter.value = shelter;
    fields.surface.value = surface;
    fields["choose-picture"].hidden = !editor.layout.find("backdrop:") || Boolean(editor.chosen);
    fields.across.disabled = fields.down.disabled = fields.stretch.checked;
    if (shown !== `${width} ${depth}`) [fields.tableWidth.value, fields.tableDepth.value] = [width, depth];
    shown = `${width} ${depth}`;
  }

  fields.resize.addEventListener("click", resize);
  for (const box of [fields.tableWidth, fields.tableDepth]) box.addEventListener("keydown", ({ key }) => key === "Enter" && resize());
  fields.picture.addEventListener("change", upload);
  fields["choose-picture"].addEventListener("click", () => {
    editor.choose(editor.layout.find("backdrop:"));
    stage.element.focus({ preventScroll: true });
  });
  fields.shelter.addEventListener("change", () => {
    if (fields.shelter.value) editor.layout.shelter = clamp(fields.shelter.valueAsNumber, 0, Number(fields.shelter.max));
    fields.shelter.value = editor.layout.shelter;
    editor.commit();
  });
  fields.surface.addEventListener("input", () => {
    editor.layout.surface = fields.surface.value;
    editor.commit();
  });

  return { ...selectTool(editor, "Change the table’s size, or put a picture under it.", "backdrop"), refresh };
}
