// One neuron: its diagram, its sum written out, and its place on the activation's curve.

import { h, show, svg } from "../dom.js";
import { card } from "../ui.js";
import { ACTIVATIONS, compact, connect, figure, menu, operand, playground, slider } from "./parts.js";
import { extent, plot } from "./plot.js";

const LIMITS = [-1000, 1000];
const MOST_DECIMALS = 6;
const INPUTS = [{ value: 2, min: -5, max: 5, decimals: 1 }, { value: 70, min: 0, max: 100, decimals: 0 }];
const WEIGHTS = [{ value: 0.9, min: -2, max: 2, decimals: 2 }, { value: -0.06, min: -0.2, max: 0.2, decimals: 3 }];
const BIAS = { value: 1.5, min: -5, max: 5, decimals: 1 };
const SUBSCRIPTS = "₁₂";

export default async function neuron({ signal }) {
  const [picture, sum, curve] = [h(""), h(".play-working", { role: "status" }), h("")];
  const values = (sliders) => sliders.map(({ value }) => value);
  const lists = { inputs: values(INPUTS), weights: values(WEIGHTS) };
  const first = { ...lists, bias: BIAS.value, activation: "sigmoid" };
  const { change, error } = await connect("neuron", first, signal, (result, settings) => {
    show(picture, diagram(result, settings));
    show(sum, working(result, settings));
    show(curve, activationCurve(result));
  });

  const part = (label, list, sliders, index) =>
    slider(label + SUBSCRIPTS[index], { ...sliders[index], limits: LIMITS }, (value) => {
      lists[list] = lists[list].with(index, value);
      change(lists);
    });
  const controls = h(
    ".play-controls",
    [0, 1].map((index) => [part("Input x", "inputs", INPUTS, index), part("Weight w", "weights", WEIGHTS, index)]),
    slider("Bias b", { ...BIAS, limits: LIMITS }, (bias) => change({ bias })),
    menu("Activation", ACTIVATIONS, first.activation, (activation) => change({ activation })),
  );
  return playground(
    "neuron",
    "A neuron weighs its inputs, adds its bias, and passes the sum through an activation.",
    error,
    // The sum follows the sliders, or they would jump under a finger whenever one of its lines wrapped.
    h(".columns", card(null, picture, controls), h(".stack", card("The sum", sum), card("The activation", curve))),
  );
}

function working({ terms, z, output }, { inputs, weights, bias, activation }) {
  const given = (value, { decimals }) => operand(value, decimals, MOST_DECIMALS);
  const products = inputs.map((input, at) => `${given(weights[at], WEIGHTS[at])} × ${given(input, INPUTS[at])}`);
  const added = (parts) => [...parts, given(bias, BIAS)].join(" + ");
  const total = figure(z, 2, MOST_DECIMALS);
  const applied = activation === "identity" ? "z" : `${activation}(${total})`;
  return [
    h("p", "z = w₁x₁ + w₂x₂ + b"),
    h("p", `z = ${added(products)}`),
    h("p", `z = ${added(terms.map((term) => operand(term, 2, MOST_DECIMALS)))} = `, h("strong", total)),
    h("p", `output = ${applied} = `, h("strong", figure(output, 3))),
  ];
}

function diagram({ terms, z, output }, { inputs, weights, bias, activation }) {
  const text = (x, y, words, kind = "") => svg(`text.${kind}`, { x, y }, words);
  const short = (value, ...decimals) => (Math.abs(value) < 100 ? figure(value, ...decimals) : compact(value));
  const node = (x, y, name, value, kind = "") => [
    svg(`circle.node.${kind}`, { cx: x, cy: y, r: 29 }),
    text(x, y - 7, name),
    text(x, y + 11, value, "value"),
  ];
  const incoming = inputs.map((input, at) => {
    const y = 32 + 96 * at;
    const width = 1 + Math.min(5, Math.abs(terms[at]));
    return [
      svg(`path.wire.${weights[at] < 0 ? "negative" : "positive"}`, { d: `M32 ${y}L185 80`, "stroke-width": width }),
      node(32, y, `x${SUBSCRIPTS[at]}`, short(input, INPUTS[at].decimals, 3)),
      text(116, at ? 134 : 34, `× ${operand(weights[at], WEIGHTS[at].decimals, 3)}`),
    ];
  });
  return svg(
    "svg.play-plot",
    { viewBox: "0 0 360 160", role: "img", "aria-label": "Two weighted inputs and a bias make z, and z the output" },
    incoming,
    svg("path.wire", { d: "M185 22V80H297m-7-5 7 5-7 5" }),
    text(185, 15, `+ ${operand(bias, BIAS.decimals, 3)}`),
    text(254, 70, activation === "identity" ? "" : activation),
    node(185, 80, "z", short(z, 2)),
    node(328, 80, "output", short(output, 3), "output"),
  );
}

function activationCurve({ z, output, curve }) {
  const [across, [low, high]] = extent(curve);
  const up = [Math.floor(low), Math.ceil(high)];
  const label = `The activation's curve, with a point at z = ${figure(z)} and output ${figure(output, 3)}`;
  return plot({ label, across: ["z", across], up: ["Output", up], height: 170 }, ({ line, dot }) => [
    line("guide", [[z, up[0]], [z, output], [across[0], output]]),
    line("first", curve),
    dot("ball", [z, output], 6),
  ]);
}
