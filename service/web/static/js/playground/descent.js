// A ball that rolls down a loss with two valleys.

import { h, show } from "../dom.js";
import { plural } from "../format.js";
import { group } from "../forms.js";
import { button, card, notice, stats } from "../ui.js";
import { connect, figure, operand, playground, slider } from "./parts.js";
import { player } from "./player.js";
import { extent, plot } from "./plot.js";

const FRAME_MS = 250;
const PRESETS = Object.entries({ Small: 0.05, Medium: 0.55, Large: 1 });
const FIRST = { learning_rate: PRESETS[0][1], start: -3.2 };

const ENDINGS = {
  local_minimum: ["warn", "the ball is stuck in the higher dip, a local minimum. No step took it over the ridge."],
  global_minimum: ["good", "the ball has settled in the lower valley, the global minimum."],
  unfinished: ["", "the ball is still closing in on the bottom. A rate nearer Medium gets there sooner."],
  bouncing: ["warn", "the ball is still bouncing from side to side. Each step overshoots the bottom."],
  diverged: ["warn", "the ball has flown off the curve. Its steps grew and grew: descent has diverged."],
};

export default async function descent({ signal }) {
  const [picture, ending, working] = [h(".stack"), h(".play-ending", { role: "status" }), h(".play-working")];
  let run;
  const { buttons, load } = player(FRAME_MS, signal, (at, ended) => {
    const { weight, loss } = run.path[at];
    const [tone, words] = ENDINGS[run.outcome];
    show(picture, valleys(run, at), stats({ Step: at, Weight: figure(weight), Loss: figure(loss) }));
    show(ending, ended && notice(tone, `After ${plural(at, "step")}, ${words}`));
    show(working, update(run, Math.max(1, at)));
  });

  const presets = PRESETS.map(([name, learning_rate]) =>
    button(name, () => {
      rate.set(learning_rate);
      change({ learning_rate });
    }),
  );
  const { change, error } = await connect("descent", FIRST, signal, (result, settings) => {
    run = { ...result, ...settings };
    presets.forEach((each, index) => (each.ariaPressed = PRESETS[index][1] === settings.learning_rate));
    load(result.path.length);
  });
  const setting = (label, name, min, max, decimals) =>
    slider(label, { value: FIRST[name], min, max, decimals }, (value) => change({ [name]: value }));
  const rate = setting("Learning rate", "learning_rate", 0.01, 1.5, 2);
  const controls = h(".play-controls", rate, setting("First weight", "start", -3.5, 5, 1));

  return playground(
    "descent",
    "The ball feels only the slope beneath it. The learning rate decides how far it steps.",
    error,
    h(
      ".columns",
      card(null, picture, buttons, ending),
      card(null, group("Try a learning rate", h(".play-buttons", presets)), controls, working),
    ),
  );
}

/** The working of one update, counted from 1. */
function update({ path, learning_rate }, step) {
  if (!path[step]) return h("p", "The slope here is flat, so the weight does not move.");
  const { weight, slope } = path[step - 1];
  const sum = `${figure(weight, 3)} − ${figure(learning_rate, 2, 6)} × ${operand(slope, 3)}`;
  return [
    h("p.muted", `Step ${step}: weight − rate × slope`),
    h("p", `${sum} = `, h("strong", figure(path[step].weight, 3))),
  ];
}

function valleys({ curve, path, local_minimum, global_minimum }, at) {
  const [across, [, top]] = extent(curve);
  const point = ({ weight, loss }) => [weight, loss];
  const visited = path.slice(0, at + 1).map(point);
  const label = `A loss with two valleys, and the ball at weight ${figure(path[at].weight)}`;
  return plot({ label, across: ["Weight", across], up: ["Loss", [-2, top]], height: 250 }, ({ line, dot, text }) => [
    line("first", curve),
    text("Local minimum", point(local_minimum), 20),
    text("Global minimum", point(global_minimum), 21),
    line("trail", visited),
    visited.map((each) => dot("footprint", each, 2.5)),
    dot("ball", visited.at(-1), 8),
    path[at].loss > top && text("The ball is above the chart", [1, top], -10),
  ]);
}
