// A small network learning to tell two classes apart. The server trains it, and this plays the frames.

import { h, show, svg } from "../dom.js";
import { percent, plural } from "../format.js";
import { button, card, notice, stats } from "../ui.js";
import { decisionMap, marker } from "./decision-map.js";
import { ACTIVATIONS, connect, figure, menu, playground } from "./parts.js";
import { player } from "./player.js";
import { plot } from "./plot.js";

const FRAME_MS = 140;
const FIRST = {
  data_set: "circle", activation: "tanh", hidden_layers: 2, units: 8, optimiser: "adam", learning_rate: 0.01,
};
const numbers = (...values) => values.map((value) => [value, value]);
const named = (...labels) => labels.map((label) => [label.toLowerCase(), label]);
const MENUS = [
  ["Data set", "data_set", named("Blobs", "Circle", "XOR", "Moons", "Spiral")],
  ["Activation", "activation", ACTIVATIONS],
  ["Hidden layers", "hidden_layers", numbers(1, 2, 3)],
  ["Units in each", "units", numbers(1, 2, 3, 4, 8, 16)],
  ["Optimiser", "optimiser", named("Descent", "Momentum", "Adagrad", "RMSProp", "Adam")],
  ["Learning rate", "learning_rate", numbers(0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)],
];

export default async function network({ signal }) {
  const [map, figures, losses, size] = [h(""), h(""), h(".stack.tight"), h("span.muted.small")];
  const ending = h(".play-ending", { role: "status" });
  let run;
  let seed = 0;
  const { buttons, load } = player(FRAME_MS, signal, (at, ended) => {
    const frame = run.frames[at];
    show(map, decisionMap(run, frame));
    show(figures, stats({ Epoch: frame.epoch, "Validation accuracy": percent(frame.validation_accuracy, 1) }));
    show(losses, lossCurves(run.frames, at));
    show(ending, ended && notice(...verdict(run, frame)));
  });
  const { change, error } = await connect("network", FIRST, signal, (result, settings) => {
    run = { ...result, ...settings };
    size.textContent = plural(result.parameters, "parameter");
    load(result.frames.length);
  });

  const menus = MENUS.map(([label, name, options]) => {
    return menu(label, options, FIRST[name], (value) => change({ [name]: value }));
  });
  const redraw = button("New weights", () => change({ seed: ++seed }));
  const classes = legend(
    [marker(0, 12, 6), "Class 0"],
    [marker(1, 12, 6), "Class 1"],
    [marker(1, 12, 6, "held-out"), "Validation"],
  );
  return playground(
    "network",
    "Press Play, and watch the network learn a boundary between two classes of points.",
    error,
    h(
      ".columns",
      card(null, h(".stack.tight", map, classes), figures, buttons, ending),
      h(".stack", card(null, losses), card(null, h(".play-controls", menus), h(".row.apart", size, redraw))),
    ),
  );
}

/** A tone and a sentence, for the last frame. */
function verdict({ diverged, activation, frames }, { validation_accuracy, validation_loss, training_loss }) {
  if (diverged) return ["warn", "Training diverged: the loss blew up after this point. Lower the learning rate."];
  const score = `It gets ${percent(validation_accuracy, 1)} of the validation points right.`;
  if (activation === "identity") {
    return ["", `${score} With no activation the boundary stays straight, however many layers there are.`];
  }
  const best = Math.min(...frames.map((frame) => frame.validation_loss));
  if (validation_loss > best + 0.05 && training_loss < best) {
    return ["warn", `${score} The validation loss was lower earlier on, a sign of overfitting.`];
  }
  if (validation_accuracy >= 0.9) return ["good", `The network has learned the pattern. ${score}`];
  return ["", `${score} Try more units, another optimiser or another learning rate.`];
}

function lossCurves(frames, at) {
  const curves = [["first", "training_loss", "Training"], ["second", "validation_loss", "Validation"]];
  const top = Math.max(0.8, ...frames.flatMap((frame) => [frame.training_loss, frame.validation_loss]));
  const axes = { across: ["Epoch", [0, Math.max(5, frames.at(-1).epoch)]], up: ["Loss", [0, top]] };
  const chart = plot({ label: "Training and validation loss by epoch", ...axes, height: 170 }, ({ line, dot }) =>
    curves.map(([kind, loss]) => {
      const points = frames.slice(0, at + 1).map((frame) => [frame.epoch, frame[loss]]);
      return [line(kind, points), dot(kind, points.at(-1), 3)];
    }),
  );
  const keys = curves.map(([kind, loss, name]) => [
    svg(`polyline.${kind}`, { points: "1,6 23,6" }),
    `${name} ${figure(frames[at][loss], 3)}`,
  ]);
  return [chart, legend(...keys)];
}

function legend(...keys) {
  const sample = (mark) => svg("svg.play-plot", { viewBox: "0 0 24 12", "aria-hidden": true }, mark);
  return h(".play-legend.small.muted", keys.map(([mark, words]) => h("span", sample(mark), words)));
}
