// The kinds of item: what a new one starts as, and the fields that edit it.

import { api } from "../api.js";
import { h } from "../dom.js";
import { field } from "../forms.js";
import { card } from "../ui.js";

const MARKDOWN = "Markdown, with maths between dollar signs.";
const TALL = { rows: 3 };

const EXAMPLE_TEMPLATE = {
  variables: { w: { min: 2, max: 9 }, x: { min: 2, max: 9 }, b: { min: 1, max: 9 } },
  steps: ["product = w * x", "z = product + b"],
  stem: "A neuron has weight {{w}}, input {{x}} and bias {{b}}. What is its weighted sum?",
  solution: ["Multiply: ${{w}} × {{x}} {{= product}}$.", "Add the bias: ${{product}} + {{b}} {{= z}}$."],
  decimals: 0,
  mistakes: [
    { id: "drop-bias", instead: "z = product", why_not: "The bias is left out." },
    { id: "add-weight", instead: "product = w + x", why_not: "The weight is added to the input." },
    { id: "bias-twice", instead: "z = product + 2 * b", why_not: "The bias is added twice." },
  ],
};

export const KINDS = {
  choice: {
    name: "Multiple choice",
    detail: "A fixed question with options.",
    blank: { options: [{ correct: true }, {}] },
    fields: choiceFields,
  },
  number: { name: "Number", detail: "A fixed question with a typed answer.", blank: {}, fields: numberFields },
  template: {
    name: "Template",
    detail: "Your own formulas, with fresh numbers every time.",
    blank: { template: EXAMPLE_TEMPLATE },
    fields: templateFields,
  },
  family: { name: "Built-in family", detail: "A ready-made generator of questions.", blank: {}, fields: familyFields },
};

export const kindOf = (item) =>
  ["family", "template"].find((kind) => item[kind]) ?? (item.options ? "choice" : "number");

/** In a draft, a template's variables are a list, and each line of its solution is an object. */
export function draftOf(item) {
  const { version, ...draft } = structuredClone(item);
  if (draft.template) {
    const { variables, solution } = draft.template;
    draft.template.variables = Object.entries(variables).map(([name, range]) => ({ name, ...range }));
    draft.template.solution = solution.map((line) => (line.text ? line : { text: line }));
  }
  return draft;
}

export function itemOf(draft) {
  if (!draft.template) return draft;
  const variables = Object.fromEntries(draft.template.variables.map(({ name = "", ...range }) => [name, range]));
  if (Object.keys(variables).length < draft.template.variables.length) {
    throw new Error("Two variables have the same name. Give each its own.");
  }
  const solution = draft.template.solution.map(({ when, text = "" }) => (when ? { when, text } : text));
  return { ...draft, template: { ...draft.template, variables, solution } };
}

const solutionField = ({ text }) => text("Worked solution", "solution", "Optional. A numbered list gives hints.", TALL);

function choiceFields({ text, check, parts }) {
  const option = (at) => [
    text("Text", `${at}.text`),
    check("Correct", `${at}.correct`),
    text("Why it is wrong (optional)", `${at}.why_not`),
  ];
  return [
    card(null, text("Question", "stem", MARKDOWN, TALL)),
    card("Options", parts("Option", "options", option), check("Learners choose all that apply", "multiple")),
    card(null, solutionField({ text })),
  ];
}

function numberFields({ text, number }) {
  const key = h(".inline-fields", number("Answer", "answer"), number("Give or take", "tolerance"));
  return card(null, text("Question", "stem", MARKDOWN, TALL), key, solutionField({ text }));
}

function templateFields({ text, line, lines, formula, number, check, parts }) {
  const variable = (at) => [
    h(
      ".inline-fields",
      formula("Name", `${at}.name`),
      number("From", `${at}.min`),
      number("To", `${at}.max`),
      number("In steps of", `${at}.step`),
    ),
    lines("Or choices, one a line", `${at}.choices`),
  ];
  const onlyIf = (at) => formula("Only if (optional)", `${at}.when`);
  const mistake = (at) => [
    h(".inline-fields", line("Id", `${at}.id`), onlyIf(at)),
    formula("The step, worked wrongly", `${at}.instead`),
    text("Why it is wrong", `${at}.why_not`),
    check("Offer it rarely", `${at}.rare`),
  ];
  return [
    card(
      null,
      text("Question", "template.stem", `${MARKDOWN} {{name}} gives a value.`, TALL),
      lines("Steps", "template.steps", "One a line, as name = formula. The last is the answer."),
      h("", { "data-place": "template" }), // for faults that the server finds by trying the whole template
      lines("Conditions", "template.conditions", "Optional, one a line. Numbers are redrawn until all hold."),
      h(
        ".inline-fields",
        number("Decimal places", "template.decimals"),
        formula("Limit on options", "template.plausible", "Such as answer > 0."),
      ),
      check("The answer is a probability", "template.probability"),
    ),
    card("Variables", parts("Variable", "template.variables", variable)),
    card("Worked solution", parts("Line", "template.solution", (at) => [text("Text", `${at}.text`), onlyIf(at)])),
    card("Mistakes", parts("Mistake", "template.mistakes", mistake)),
  ];
}

async function familyFields(_, draft) {
  const families = await api.list("/families");
  draft.family ??= families[0].id;
  const groups = [...Map.groupBy(families, (family) => family.topic)].map(([label, members]) =>
    h("optgroup", { label }, members.map(({ id }) => h("option", id))),
  );
  const oninput = ({ target }) => (draft.family = target.value);
  const hint = "Leave the topic and tracks empty to use the family’s own.";
  return card(null, field("Family", h("select", { value: draft.family, oninput }, groups), hint));
}
