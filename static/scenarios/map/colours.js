// Guesses each hex's terrain from a picture: it is that of the sample whose colours are most like its own.

import { clamp } from "../../editor/stage.js";

const WIDEST = 1400;
// A spiral that covers a hex evenly, short of the lines that a picture may have between its hexes.
const SPOTS = Array.from({ length: 48 }, (_, n) => {
  const [reach, angle] = [0.72 * Math.sqrt((n + 0.5) / 48), n * 2.4];
  return [reach * Math.cos(angle), reach * Math.sin(angle)];
});

export async function readPixels(address) {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  const shrink = Math.min(1, WIDEST / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * shrink));
  const canvas = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  canvas.fillStyle = "#fff";
  canvas.fillRect(0, 0, width, height);
  canvas.drawImage(image, 0, 0, width, height);
  return canvas.getImageData(0, 0, width, height);
}

// What a hex looks like, given its middle in the backdrop's units. The middle colour isn't moved by lettering or a
// road, and the spread of light and dark tells drawn trees and peaks from bare ground of the same colour.
export function appearance({ data, width, height }, backdrop, [x, y]) {
  const [lights, reds, blues] = [[], [], []];
  for (const [dx, dy] of SPOTS) {
    const column = clamp(Math.floor(((x + dx - backdrop.left) / backdrop.width) * width), 0, width - 1);
    const row = clamp(Math.floor(((y + dy - backdrop.top) / backdrop.height) * height), 0, height - 1);
    const at = 4 * (row * width + column);
    const [red, green, blue] = [data[at], data[at + 1], data[at + 2]];
    lights.push(0.3 * red + 0.59 * green + 0.11 * blue);
    reds.push(red - green);
    blues.push(blue - (red + green) / 2);
  }
  for (const values of [lights, reds, blues]) values.sort((a, b) => a - b);
  return [0.35 * lights[8], 0.7 * lights[24], 0.35 * lights[39], reds[24], blues[24]];
}

// `samples` is a list of [appearance, terrain].
export function likeliest(looks, samples) {
  const unlikeness = ([sample]) => sample.reduce((sum, value, at) => sum + (value - looks[at]) ** 2, 0);
  return samples.reduce((best, sample) => (unlikeness(sample) < unlikeness(best) ? sample : best))[1];
}
