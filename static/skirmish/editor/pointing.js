// Turns the stage's points and keys into inches, so that each tool works alike by mouse, touch and keyboard.
//
// A tool has any of these: press(point) and tap(point, exact), as a stage's tool has; handles(); refresh();
// finish() and abandon(), while it is `drafting`; and nudge(by) and chooseCorner(index), for the chosen thing.

import { arrowOf } from "../../editor/stage.js";
import { INCH } from "../svg.js";
import { middleOf, onTable, tidy } from "./shapes.js";

const inches = ({ x, y }) => tidy([x / INCH, y / INCH]);

export function pointing(editor) {
  const { stage, view } = editor;

  function point(at) {
    view.cursor = onTable(at, editor.layout);
    stage.reveal({ x: view.cursor[0] * INCH, y: view.cursor[1] * INCH });
    view.redraw();
  }

  function arrow(way, carrying) {
    const step = stage.scale > 3 ? 0.25 : 1;
    const by = way.map((part) => part * step);
    const { tool, chosen, layout } = editor;
    if (carrying && chosen?.points.length) {
      (tool.nudge ? tool : editor.tools.select).nudge(by);
      point(editor.corner === null ? middleOf(chosen.points) : chosen.points[editor.corner]);
    } else {
      point(view.cursor.map((part, axis) => part + by[axis]));
    }
    const here = layout.under(view.cursor, 0.75).map((thing) => layout.called(thing));
    stage.say(`${view.cursor[0]} across, ${view.cursor[1]} down: ${here.slice(0, 3).join(", ") || "open ground"}.`);
  }

  function nextCorner(step) {
    const { chosen, corner, tool } = editor;
    if (!chosen || !tool.chooseCorner || chosen.points.length < 2) return;
    tool.chooseCorner(((corner ?? (step > 0 ? -1 : 0)) + step + chosen.points.length) % chosen.points.length);
    point(chosen.points[editor.corner]);
  }

  function key(event) {
    const { x, y, width, height } = stage.inView;
    const { tool } = editor;
    const actions = {
      Enter: () => tool.tap(view.cursor, true),
      " ": () => tool.tap(view.cursor, true),
      Escape: () => (tool.drafting ? tool.abandon() : editor.choose(null)),
      Delete: () => editor.inspector.remove(),
      Backspace: () => editor.inspector.remove(),
      ".": () => nextCorner(1),
      ",": () => nextCorner(-1),
    };
    if (!arrowOf(event) && !actions[event.key]) return false;
    if (arrowOf(event) || ["Enter", " "].includes(event.key)) point(view.cursor ?? inches({ x: x + width / 2, y: y + height / 2 }).map(Math.round));
    if (arrowOf(event)) arrow(arrowOf(event), event.shiftKey);
    else actions[event.key]();
    return true;
  }

  function press(at) {
    view.cursor = null;
    const drag = editor.tool.press(inches(at));
    return drag && { ...drag, move: (to) => drag.move(inches(to)) };
  }

  return { key, press, point, tap: (at) => editor.tool.tap(inches(at)) };
}
