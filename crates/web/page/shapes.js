// Arrows and circles, written as in PGN's `[%cal]` and `[%csl]`: a colour's letter, and two squares or one.

import { svgElement } from "./dom.js";

/** `E` is the engine's. */
const COLOURS = { G: "green", R: "red", B: "blue", Y: "yellow", E: "best" };

export const shapeOf = ({ colour, from, to }) => colour + from + (to === from ? "" : to);

export const colourOf = ({ shiftKey, ctrlKey, altKey }) => "GRBY"[Number(shiftKey || ctrlKey) + 2 * altKey];

/** The shapes with one more. Drawn again it goes, or changes its colour. */
export function toggled(shapes, shape) {
  const others = shapes.filter((other) => other.slice(1) !== shape.slice(1));
  return shapes.includes(shape) ? others : [...others, shape];
}

/** `placeOf` gives a square's column and row. */
export function drawShape(shape, placeOf) {
  const [[x, y], [toX, toY]] = [shape.slice(1, 3), shape.slice(-2)].map(placeOf);
  const colour = COLOURS[shape[0]];
  if (x === toX && y === toY) return svgElement("circle", { class: colour, cx: x + 0.5, cy: y + 0.5, r: 0.45 });
  const neck = Math.hypot(toX - x, toY - y) - 0.42;
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const d = `M.3-.08H${neck}v-.16l.38.24-.38.24v-.16H.3a.08.08 0 0 1 0-.16z`;
  return svgElement("path", { class: colour, d, transform: `translate(${x + 0.5} ${y + 0.5}) rotate(${degrees})` });
}
