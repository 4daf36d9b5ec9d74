// Turns the stage's points and keys into hexes, so that each tool works alike by mouse, touch and keyboard.
//
// A hex tool has any of these:
//   press(hex): begins a stroke, and returns {enter(hex), end()}, which is told of each hex on the way, without gaps.
//   tap(hex), remove(hex), and covers(hex), which gives the hexes under its brush.

import { arrowOf, clamp } from "../../editor/stage.js";
import { centre, hexAt, name, neighbours, position } from "../../regnal/hexgrid.js";

function pointOf(hex) {
  const [x, y] = centre(hex);
  return { x, y };
}

// The steps of the straightest line, without its start.
export function line(from, to) {
  const [[x, y], [toX, toY]] = [centre(from), centre(to)];
  const cost = (hex) => {
    const [atX, atY] = centre(hex);
    const aside = Math.abs((atX - x) * (toY - y) - (atY - y) * (toX - x)) / Math.hypot(toX - x, toY - y);
    return Math.hypot(toX - atX, toY - atY) + aside / 2;
  };
  const steps = [];
  for (let here = from; here !== to; steps.push(here)) here = neighbours(here).sort((a, b) => cost(a) - cost(b))[0];
  return steps;
}

export function pointing(editor) {
  const { stage, view } = editor;
  let cursor = null;

  function hexUnder({ x, y }) {
    const hex = hexAt(x, y);
    return editor.board.holds(hex) ? hex : null;
  }

  function point(hex) {
    view.cursor = hex ? (editor.tool.covers?.(hex) ?? [hex]).filter((each) => editor.board.holds(each)) : [];
    view.redraw(false);
    cursor = hex ?? cursor;
  }

  function stroke(start) {
    const begun = editor.tool.press?.(start);
    if (!begun) return null;
    let last = start;
    view.redraw();
    return {
      to(hex) {
        if (hex === last) return;
        // Where the pointer left the map and came back, nothing between is touched.
        const steps = last && hex ? line(last, hex) : [hex];
        for (const step of steps) if (editor.board.holds(step)) begun.enter?.(step, last === null);
        last = hex;
        point(hex);
        view.redraw();
      },
      end() {
        begun.end?.();
        editor.commit();
      },
    };
  }

  function tap(hex) {
    stage.say(editor.describe(hex));
    editor.tool.tap?.(hex);
  }

  function step([across, down], dragging) {
    const [column, row] = position(cursor);
    const next = name(clamp(column + across, 0, editor.board.columns - 1), clamp(row + down, 0, editor.board.rows - 1));
    const drag = dragging ? stroke(cursor) : null;
    drag?.to(next);
    drag?.end();
    point(next);
    stage.reveal(pointOf(next));
    stage.say(editor.describe(next));
  }

  function key(event) {
    if (editor.tool.key?.(event)) return true;
    const { x, y, width, height } = stage.inView;
    if (!editor.board.holds(cursor)) cursor = hexUnder({ x: x + width / 2, y: y + height / 2 }) ?? "A1";
    if (arrowOf(event)) {
      step(arrowOf(event), event.shiftKey);
    } else if (event.key === "Enter" || event.key === " ") {
      const press = stroke(cursor);
      if (press) press.end();
      else tap(cursor);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      editor.tool.remove?.(cursor);
    } else {
      return false;
    }
    return true;
  }

  function press(at) {
    if (editor.tool.drag) return editor.tool.drag(at);
    const hex = hexUnder(at);
    const drag = hex && stroke(hex);
    cursor = hex ?? cursor;
    return drag && { move: (to) => drag.to(hexUnder(to)), end: drag.end, cancel: () => editor.revert() };
  }

  return {
    key,
    press,
    point,
    tap: (at) => hexUnder(at) && tap(hexUnder(at)),
    hover: (at) => point(at && !editor.tool.drag ? hexUnder(at) : null),
  };
}
