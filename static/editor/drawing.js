// Puts the server's drawing on a layer of the stage, in place of the last.

import { add } from "../regnal/hexgrid.js";

const shown = new WeakMap();

export function showDrawing(layer, markup) {
  if (shown.get(layer) === markup) return;
  shown.set(layer, markup);
  const picture = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  const look = ["font-family", "text-anchor", "fill"].filter((name) => picture.hasAttribute(name));
  const [old, fresh] = [layer.firstChild, add(layer, "g", Object.fromEntries(look.map((name) => [name, picture.getAttribute(name)])))];
  fresh.append(...picture.children);
  // A new element would fetch the picture again, and blink.
  const [had, has] = [old, fresh].map((each) => each?.querySelector("image"));
  if (had && has && had.getAttribute("href") === has.getAttribute("href")) {
    for (const name of ["x", "y", "width", "height"]) had.setAttribute(name, has.getAttribute(name));
    has.replaceWith(had);
  }
  old?.remove();
}
