// The tools that paint: terrain, and borders.

import { neighbours, spread } from "../../regnal/hexgrid.js";
import { newKey } from "./board.js";

// The share of the plains that scattering gives to each.
const SCATTERED = { forest: 0.2, hills: 0.14, mountains: 0.04, marsh: 0.03 };

// `alike(start, hex)` says how far a fill goes. A stroke stays on the land if `keepsCoast(start)`.
function brush(editor, size, paint, alike, keepsCoast = () => false) {
  const covers = (hex) => [...spread(hex, () => true, size.value === "fill" ? 0 : Number(size.value)).keys()];
  const press = (start) => {
    if (size.value === "fill") return null;
    const { board } = editor;
    const within = keepsCoast(start) ? (hex) => board.isLand(hex) : (hex) => board.holds(hex);
    const dab = (hex) => covers(hex).filter(within).forEach(paint);
    dab(start);
    return { enter: dab };
  };
  const tap = (start) => {
    const area = [...spread(start, (_, hex) => editor.board.holds(hex) && alike(start, hex)).keys()];
    area.forEach(paint);
    editor.commit();
    editor.stage.say(`Filled ${area.length} ${area.length === 1 ? "hex" : "hexes"}.`);
  };
  return { covers, press, tap };
}

export function terrainTool(editor) {
  const { fields } = editor;
  const paint = (hex) => editor.board.paint(hex, fields.terrain.value);
  const alike = (start, hex) => editor.board.terrain.get(hex) === editor.board.terrain.get(start);
  const keepsCoast = (start) => fields.terrainBrush.value !== "0" && fields.terrain.value !== "sea" && editor.board.isLand(start);
  fields.scatter.addEventListener("click", () => scatter(editor));
  return { ...brush(editor, fields.terrainBrush, paint, alike, keepsCoast), hint: "Choose a terrain, and tap or drag on the map." };
}

function scatter(editor) {
  const { board, paints } = editor;
  const settled = new Set(board.sites.map((site) => site.hex));
  const isFree = (hex) => board.terrain.get(hex) === "plains" && !settled.has(hex);
  const plains = [...board.terrain.keys()].filter(isFree);
  const any = (hexes) => hexes[Math.floor(Math.random() * hexes.length)];
  for (const [kind, share] of Object.entries(SCATTERED).filter(([each]) => each in paints.terrains)) {
    let hex = null;
    for (let left = Math.round(plains.length * share); left > 0; left--) {
      hex = hex && Math.random() < 0.85 ? any(neighbours(hex).filter(isFree)) : null;
      while (!hex || !isFree(hex)) hex = any(plains);
      board.paint(hex, kind);
    }
  }
  editor.commit();
  editor.stage.say(plains.length ? "Scattered at random. Undo takes them away." : "There are no plains to scatter on.");
}

export function borderTool(editor) {
  const { fields, stage } = editor;
  const chosen = () => editor.form.querySelector("[name=side]:checked")?.value;
  const paint = (hex) => editor.board.claim(hex, chosen());
  const alike = (start, hex) => {
    const { board } = editor;
    return board.isLand(start) && board.isLand(hex) && board.owners.get(hex) === board.owners.get(start);
  };
  let listed = null;

  function refresh(choose = chosen() ?? editor.sides[0]?.key) {
    const sides = editor.sides.map(({ key }) => [key, editor.called(key), editor.shields[key]?.arms ?? ""]);
    if (JSON.stringify(sides) !== listed) document.getElementById("sides").replaceChildren(...sides.map(chip));
    listed = JSON.stringify(sides);
    for (const radio of editor.form.querySelectorAll("[name=side]")) radio.checked = radio.value === choose;
    const side = editor.sides.find(({ key }) => key === choose);
    document.getElementById("side-naming").hidden = !side;
    if (document.activeElement !== fields.sideName) fields.sideName.value = side?.name ?? "";
  }

  fields.sideName.addEventListener("input", () => {
    editor.sides.find(({ key }) => key === chosen()).name = tidy(fields.sideName.value);
    editor.commit();
  });
  fields["add-side"].addEventListener("click", () => {
    const key = addSide(editor);
    if (!key) return;
    refresh(key);
    fields.sideName.focus();
  });
  fields.grow.addEventListener("click", () => {
    const gained = shareOut(editor.board);
    editor.commit();
    stage.say(gained ? `Shared out ${gained} hexes.` : "Nothing to share out. Give each a hex or two to grow from.");
  });
  return { ...brush(editor, fields.borderBrush, paint, alike), refresh, hint: "Choose whose land it is, and paint it." };
}

export const tidy = (name) => name.replace(/[\x00-\x1f\x7f]/g, " ").trim();

// Returns its key.
export function addSide(editor) {
  const { sides, limits, sideWord } = editor;
  if (sides.length >= limits.sides) return editor.stage.say(`No ${sideWord} can be added: the limit is ${limits.sides}.`);
  sides.push({ key: newKey("side"), name: "" });
  editor.commit();
  return sides.at(-1).key;
}

function chip([key, called, arms]) {
  const [label, radio, face] = ["label", "input", "span"].map((tag) => document.createElement(tag));
  face.innerHTML = arms;
  face.firstChild?.setAttribute("aria-hidden", "true");
  face.append(called);
  label.append(Object.assign(radio, { type: "radio", name: "side", value: key }), face);
  return label;
}

function shareOut(board) {
  const had = board.owners.size;
  // A Map's loop goes on to what is added, so every border moves out one ring at a time.
  for (const [hex, side] of board.owners) {
    for (const next of neighbours(hex)) if (!board.owners.has(next)) board.claim(next, side);
  }
  return board.owners.size - had;
}
