// Every bank, and making a new one.

import { api } from "../api.js";
import { plural } from "../format.js";
import { field, form, input } from "../forms.js";
import { button, dialog, entry, list } from "../ui.js";
import { adminPage, bankAddress, bankBadge } from "./frame.js";
import { listing } from "./listing.js";

export default async function banks() {
  const all = await listing({ fetchPage: (query) => api.get("/banks", query), draw: (page) => list(page.map(row)) });
  return adminPage("Banks", button("New bank", () => dialog("New bank", newBank), "primary"), all);
}

function row(bank) {
  const detail = plural(bank.item_count, "item");
  return entry({ title: bank.title, detail, aside: bankBadge(bank), href: bankAddress(bank) });
}

function newBank(close) {
  const slug = input("slug", { required: true, maxlength: 64, pattern: "[a-z0-9][a-z0-9_\\-]*" });
  // A default value gives way to whatever is typed.
  const oninput = ({ target }) => {
    slug.defaultValue = (target.value.toLowerCase().match(/[a-z0-9]+/g) ?? []).join("-").slice(0, 64);
  };
  async function submit(details) {
    location.hash = bankAddress(await api.post("/banks", details), "/import");
  }
  return form(
    { label: "Create", submit, beside: button("Cancel", () => close(), "quiet") },
    field("Title", input("title", { required: true, maxlength: 200, oninput })),
    field("Short name", slug, "For addresses and file names: lower-case letters, digits, - and _. It cannot change."),
  );
}
