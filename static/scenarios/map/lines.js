// The tool that draws roads and rivers.

import { way } from "../../regnal/hexgrid.js";
import { line } from "./pointing.js";

export function lineTool(editor) {
  const { fields, stage, view } = editor;
  const kind = () => editor.form.querySelector("[name=line]:checked").value;
  let tapped = null; // One end of a line, until the other is tapped.

  // A river's last step may be into the sea.
  function allowed(from, to) {
    const { board } = editor;
    const dry = [from, to].filter((hex) => board.isLand(hex)).length;
    return board.terrain.has(from) && board.terrain.has(to) && dry >= (kind() === "roads" ? 2 : 1);
  }

  function join(from, to) {
    const { board, limits } = editor;
    if (board[kind()].length >= limits.runs) stage.say(`A map can have at most ${limits.runs} stretches of ${kind()}.`);
    else if (allowed(from, to)) board.join(kind(), from, to);
  }

  function wait(hex) {
    tapped = hex;
    view.chosen = hex ? [hex] : [];
    view.redraw(false);
  }

  function tapEnd(hex) {
    const from = tapped;
    wait(from ? null : hex);
    if (!from) return stage.say(`From ${hex}. Now tap the other end.`);
    const straight = line(from, hex);
    const overLand = (here, there) => allowed(here, there) && (there === hex || editor.board.isLand(there));
    const steps = straight.every((step, at) => overLand(straight[at - 1] ?? from, step)) ? straight : way(from, hex, overLand);
    steps?.forEach((step, at) => join(steps[at - 1] ?? from, step));
    stage.say(steps ? editor.describe(hex) : `There is no way over land from ${from} to ${hex}.`);
  }

  function press(start) {
    const rub = (hex) => editor.board.cut(kind(), hex);
    if (fields.erase.checked) {
      rub(start);
      return { enter: rub };
    }
    let last = null;
    return {
      enter(hex, afterGap) {
        if (!afterGap) join(last ?? start, hex);
        last = hex;
      },
      end: () => (last ? wait(null) : tapEnd(start)),
    };
  }

  function remove(hex) {
    editor.board.cut(kind(), hex);
    editor.commit();
  }

  return { press, remove, open: () => wait(null), hint: "Drag along a course, or tap its two ends." };
}
