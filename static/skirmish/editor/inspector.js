// The panel for the chosen thing: its name and settings, and buttons that turn, copy and delete it.

import { between, clamp } from "../svg.js";
import { boxOf, broughtOn, middleOf, onTable, shifted, smoothed, tidy, turned } from "./shapes.js";

const FEWEST_CORNERS = { area: 3, line: 2, span: 2, spot: 1, box: 2 };
const MOST_GUARDS = 6;
const MOST_SMOOTHED = 24; // Smoothing doubles the corners.

export function inspector(editor) {
  const { fields, kinds, stage } = editor;
  const panel = document.getElementById("thing");
  const boxes = [...panel.querySelectorAll("[data-setting]")];

  function turn(degrees, scale) {
    const { chosen, layout } = editor;
    const points = turned(chosen.points, degrees, middleOf(chosen.points), scale);
    const [left, top, right, bottom] = boxOf(points);
    const size = Math.max(right - left, bottom - top);
    if ((scale < 1 && size < 0.5) || (scale > 1 && size > 2 * Math.max(layout.width, layout.depth))) return;
    layout.hold(chosen)(points);
  }

  function copy() {
    const { chosen, layout } = editor;
    const { group, most } = kinds[chosen.kind];
    if (layout.inGroup(group).length >= most) return stage.say(`There is room for only ${most} of these.`);
    const settings = { ...chosen, ...(chosen.units && { units: [] }) };
    editor.choose(layout.add(chosen.kind, broughtOn(shifted(chosen.points, [2, 2]), layout), settings));
    stage.say("Copied. The copy is chosen.");
  }

  function addCorner() {
    const { chosen, corner, layout } = editor;
    const at = Math.min(corner ?? 0, chosen.points.length - (layout.isClosed(chosen) ? 1 : 2));
    chosen.points.splice(at + 1, 0, tidy(between(chosen.points[at], chosen.points[(at + 1) % chosen.points.length], 0.5)));
    editor.choose(chosen, at + 1);
  }

  function addGuard() {
    const { chosen, layout } = editor;
    const [[, top], [right]] = chosen.points;
    chosen.points.push(onTable([right + 1.3, top + (chosen.points.length - 2) * 1.2], layout));
    editor.choose(chosen, chosen.points.length - 1);
    stage.say("A guard’s post is beside the pen. Drag it to its place.");
  }

  function canLoseCorner() {
    const { chosen, corner } = editor;
    const { form } = kinds[chosen.kind];
    return corner !== null && (form === "box" ? corner > 1 : chosen.points.length > FEWEST_CORNERS[form]);
  }

  function removeCorner() {
    const { chosen, corner, layout } = editor;
    layout.hold(chosen)(chosen.points.toSpliced(corner, 1));
    editor.choose(chosen);
  }

  function removeThing() {
    const { chosen, layout } = editor;
    const riders = layout.remove(chosen).map((rider) => layout.called(rider));
    const also = riders.length ? `, with ${riders.join(", ")}` : chosen.kind === "hold" ? ", with its objective" : "";
    stage.say(`Deleted ${layout.called(chosen)}${also}. Undo brings it back.`);
    editor.choose(null);
  }

  function smooth() {
    const { chosen, layout } = editor;
    layout.hold(chosen)(smoothed(chosen.points, layout.isClosed(chosen)));
    editor.choose(chosen);
  }

  function raise() {
    const { chosen, layout } = editor;
    layout.things = [...layout.things.filter((thing) => thing !== chosen), chosen];
  }

  const deeds = {
    left: () => turn(-15, 1),
    right: () => turn(15, 1),
    larger: () => turn(0, 1.15),
    smaller: () => turn(0, 1 / 1.15),
    copy, smooth, raise, addCorner, addGuard, removeCorner, removeThing,
  };

  function offered() {
    const { chosen } = editor;
    const { form, group, corners, most } = kinds[chosen.kind];
    const [turns, bends] = [["area", "line", "span"].includes(form), ["area", "line"].includes(form)];
    return {
      left: turns, right: turns, larger: form !== "spot", smaller: form !== "spot",
      copy: most > 1 && group !== "units",
      smooth: ["areas", "rivers", "roads"].includes(group) && chosen.points.length > 2 && chosen.points.length <= MOST_SMOOTHED,
      raise: group === "areas",
      addCorner: bends && editor.corner !== null && chosen.points.length < corners,
      addGuard: chosen.kind === "pen" && chosen.points.length < 2 + MOST_GUARDS,
      removeCorner: canLoseCorner(),
      removeThing: true,
    };
  }

  function read(box) {
    if (box.type === "checkbox") return box.checked;
    if (box.type !== "number") return box.value || null;
    const number = clamp(box.valueAsNumber, Number(box.min), Number(box.max));
    return box.step === "1" ? Math.round(number) : number;
  }

  function set({ target }) {
    const { chosen, layout } = editor;
    if (!chosen) return;
    if (target === fields.thingName) {
      const name = target.value.replace(/\p{Cc}/gu, " ").trim();
      if (name || !kinds[chosen.kind].first_name) layout.rename(chosen, name);
    } else if (target === fields.thingKind) {
      chosen.kind = target.value;
    } else if (!Number.isNaN(read(target))) {
      chosen[target.dataset.setting] = read(target);
      if (chosen.kind === "hold") layout.rename(chosen, chosen.name);
    }
    editor.choose(chosen, editor.corner);
    editor.commit(target.type === "text" || target.type === "number" ? `${target.id} ${chosen.points}` : null);
  }

  function fill(box, value) {
    if (box.type === "checkbox") box.checked = value;
    else if (box !== document.activeElement || box.tagName === "SELECT") box.value = value ?? "";
  }

  function refresh() {
    const { chosen, layout } = editor;
    panel.hidden = !chosen;
    if (!chosen) return;
    const { group, named, label } = kinds[chosen.kind];
    const kin = Object.entries(kinds).filter(([, kind]) => kind.group === group);
    panel.querySelector("legend").textContent = named ? label : layout.called(chosen);
    if (fields.thingKind.dataset.group !== group) fields.thingKind.replaceChildren(...kin.map(([key, kind]) => new Option(kind.label, key)));
    fields.thingKind.dataset.group = group;
    fields.thingKind.closest(".field").hidden = kin.length < 2;
    fields.thingName.closest(".field").hidden = !named;
    fill(fields.thingKind, chosen.kind);
    fill(fields.thingName, chosen.name);
    for (const box of boxes) {
      const holder = box.closest("[data-groups]");
      holder.hidden = !holder.dataset.groups.split(" ").includes(group) || (box.dataset.setting === "strength" && !chosen.held_by);
      if (!holder.hidden) fill(box, chosen[box.dataset.setting]);
    }
    const can = offered();
    for (const button of panel.querySelectorAll("[data-deed]")) button.hidden = !can[button.dataset.deed];
  }

  function perform(deed) {
    deed();
    editor.commit();
  }

  panel.addEventListener("input", set);
  panel.addEventListener("focusout", () => setTimeout(refresh));
  panel.addEventListener("click", ({ target }) => {
    if (!target.dataset.deed) return;
    perform(deeds[target.dataset.deed]);
    if (target.hidden || panel.hidden) stage.element.focus({ preventScroll: true });
  });

  return { refresh, remove: () => editor.chosen && perform(canLoseCorner() ? removeCorner : removeThing) };
}
