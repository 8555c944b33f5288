// A question, the way to answer it, and its feedback: for review, practice, tests and previews.
// What a learner has `given` is {option_ids} or {value}.

import { h, rich } from "../dom.js";
import { plural } from "../format.js";
import { field, input } from "../forms.js";
import { icon } from "../icons.js";
import { card } from "../ui.js";

export const isBlank = (given) => !given.option_ids?.length && !given.value;

export function stem(question) {
  const figure = question.figure && h("figure.figure");
  if (figure) figure.innerHTML = question.figure.svg; // drawn by the server's own code
  return h(".stack", rich(question.stem, ".stem"), figure);
}

/** The options, or a box to type in. Put it in a form, and read that with `givenIn`. */
export function answerInput(question, given = {}) {
  if (!question.options.length) {
    const typing = { value: given.value, autocomplete: "off", autocapitalize: "off", maxlength: 60 };
    return field("Your answer", input("value", { ...typing, autofocus: true }), formatHint(question.value_format));
  }
  const type = question.multiple ? "checkbox" : "radio";
  const options = question.options.map(({ id, text }) =>
    h(
      "label.option",
      input("option_ids", { type, value: id, checked: given.option_ids?.includes(id) }),
      h("span.letter", id),
      rich(text, "span"),
    ),
  );
  const legend = question.multiple ? h("legend", "Choose all that apply") : h("legend.unseen", "Choose one");
  return h("fieldset", legend, h(".options", options));
}

export function givenIn(form) {
  const data = new FormData(form);
  return data.has("value") ? { value: data.get("value").trim() } : { option_ids: data.getAll("option_ids") };
}

/** A letter or a digit chooses an option. Says whether the key was one of them. */
export function chooseByKey(form, key) {
  const options = [...form.querySelectorAll("[name=option_ids]")];
  const option = options.find((each, place) => key === each.value || key === String(place + 1));
  option?.click();
  option?.focus();
  return Boolean(option);
}

/** From {keys: what they do}. */
export function keysLegend(keys) {
  return h("p.keys", Object.entries(keys).map(([key, meaning]) => h("span", h("kbd", key), ` ${meaning}`)));
}

/** The key of an event, unless it is meant for a text box or for the browser. */
export function shortcutOf(event) {
  const typing = event.target.matches("textarea, input:not([type=radio], [type=checkbox])");
  return typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat ? null : event.key.toLowerCase();
}

/** The learner's own mistake first, then the worked solution, then the other options. */
export function feedback(given, marked) {
  const chosen = marked.options.filter((option) => given.option_ids?.includes(option.id));
  const explained = marked.diagnosis ? chosen : [];
  const others = marked.options.filter((option) => !option.correct && option.why_not && !explained.includes(option));
  return [
    verdict(given, chosen, marked),
    marked.solution && card("Worked solution", rich(marked.solution)),
    others.length > 0 && card(given.value ? "Common slips" : "The other options", h("ul.options", others.map(whyNot))),
  ];
}

function verdict(given, chosen, marked) {
  let [tone, symbol, title] = marked.correct ? ["good", "right", "Correct"] : ["bad", "close", "Not quite"];
  // Offline, a typed answer is not marked.
  if (isBlank(given) || marked.correct === null) [tone, symbol, title] = ["", "lessons", "Here is the answer"];
  const keys = marked.options.filter((option) => option.correct);
  const stated = (label, options, value) =>
    h(".stated", h("strong", label), options.length ? options.map((option) => rich(option.text)) : String(value));
  return h(
    `section.verdict.stack.tight.${tone}`,
    h("h2", { tabindex: -1 }, icon(symbol), title),
    !marked.correct && !isBlank(given) && stated("You answered:", chosen, given.value),
    marked.diagnosis && rich(marked.diagnosis.why_not),
    stated(keys.length > 1 ? "Answers:" : "Answer:", keys, marked.right_value),
  );
}

function whyNot(option) {
  return h("li.other", h("span.letter", option.id), rich(option.text), rich(option.why_not, ".muted"));
}

function formatHint({ unit, decimals }) {
  if (unit === "count") return "A whole number.";
  const places = decimals ? `To ${plural(decimals, "decimal place")}. ` : "";
  return `${places}A fraction${unit === "probability" ? " or a percentage" : ""} is fine too.`;
}
