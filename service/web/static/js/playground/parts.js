// What the three playgrounds share: their frame, their controls and how they call the server.

import { api } from "../api.js";
import { h, show, stylesheet } from "../dom.js";
import { field, select } from "../forms.js";
import { button, page } from "../ui.js";
import { PLAYGROUNDS } from "./links.js";

await stylesheet("playground");

/** With `least` decimals, or up to `most` if it needs them, and a true minus sign. */
export function figure(value, least = 2, most = least) {
  const digits = { minimumFractionDigits: least, maximumFractionDigits: most, signDisplay: "negative" };
  return value.toLocaleString("en-GB", digits).replace("-", "−");
}

/** The same, in brackets if it is negative, to follow an operator. */
export const operand = (...given) => figure(...given).replace(/−.*/, "($&)");

/** Short enough for an axis: 0.25, 120, 1.2K. */
export const compact = (value) => value.toLocaleString("en", { notation: "compact" }).replace("-", "−");

export function playground(name, lead, ...content) {
  const current = PLAYGROUNDS.find(({ href }) => href.endsWith(name));
  const tabs = PLAYGROUNDS.map((each) => {
    return h("a", { href: each.href, "aria-current": each === current ? "page" : null }, each.title);
  });
  return page(
    { title: "Playground", back: ["#/lessons", "Lessons"], width: "wide" },
    h("nav.play-tabs", { "aria-label": "Playgrounds" }, tabs),
    h("p.muted", lead),
    content,
  );
}

/**
 * Keeps a screen in step with `settings`, with one request in flight: changes made meanwhile go in the next.
 * `change` merges in new settings, `draw` gets each result with the settings behind it, and `error` shows a failure.
 */
export async function connect(name, settings, signal, draw) {
  const error = h(".notice.bad.row.apart", { role: "alert" });
  let asking = false;
  let drawn;

  async function ask() {
    const sent = settings;
    draw(await api.post(`/playground/${name}`, sent, { signal }), sent);
    drawn = sent;
  }

  async function change(changes) {
    settings = { ...settings, ...changes };
    if (asking) return;
    asking = true;
    try {
      while (drawn !== settings) await ask();
      show(error);
    } catch (problem) {
      if (!signal.aborted) show(error, problem.message, button("Try again", change));
    }
    asking = false;
  }

  await ask();
  return { change, error };
}

/** A slider with a box to type in. A typed number may go past the slider's ends, as far as `limits`. */
export function slider(label, { value, min, max, decimals, limits = [min, max] }, changed) {
  const range = h("input", { type: "range", min, max, step: 10 ** -decimals, value, "aria-label": `${label} slider` });
  const box = h("input", { type: "number", min: limits[0], max: limits[1], step: "any", required: true });
  const mend = h("p.small.play-mend", { role: "status" });
  const element = h(".play-slider", field(label, box), range, mend);

  function check() {
    const { valid } = box.validity;
    box.ariaInvalid = !valid;
    mend.textContent = valid ? "" : `Type a number from ${limits.map((each) => figure(each, 0, 3)).join(" to ")}.`;
    return valid;
  }
  element.set = (to) => {
    box.value = to.toFixed(decimals);
    range.value = to;
    check();
  };
  range.oninput = () => {
    element.set(range.valueAsNumber);
    changed(range.valueAsNumber);
  };
  box.oninput = () => {
    if (!check()) return;
    range.value = box.value;
    changed(box.valueAsNumber);
  };
  element.set(value);
  return element;
}

/** `options` is a list of [value, label]. `changed` gets the value as it is there, and not as a string. */
export function menu(label, options, value, changed) {
  const onchange = ({ target }) => changed(options[target.selectedIndex][0]);
  return field(label, select(null, options, { value, onchange }));
}

export const ACTIVATIONS = [["sigmoid", "Sigmoid"], ["tanh", "Tanh"], ["relu", "ReLU"], ["identity", "None"]];
