// Controls that edit a draft in place. A place in it is a path such as "options.0.text", as in the API's errors.

import { h, show } from "../dom.js";
import { field } from "../forms.js";
import { button } from "../ui.js";

const split = (separator) => (text) => text.split(separator).map((each) => each.trim()).filter(Boolean);

export function controlsFor(draft) {
  const at = (keys) => keys.reduce((part, key) => part[key], draft);
  const get = (place) => at(place.split("."));
  function set(place, value) {
    const keys = place.split(".");
    at(keys.slice(0, -1))[keys.at(-1)] = value;
  }

  const control = (selector, parse, format = (value) => value, attributes = {}) => (label, place, hint, more) => {
    const oninput = ({ target }) => set(place, target.value.trim() ? parse(target.value) : undefined);
    const value = get(place) == null ? "" : format(get(place));
    return placed(place, field(label, h(selector, { ...attributes, ...more, value, oninput }), hint));
  };

  function check(label, place) {
    const oninput = ({ target }) => set(place, target.checked);
    return h("label.row", h("input", { type: "checkbox", checked: Boolean(get(place)), oninput }), label);
  }

  /** A list whose entries can be added and removed. `draw` gets an entry's place. */
  function parts(noun, place, draw) {
    const element = placed(place, h(".stack.tight"));
    const changing = (change) => () => {
      const next = change(get(place));
      redraw();
      (element.children[next]?.querySelector("input[type=text], textarea") ?? element.lastChild).focus();
      element.dispatchEvent(new Event("input", { bubbles: true }));
    };
    function part(_, index) {
      const name = `${noun} ${index + 1}`;
      const remove = changing((all) => void all.splice(index, 1));
      const top = h(".row.apart", h("h3", name), button("Remove", remove, "quiet", { "aria-label": `Remove ${name}` }));
      return h(".piece.stack.tight", { role: "group", "aria-label": name }, top, draw(`${place}.${index}`));
    }
    const add = button(`Add another ${noun.toLowerCase()}`, changing((all) => all.push({}) - 1));
    const redraw = () => show(element, get(place).map(part), add);
    return redraw();
  }

  return {
    line: control("input", String, String, { type: "text" }),
    formula: control("input.formula", String, String, { type: "text", spellcheck: "false" }),
    number: control("input", Number, String, { type: "number", step: "any" }),
    text: control("textarea", String),
    words: control("input", split(/[\s,]+/), (words) => words.join(" ")),
    lines: control("textarea.formula", split("\n"), (lines) => lines.join("\n"), { spellcheck: "false" }),
    check,
    parts,
  };
}

function placed(place, element) {
  element.dataset.place = place;
  return element;
}

/** Put each of a problem's errors as near its control as can be. Returns those that are about no one control. */
export function markFaults(form, problem) {
  for (const each of form.querySelectorAll(".fault")) each.remove();
  for (const each of form.querySelectorAll("[aria-invalid]")) each.ariaInvalid = null;
  if (!problem?.errors?.length) return problem ? [problem.message] : [];
  const holders = [...form.querySelectorAll("[data-place]")];
  holders.sort((a, b) => b.dataset.place.length - a.dataset.place.length);
  return problem.errors.flatMap(({ loc, msg, type }) => {
    const place = loc.slice(1).join(".");
    const holder = holders.find((each) => `${place}.`.startsWith(`${each.dataset.place}.`));
    const control = holder?.querySelector(":scope > :is(input, textarea)");
    holder?.append(h("p.fault", type === "missing" ? "Fill this in." : msg));
    control?.setAttribute("aria-invalid", true);
    return control ? [] : [msg];
  });
}
