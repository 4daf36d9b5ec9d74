// The tool that only moves the view. Its panel resizes the map.

// The whole numbers in two boxes, or null with the reason shown in `fault`.
export function readSize(editor, boxes, fault) {
  const size = boxes.map((box) => Number(box.value));
  const most = editor.limits.side;
  fault.hidden = size.every((count) => Number.isInteger(count) && count >= 2 && count <= most);
  fault.textContent = `A map can be from 2 by 2 to ${most} by ${most} hexes, not ${size.join(" by ")}.`;
  return fault.hidden ? size : null;
}

export function tellOfResizing(editor, lost) {
  const names = lost.slice(0, 6).map((site) => editor.siteName(site)).join(", ");
  const more = lost.length > 6 ? ` and ${lost.length - 6} more` : "";
  const gone = lost.length ? ` That cut off ${names}${more}. Undo brings them back.` : "";
  editor.stage.say(`The map is now ${editor.board.columns} by ${editor.board.rows}.${gone}`);
}

export function moveTool(editor) {
  const { fields } = editor;
  let shown = null;

  function refresh() {
    const size = [editor.board.columns, editor.board.rows];
    if (String(size) !== shown) [fields.columns.value, fields.rows.value] = size;
    shown = String(size);
  }

  function resize() {
    const { board } = editor;
    const size = readSize(editor, [fields.columns, fields.rows], document.getElementById("size-fault"));
    if (!size) return;
    const [columns, rows] = size;
    const right = fields.across.value === "left" ? 2 * Math.trunc((columns - board.columns) / 2) : 0;
    const uneven = fields.across.value === "left" && right !== columns - board.columns;
    const lost = board.resize(columns, rows, right, fields.down.value === "top" ? rows - board.rows : 0);
    editor.commit();
    tellOfResizing(editor, lost);
    if (uneven) editor.stage.status.append(" The left changes two columns at a time, so the odd one was at the right.");
  }

  fields.resize.addEventListener("click", resize);
  for (const box of [fields.columns, fields.rows]) box.addEventListener("keydown", ({ key }) => key === "Enter" && resize());
  return { refresh, cursor: "grab", hint: "Choose a tool to change the map. Your work is saved as you go." };
}
