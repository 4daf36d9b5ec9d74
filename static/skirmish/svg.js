// Small helpers for drawing. Places are [x, y] in inches, and the picture has ten units to the inch.

export const INCH = 10;

export function node(name, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) if (value != null) element.setAttribute(key, value);
  element.append(...children.flat().filter(Boolean));
  return element;
}

export const at = ([x, y], scale = 1) => `translate(${x * INCH} ${y * INCH}) scale(${scale})`;
export const use = (name, attributes = {}) => node("use", { href: `#rr-${name}`, ...attributes });
export const line = (places) => `M${places.map(([x, y]) => `${x * INCH} ${y * INCH}`).join("L")}`;
export const circle = ([x, y], inches, attributes) =>
  node("circle", { cx: x * INCH, cy: y * INCH, r: inches * INCH, ...attributes });

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const between = (a, b, part) => [a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part];
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export function least(things, cost) {
  return things.reduce((best, thing) => (best === undefined || cost(thing) < cost(best) ? thing : best), undefined);
}

/** The place that is nearest the middle of them all. */
export function heart(places) {
  const middle = [0, 1].map((axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length);
  return least(places, (place) => distance(place, middle));
}

/** Places for a group, in rings about its centre. */
export function huddle([x, y], count, gap) {
  return Array.from({ length: count }, (_, index) => {
    const ring = Math.ceil((Math.sqrt(9 + 12 * index) - 3) / 6);
    const angle = ring && (2 * Math.PI * (index - 1 - 3 * ring * (ring - 1) + ring / 2)) / (6 * ring);
    return [x + ring * gap * Math.cos(angle), y + ring * gap * Math.sin(angle)];
  });
}
