// From a file to a bank's items: choose it, check what would happen, and confirm.

import { LONG_WAIT, api, latestWins, path } from "../api.js";
import { h, show } from "../dom.js";
import { plural } from "../format.js";
import { form, input } from "../forms.js";
import { card, link, loading, notice, stats } from "../ui.js";
import { bankAddress, bankPage, getBank } from "./frame.js";
import { mappingForm } from "./mapping.js";
import { withKey } from "./preview.js";

const MOST_BYTES = 200_000_000;
const MOST_NOTES = 200;
const FORMATS = "CSV, TSV, XLSX, GIFT, Aiken, Moodle XML, QTI, Blackboard, YAML or JSON, up to 200 MB.";

export default async function importing({ params, signal }) {
  const bank = await getBank(params.bank);
  const work = h(".stack");
  const name = h("strong", "Drop a file here, or choose one");

  function choose(file) {
    if (!file) return;
    name.textContent = file.name;
    zone.classList.add("chosen");
    picker.value = ""; // so that the same file can be chosen again once it is mended
    show(work, check(bank, file, signal));
  }
  const picker = input("file", { type: "file", onchange: () => choose(picker.files[0]) });
  const dragging = (over) => (event) => {
    event.preventDefault();
    zone.classList.toggle("over", over);
    if (event.type === "drop") choose(event.dataTransfer.files[0]);
  };
  const events = { ondragover: dragging(true), ondragleave: dragging(false), ondrop: dragging(false) };
  const zone = h("label.drop.stack.tight.centred", events, name, h("span.muted.small", FORMATS), picker);
  return bankPage(bank, "Import", zone, work);
}

/** An element that fills itself in as the server replies. */
function check(bank, file, signal) {
  const columns = h("details.card", { hidden: true }, h("summary", "Columns"));
  const outcome = h(".stack", { "aria-live": "polite" }, loading());
  const upload = (to, query) =>
    api.post(to, file, { query: { filename: file.name, ...query }, ...LONG_WAIT, signal });
  const imports = path`/banks/${bank.slug}/imports`;

  function refuse(problem) {
    columns.open = true;
    show(outcome, notice("bad", h("p.verbatim", problem.message)));
  }
  const ifLatest = latestWins();
  const showLatest = (content) => ifLatest(content, (ready) => show(outcome, ready));
  function preview(column) {
    show(outcome, loading());
    return showLatest(dryRun(column));
  }
  async function dryRun(column) {
    const report = await upload(imports, { column, dry_run: true });
    const questions = await Promise.all(report.preview.map(sample));
    const submit = async () => {
      const done = await upload(imports, { column });
      columns.hidden = true;
      show(outcome, imported(bank, done)).querySelector("a").focus();
    };
    const count = report.created + report.updated + report.unchanged;
    const lead = bank.published ? "This bank is published, so learners get them at once." : "Nothing is saved yet.";
    const confirmation = count ? form({ label: `Import ${plural(count, "item")}`, submit }, h("p.muted", lead)) : null;
    return [
      card("What will be imported", figures(report), notes(report), confirmation),
      count > 0 && [h("h2", "The first few"), h(".columns", questions)],
    ];
  }
  function askForColumns(message) {
    columns.open = true;
    showLatest(notice("warn", message));
  }
  async function start() {
    if (file.size > MOST_BYTES) throw new Error("This file is over 200 MB. Split it, and import each part.");
    const { items: sheets } = await upload("/previews/sheets");
    if (!sheets.length) return preview();
    columns.hidden = false;
    columns.append(mappingForm(sheets, (column) => preview(column).catch(refuse)));
    // What is confirmed must be what was previewed.
    columns.onchange = () => askForColumns("Choose the columns, then preview them.");
    if (sheets.some((sheet) => sheet.columns)) return preview();
    askForColumns("These headings are not recognised. Choose the column that holds each part of a question.");
  }
  start().catch(refuse);
  return [columns, outcome];
}

async function sample(item) {
  return card(null, await api.post("/previews", item).then(withKey, (problem) => `No preview. ${problem.message}`));
}

function figures({ created, updated, unchanged, skipped }) {
  return stats({ New: created, Changed: updated, Unchanged: unchanged, Skipped: skipped.length });
}

function notes({ skipped, warnings }) {
  const some = (tone, title, all) => {
    const lines = all.slice(0, MOST_NOTES).map(({ where, reason }) => h("li", h("strong", `${where}: `), reason));
    const rest = all.length > MOST_NOTES && h("li", `And ${(all.length - MOST_NOTES).toLocaleString()} more.`);
    const details = h("details", { open: all.length <= 5 }, h("summary", title), h("ul.notes", lines, rest));
    return all.length > 0 && notice(tone, details);
  };
  return [
    some("bad", `${skipped.length.toLocaleString()} skipped`, skipped),
    some("warn", plural(warnings.length, "warning"), warnings),
  ];
}

function imported(bank, report) {
  const share = !report.published && link(bankAddress(bank, "/share"), "Publish and share", "primary");
  return card("Imported", figures(report), notes(report), h(".row", share, link(bankAddress(bank), "See the items")));
}
