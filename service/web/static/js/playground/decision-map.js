// The examples, over shading for what the network predicts and a line where it changes its mind.

import { h, svg } from "../dom.js";

const SIZE = 360;
// Blue and orange stay apart with any kind of colour blindness. Being see-through, they suit both themes.
const SHADES = [[235, 135, 30], [70, 120, 240]];
const MOST_OPACITY = 55;

/** The classes differ in shape as well as in colour. */
export function marker(inClass, x, y, kind = "") {
  if (inClass) return svg(`circle.example.first.${kind}`, { cx: x, cy: y, r: 3.6 });
  return svg(`path.example.second.${kind}`, { d: `M${x} ${y - 4.5}l4.3 7.6h-8.6z` });
}

export function decisionMap({ training, validation, reach }, { percentages, boundary, epoch }) {
  const place = ([across, up]) => [across, -up].map((value) => (SIZE * (value + reach)) / (2 * reach));
  const markers = ({ inputs, classes }, kind) => inputs.map((each, at) => marker(classes[at], ...place(each), kind));
  const drawing = svg(
    "svg.play-plot",
    { viewBox: `0 0 ${SIZE} ${SIZE}`, role: "img", "aria-label": `The decision boundary at epoch ${epoch}` },
    markers(training),
    markers(validation, "held-out"),
    svg("path.boundary", { d: boundary.map(([from, to]) => `M${place(from)}L${place(to)}`).join("") }),
  );
  return h(".play-map", shading(percentages), drawing);
}

function shading(percentages) {
  const side = percentages.length;
  const colour = (chance) => [...SHADES[Number(chance > 50)], (MOST_OPACITY * Math.abs(chance - 50)) / 50];
  const pixels = Uint8ClampedArray.from(percentages.toReversed().flat().flatMap(colour));
  const small = h("canvas", { width: side, height: side });
  small.getContext("2d").putImageData(new ImageData(pixels, side), 0, 0);
  // The grid's outermost points lie on the edge of the map, so half of each outer pixel is cut off.
  const canvas = h("canvas", { width: SIZE, height: SIZE });
  canvas.getContext("2d").drawImage(small, 0.5, 0.5, side - 1, side - 1, 0, 0, SIZE, SIZE);
  return canvas;
}
