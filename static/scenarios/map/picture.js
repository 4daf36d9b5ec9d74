// The tool for a map made from a picture: line the grid up over it, and then say what a few hexes are.

import { arrowOf } from "../../editor/stage.js";
import { SIDE, add, centre, hexAt, hexagons } from "../../regnal/hexgrid.js";
import { appearance, likeliest, readPixels } from "./colours.js";
import { readSize, tellOfResizing } from "./size.js";
import { DOWN } from "./view.js";

const ROOT_3 = Math.sqrt(3);
const NUDGE = 0.1;
const SMALLEST = 2;

export function pictureTool(editor) {
  const { fields, stage, view } = editor;
  const loaded = new Map();
  const lining = () => fields.step.value === "line-up";
  const middle = (hex) => [centre(hex)[0] / SIDE, centre(hex)[1] / DOWN];
  const image = add(document.createDocumentFragment(), "image", { preserveAspectRatio: "none" });
  let shownSize = null;

  function corners() {
    const { left, top, width, height } = editor.board.backdrop;
    return [{ x: left * SIDE, y: top * DOWN }, { x: (left + width) * SIDE, y: (top + height) * DOWN }];
  }

  // A sample keeps its place on the picture, as shares of its width and height, however the grid is then moved.
  function sampled() {
    const { backdrop } = editor.board;
    const found = editor.notes.samples.filter((sample) => sample.picture === backdrop.picture).map(({ x, y, kind }) => {
      return [hexAt((backdrop.left + x * backdrop.width) * SIDE, (backdrop.top + y * backdrop.height) * DOWN), kind];
    });
    return new Map(found.filter(([hex]) => editor.board.holds(hex)));
  }

  async function pixels() {
    if (!loaded.has(editor.picture)) loaded.set(editor.picture, await readPixels(editor.picture));
    return loaded.get(editor.picture);
  }

  // A hex that the GM has painted since the last guess is left as they have it.
  function guess(picture) {
    const { board, notes } = editor;
    const samples = sampled();
    if (new Set(samples.values()).size < 2) return false;
    const looks = (hex) => appearance(picture, board.backdrop, middle(hex));
    const known = [...samples].map(([hex, kind]) => [looks(hex), kind]);
    const [last, guesses] = [notes.guesses, {}];
    for (const [hex, kind] of board.terrain) {
      guesses[hex] = samples.get(hex) ?? likeliest(looks(hex), known);
      const mended = last?.[hex] ? last[hex] !== kind : kind !== "plains" && notes.unguessed;
      if (samples.has(hex) || !mended) board.paint(hex, guesses[hex]);
    }
    Object.assign(notes, { guesses, unguessed: false });
    return true;
  }

  async function tap(hex) {
    if (lining()) return;
    const kind = fields.sample.value;
    const picture = await pixels().catch(() => stage.say("The picture couldn’t be fetched. Try again."));
    if (!picture || !editor.board.backdrop) return;
    const { backdrop } = editor.board;
    const [x, y] = middle(hex);
    const sample = { x: (x - backdrop.left) / backdrop.width, y: (y - backdrop.top) / backdrop.height, kind };
    editor.notes.samples.push({ ...sample, picture: backdrop.picture });
    const guessed = guess(picture);
    editor.commit();
    if (guessed) editor.unveil();
    stage.say(`${hex} is ${kind}. ${guessed ? "The rest are guessed. Tap any that is wrong." : "Now show another terrain."}`);
  }

  function drag(from) {
    const { backdrop } = editor.board;
    const was = { ...backdrop };
    const corner = corners().findIndex((point) => stage.touches(point, from));
    return {
      move(to) {
        const [dx, dy] = [(to.x - from.x) / SIDE, (to.y - from.y) / DOWN];
        const sign = [0, -1, 1][corner + 1];
        const [width, height] = [was.width + sign * dx, was.height + sign * dy];
        if (Math.min(width, height) < SMALLEST) return;
        Object.assign(backdrop, { width, height }, corner === 1 ? {} : { left: was.left + dx, top: was.top + dy });
        view.redraw();
      },
      end: () => editor.commit(),
      cancel: () => editor.revert(),
    };
  }

  function key(event) {
    if (!lining() || !arrowOf(event) || !event.shiftKey) return false;
    editor.board.backdrop.left += NUDGE * arrowOf(event)[0];
    editor.board.backdrop.top += NUDGE * arrowOf(event)[1];
    editor.commit("nudging");
    return true;
  }

  // The picture is stretched to fill the grid. A new number across keeps its shape, by setting the number down.
  async function regrid({ target }) {
    const { width, height } = await pixels();
    const across = 1.5 * fields.pictureColumns.value + 0.5;
    if (target === fields.pictureColumns) fields.pictureRows.value = Math.round((across * height) / width / ROOT_3 - 0.5);
    const size = readSize(editor, [fields.pictureColumns, fields.pictureRows], document.getElementById("picture-fault"));
    if (!size) return;
    const lost = editor.board.resize(...size);
    Object.assign(editor.board.backdrop, { left: -1, top: -ROOT_3 / 2, width: across, height: ROOT_3 * (size[1] + 0.5) });
    // What was painted on the old grid no longer lies over the same part of the picture.
    Object.assign(editor.notes, { guesses: null, unguessed: false });
    guess(await pixels());
    editor.commit();
    tellOfResizing(editor, lost);
  }

  function refresh() {
    const { backdrop, columns, rows } = editor.board;
    for (const step of editor.form.querySelectorAll("[data-step]")) step.hidden = step.dataset.step !== fields.step.value;
    if (`${columns} ${rows}` !== shownSize) [fields.pictureColumns.value, fields.pictureRows.value] = [columns, rows];
    shownSize = `${columns} ${rows}`;
    fields.shown.checked = backdrop.shown;
    view.redraw();
  }

  function sketch(layer) {
    if (!lining()) return;
    const [from, to] = corners();
    const place = { x: from.x, y: from.y, width: to.x - from.x, height: to.y - from.y, href: editor.picture };
    for (const [name, value] of Object.entries(place)) if (image.getAttribute(name) !== `${value}`) image.setAttribute(name, value);
    layer.replaceChildren();
    add(layer, "rect", { x: -1e4, y: -1e4, width: 3e4, height: 3e4, fill: "#e6dcc4" });
    layer.append(image);
    add(layer, "path", { class: "map-grid", d: hexagons(editor.board.terrain.keys()) });
  }

  function mark(layer) {
    if (lining()) {
      for (const { x, y } of corners()) add(layer, "circle", { class: "stage-handle", cx: x, cy: y, r: 10 / stage.scale });
      return;
    }
    for (const [hex, kind] of sampled()) {
      const [cx, cy] = centre(hex);
      add(layer, "circle", { class: "map-sample", cx, cy, r: 21, fill: editor.paints.terrains[kind].fill });
      add(layer, "use", { href: `#${editor.paints.terrains[kind].icon}`, transform: `translate(${cx} ${cy}) scale(.62)` });
    }
  }

  for (const box of [fields.pictureColumns, fields.pictureRows]) box.addEventListener("change", regrid);
  for (const button of editor.form.querySelectorAll("[data-stretch]")) {
    button.addEventListener("click", () => {
      const { backdrop } = editor.board;
      const [across, down] = button.dataset.stretch.split(" ");
      backdrop.width = Math.max(SMALLEST, backdrop.width + NUDGE * across);
      backdrop.height = Math.max(SMALLEST, backdrop.height + NUDGE * down);
      editor.commit("stretching");
    });
  }
  for (const step of fields.step) step.addEventListener("change", () => stage.say(editor.tool.hint));
  fields.shown.addEventListener("change", () => {
    editor.board.backdrop.shown = fields.shown.checked;
    editor.commit();
  });
  fields["drop-picture"].addEventListener("click", () => {
    editor.board.backdrop = null;
    editor.commit();
  });
  return {
    tap,
    key,
    refresh,
    sketch,
    mark,
    get drag() {
      return lining() ? drag : null;
    },
    get hint() {
      return lining() ? "Drag the picture under the grid, and go on to step 2." : "Choose a terrain, and tap a hex of it.";
    },
  };
}
