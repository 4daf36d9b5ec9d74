// The tool that chooses a thing, moves it and reshapes it.

import { INCH, between, distance, least } from "../svg.js";
import { areaOf, boxOf, broughtOn, edgesOf, fitted, shifted, tidy, towards } from "./shapes.js";

const MOST_HANDLES = 300;

// With `only`, it takes nothing but the thing of that kind.
export function selectTool(editor, hint, only = null) {
  const { stage, kinds } = editor;

  // A "corner" moves, a "bend" in the middle of a side becomes a new corner, and "stretch" changes the whole size.
  function handles() {
    const { chosen, layout, reach } = editor;
    const { form, corners } = kinds[chosen?.kind] ?? {};
    if (!chosen || form === "spot" || chosen.points.length > MOST_HANDLES) return [];
    const [left, top, right, bottom] = boxOf(chosen.points);
    const stretch = form === "area" ? [{ role: "stretch", at: [right + reach * 1.2, bottom + reach * 1.2] }] : [];
    // Handles would cover all of something small, and leave nothing to drag it by.
    if (form !== "box" && Math.max(right - left, bottom - top) < reach * 3 && editor.corner === null) return stretch;
    const sides = ["area", "line"].includes(form) && chosen.points.length < corners ? edgesOf(chosen.points, layout.isClosed(chosen)) : [];
    const bends = sides.map((side, index) => ({ role: "bend", index, at: between(...side, 0.5), long: distance(...side) > reach * 4 }));
    return [...chosen.points.map((at, index) => ({ role: "corner", index, at })), ...bends.filter(({ long }) => long), ...stretch];
  }

  function reshaping({ role, index, at }) {
    const { chosen, layout } = editor;
    if (role === "bend") chosen.points = chosen.points.toSpliced(index + 1, 0, tidy(at));
    const [points, box, set] = [chosen.points, boxOf(chosen.points), layout.hold(chosen)];
    if (role === "stretch") {
      return (by) => {
        const [right, bottom] = editor.snapped([box[2] + by[0], box[3] + by[1]]);
        set(fitted(points, [box[0], box[1], Math.max(right, box[0] + 1), Math.max(bottom, box[1] + 1)]));
      };
    }
    editor.corner = role === "bend" ? index + 1 : index;
    const free = chosen.kind === "picture" ? tidy : (point) => editor.snapped(point);
    return (by) => set(points.with(editor.corner, free([at[0] + by[0], at[1] + by[1]])));
  }

  function moving(thing) {
    const [{ points }, set] = [thing, editor.layout.hold(thing)];
    // Rivers and roads run from edge to edge, so they must be able to slide past one.
    const overhangs = thing.kind === "picture" || ["rivers", "roads", "areas"].includes(kinds[thing.kind].group);
    editor.choose(thing);
    return (by) => set(overhangs ? shifted(points, by) : broughtOn(shifted(points, by), editor.layout));
  }

  const under = (point, reach = editor.reach) => (only ? editor.layout.inGroup(only) : editor.layout.under(point, reach));

  // Dragging what fills the view moves the view, unless that thing has been chosen.
  function toDrag(point) {
    const { width, height } = stage.inView;
    const isVast = (thing) => editor.layout.isClosed(thing) && areaOf(editor.layout.outlineOf(thing)) > (width * height) / INCH ** 2 / 8;
    const [found, { chosen }] = [under(point), editor];
    if (found.includes(chosen) && (found[0] === chosen || !isVast(chosen))) return chosen;
    return found[0] && !isVast(found[0]) ? found[0] : found.find((thing) => thing === chosen);
  }

  function press(start) {
    const nearest = least(handles(), ({ at }) => distance(at, start));
    const handle = nearest && distance(nearest.at, start) < editor.reach ? nearest : null;
    const thing = handle ? editor.chosen : toDrag(start);
    if (!thing) return null;
    let change = null;
    return {
      move(point) {
        change ??= handle ? reshaping(handle) : moving(thing);
        change(towards(start, point));
        editor.view.redraw();
      },
      end() {
        if (change) editor.commit();
        else if (handle?.role === "corner") chooseCorner(handle.index);
        else tap(start);
      },
      cancel: () => editor.revert(),
    };
  }

  // Each tap in one place takes the next thing down.
  function tap(point, exact = false) {
    const found = under(point, exact ? 0.75 : editor.reach);
    editor.choose(found[(found.indexOf(editor.chosen) + 1) % found.length]);
    const more = found.length > 1 ? " Tap again for what is under it." : "";
    stage.say(editor.chosen ? `${editor.layout.called(editor.chosen)}.${more}` : hint);
  }

  function chooseCorner(index) {
    editor.choose(editor.chosen, index);
    stage.say(`Corner ${index + 1} of ${editor.chosen.points.length}.`);
  }

  // The chosen corner, or else all of the chosen thing.
  function nudge(by) {
    const { chosen, corner } = editor;
    (corner === null ? moving(chosen) : reshaping({ role: "corner", index: corner, at: chosen.points[corner] }))(by);
    editor.commit(`nudge ${chosen.key} ${corner}`);
  }

  return { hint, handles, press, tap, nudge, chooseCorner, cursor: "grab" };
}
