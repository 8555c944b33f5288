// Who can join a bank, how it is described, and downloading it.

import { LONG_WAIT, api, path, send } from "../api.js";
import { h, show } from "../dom.js";
import { plural } from "../format.js";
import { choice, copyLink, field, form, group, input, select } from "../forms.js";
import { render } from "../router.js";
import { button, card, confirm, notice, toast } from "../ui.js";
import { bankPage, getBank } from "./frame.js";

const FORMATS = [
  ["yaml", "YAML (keeps everything)"],
  ["json", "JSON (keeps everything)"],
  ["csv", "Spreadsheet (CSV)"],
  ["moodle-xml", "Moodle XML"],
  ["gift", "GIFT"],
  ["qti", "QTI 1.2"],
  ["anki", "Anki deck"],
  ["paper", "Printable paper"],
  ["paper-key", "The paper’s key"],
];

export default async function share({ params }) {
  const bank = await getBank(params.bank);
  async function change(changes) {
    await api.patch(path`/banks/${bank.slug}`, changes);
    toast("Saved.");
    await render();
  }
  const left = h(".stack", bank.published && bank.join_code && joinCode(bank, change), access(bank, change));
  return bankPage(bank, "Share", h(".columns", left, h(".stack", details(bank, change), exporting(bank))));
}

function access(bank, change) {
  const current = bank.published ? (bank.join_code ? "code" : "open") : "draft";
  const option = (value, label, detail) =>
    choice(label, detail, { type: "radio", name: "who", value, checked: value === current });
  function submit({ who }) {
    // Asking for a code again would end the one that has been handed out.
    const needs_code = { draft: null, open: false, code: bank.join_code ? null : true }[who];
    return change({ published: who !== "draft", needs_code });
  }
  const options = group(
    "Who can see this bank?",
    option("draft", "Only admins", "It is a draft."),
    option("code", "Learners with the join code", "You get a code and a link to hand out."),
    option("open", "Every learner", "Anyone with an account can join."),
  );
  return card("Publish", form({ label: "Apply", submit }, options));
}

function joinCode(bank, change) {
  const address = input("link", { readonly: true, value: new URL(`#/courses?code=${bank.join_code}`, location).href });
  const copy = async () => toast(await copyLink(address));
  async function renew() {
    const effect = "The old code and link stop working. Those who have joined stay.";
    if (await confirm("Make a new code?", effect, "Make a new code")) await change({ needs_code: true });
  }
  return card(
    "Join code",
    h("p.join-code", bank.join_code),
    field("Share link", address),
    h(".row", button("Copy link", copy, "primary"), button("New code", renew, "quiet")),
  );
}

function details(bank, submit) {
  const fields = [
    field("Title", input("title", { value: bank.title, required: true, maxlength: 200 })),
    field("Description", h("textarea", { name: "description", value: bank.description, maxlength: 10_000 })),
  ];
  return card("Details", form({ label: "Save details", submit, kind: "" }, fields));
}

function exporting(bank) {
  const outcome = h("", { "aria-live": "polite" });
  async function submit(query) {
    const reply = await send("GET", path`/banks/${bank.slug}/export`, { query, ...LONG_WAIT });
    const [, download] = reply.headers.get("Content-Disposition").match(/filename="(.+)"/);
    const href = URL.createObjectURL(await reply.blob());
    h("a", { href, download }).click();
    URL.revokeObjectURL(href);
    const warnings = Number(reply.headers.get("Export-Warnings"));
    const lost = `${plural(warnings, "warning")}: this format cannot hold everything. YAML and JSON can.`;
    show(outcome, warnings > 0 && notice("warn", lost));
  }
  const number = (name, value, min, max) => input(name, { type: "number", value, min, max, required: true });
  const fields = [
    field("Format", select("format", FORMATS)),
    h(
      ".inline-fields",
      field("Variants", number("variants", 5, 1, 1000), "Of each family or template."),
      field("Seed", number("seed", 0, 0, 1e9), "The same seed gives the same questions."),
    ),
  ];
  return card("Export", form({ label: "Download", submit, kind: "" }, fields), outcome);
}
