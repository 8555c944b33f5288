// A plot with two labelled axes, in SVG.

import { svg } from "../dom.js";
import { compact } from "./parts.js";

const [WIDTH, LEFT, RIGHT, TOP, BELOW] = [360, 38, 12, 24, 36];

/** Round numbers from low to high, at most six. */
function ticks([low, high]) {
  const unit = 10 ** Math.floor(Math.log10((high - low) / 5));
  const gap = unit * [1, 2, 5, 10].find((times) => (high - low) / (unit * times) <= 5);
  const first = Math.ceil(low / gap);
  return Array.from({ length: Math.floor(high / gap) - first + 1 }, (_, index) => (first + index) * gap);
}

/** The [low, high] of some points, across and then up. */
export function extent(points) {
  const axes = [0, 1].map((axis) => points.map((point) => point[axis]));
  return axes.map((values) => [Math.min(...values), Math.max(...values)]);
}

/**
 * `across` and `up` are [name, [low, high]]. `marks` returns what to draw, given `line`, `dot` and `text`,
 * which take points as [across, up].
 */
export function plot({ label, across: [xName, xSpan], up: [yName, ySpan], height = 220 }, marks) {
  const bottom = height - BELOW;
  const scale = ([low, high], from, to) => (value) => from + ((value - low) / (high - low)) * (to - from);
  const [x, y] = [scale(xSpan, LEFT, WIDTH - RIGHT), scale(ySpan, bottom, TOP)];
  const line = (kind, points) => svg(`polyline.${kind}`, { points: points.map(([a, b]) => [x(a), y(b)]).join(" ") });
  const dot = (kind, [a, b], r) => svg(`circle.${kind}`, { cx: x(a), cy: y(b), r });
  const text = (words, [a, b], dy) => svg("text", { x: x(a), y: y(b), dy }, words);
  return svg(
    "svg.play-plot",
    { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": label },
    ticks(ySpan).map((value) => [
      line("rule", xSpan.map((end) => [end, value])),
      svg("text.end", { x: LEFT - 6, y: y(value), dy: 4 }, compact(value)),
    ]),
    ticks(xSpan).map((value) => text(compact(value), [value, ySpan[0]], 16)),
    svg("text.start", { x: 2, y: 11 }, yName),
    svg("text", { x: (LEFT + WIDTH - RIGHT) / 2, y: height - 3 }, xName),
    marks({ line, dot, text }),
  );
}
