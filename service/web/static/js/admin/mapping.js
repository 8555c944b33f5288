// Saying what a spreadsheet's columns hold.

import { h, show } from "../dom.js";
import { field, form, select } from "../forms.js";

const LAYOUTS = {
  keyed: { name: "Options and a key", single: { key: "Key" }, lists: { options: "Option" } },
  sorted: { name: "Right and wrong answers", lists: { correct: "Right", wrong: "Wrong" } },
  plain: { name: "A number, or true or false", single: { key: "Answer", tolerance: "Give or take" } },
};
const EXTRAS = { solution: "Solution", topic: "Topic", tags: "Tags", id: "Id", type: "Type", retired: "Retired" };
const FIELDS = ["question", "key", "options", "correct", "wrong", "feedback", "tolerance", ...Object.keys(EXTRAS)];
const NOTATIONS = [
  ["", "Work it out"],
  ["letter", "Letters"],
  ["number", "Numbers from 1"],
  ["number-from-0", "Numbers from 0"],
  ["text", "The option’s text"],
];
const MARKUPS = [["", "Work it out"], ["plain", "Plain text"], ["markdown", "Markdown"], ["html", "HTML"]];

/** `apply` gets the API's FIELD=COLUMN pairs. */
export function mappingForm(sheets, apply) {
  const body = h(".stack");
  const sheet = () => sheets[which.selectedIndex];
  const choose = () => show(body, sheetFields(sheet()));
  const which = select("sheet", sheets.map(({ name }) => [name, name]), { onchange: choose });
  function submit(values, data) {
    // An empty field is sent too, or it would be guessed. 001 cannot be taken for a heading such as 1 or A.
    const columns = (name) => data.getAll(name).filter(Boolean).map((number) => number.padStart(3, "0"));
    const settings = ["sheet", "header", "key-as", "markup"].filter((name) => values[name]);
    // Stating the id column would vouch for ids that only number the rows, and so overwrite other files' items.
    const stated = FIELDS.filter((name) => name !== "id" || values.id !== String(sheet().columns?.id));
    const pairs = stated.map((name) => `${name}=${columns(name)}`);
    return apply([...pairs, ...settings.map((name) => `${name}=${values[name]}`)]);
  }
  choose();
  const fields = [sheets.length > 1 && field("Sheet", which, "Only this sheet will be imported."), body];
  return form({ label: "Preview with these columns", submit, kind: "" }, fields);
}

function sheetFields(sheet) {
  const found = { ...sheet.columns };
  const rows = sheet.rows.map(({ number, cells }) => [number, `Row ${number}: ${cells.join(", ").slice(0, 60)}`]);
  const header = select("header", [...rows, ["none", "There are none"]], { value: sheet.header ?? "none" });
  const layouts = Object.entries(LAYOUTS).map(([value, { name }]) => [value, name]);
  const likeliest = found.correct ? "sorted" : found.key && !found.options ? "plain" : "keyed";
  const layout = select("layout", layouts, { value: likeliest });
  const main = h(".stack");
  const extras = h(".stack");

  function draw() {
    const choices = [["", "None"], ...columnNames(sheet, header.value)];
    const dropdown = (name, label, value) => {
      const control = select(name, choices, { value, required: ["question", "key"].includes(name) });
      control.onchange = () => {
        const peers = [...control.form.querySelectorAll(`[name=${name}]`)];
        found[name] = peers.map((each) => each.value).filter(Boolean);
      };
      return field(label, control);
    };
    const singles = (labels) =>
      Object.entries(labels).map(([name, label]) => dropdown(name, label, found[name]?.[0]));
    // A list always ends with an empty dropdown, for one more column.
    const several = ([name, label]) => {
      const next = (value, index) => dropdown(name, `${label} ${index + 1}`, value);
      const onchange = () => row.lastChild.lastChild.value && row.append(next("", row.children.length));
      const row = h(".inline-fields", { onchange }, [...(found[name] ?? [""]), ""].map(next));
      return row;
    };
    const { single = {}, lists = {} } = LAYOUTS[layout.value];
    show(main, h(".inline-fields", singles({ question: "Question", ...single })), Object.entries(lists).map(several));
    show(extras, h(".inline-fields", singles(EXTRAS)), several(["feedback", "Feedback on option"]));
  }
  header.onchange = layout.onchange = draw;
  draw();
  const settings = [
    field("Keys are", select("key-as", NOTATIONS)),
    field("Cells hold", select("markup", MARKUPS)),
  ];
  return [
    h(".columns", field("Headings are in", header), field("Each row has", layout)),
    main,
    h(".inline-fields", settings),
    h("details", h("summary", "Solutions, topics and other columns"), extras),
  ];
}

/** [number, name] for each column: its heading, or else its first cell. */
function columnNames({ rows }, header) {
  const headings = rows.find(({ number }) => String(number) === header)?.cells ?? [];
  return Array.from({ length: Math.max(...rows.map(({ cells }) => cells.length)) }, (_, index) => {
    const example = rows.map(({ cells }) => cells[index]).find(Boolean) ?? "empty";
    return [index + 1, headings[index] || `Column ${index + 1}: ${example}`];
  });
}
