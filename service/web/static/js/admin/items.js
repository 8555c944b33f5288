// Browsing a bank's items, and adding one.

import { api, path } from "../api.js";
import { h } from "../dom.js";
import { plural } from "../format.js";
import { field, input, select } from "../forms.js";
import { badge, button, dialog, empty, entry, link, list } from "../ui.js";
import { bankAddress, bankPage, getBank, itemAddress } from "./frame.js";
import { KINDS, kindOf } from "./kinds.js";
import { listing } from "./listing.js";

const EXCERPT_CHARACTERS = 160;

export default async function items({ params }) {
  const [bank, { topics }] = await Promise.all([getBank(params.bank), api.get(path`/banks/${params.bank}/syllabus`)]);
  const none = bank.item_count
    ? empty({ title: "No items match", text: "Try fewer words, or another topic." })
    : empty({
        symbol: "lessons",
        title: "No items here",
        text: "Bring in the questions that you already have, or add them one at a time.",
        action: link(bankAddress(bank, "/import"), "Import a file"),
      });
  const all = await listing({
    filters: [
      field("Search", input("search", { type: "search", maxlength: 200 })),
      field("Topic", select("topic", [["", "Every topic"], ...topics.map(({ name }) => [name, name])])),
      field("Show", select("retired", [["false", "In use"], ["true", "Retired"], ["", "Both"]])),
    ],
    fetchPage: (query) => api.get(path`/banks/${bank.slug}/items`, query),
    draw: (page) => list(page.map((item) => row(bank, item))),
    none,
  });
  const add = button("Add an item", () => chooseKind(bank), "primary");
  return bankPage(bank, "Items", h(".row.apart", h("p.muted", `${plural(bank.item_count, "item")} in use`), add), all);
}

function row(bank, item) {
  const text = (item.family ?? (item.template ?? item).stem).replaceAll(/!\[[^\]]*\]\([^)]*\)/g, "[picture]");
  return entry({
    title: text.length > EXCERPT_CHARACTERS ? `${text.slice(0, EXCERPT_CHARACTERS)}…` : text,
    detail: [KINDS[kindOf(item)].name, item.topic].filter(Boolean).join(" · "),
    aside: item.retired && badge("Retired"),
    href: itemAddress(bank, item.id),
  });
}

function chooseKind(bank) {
  const offer = ([kind, { name, detail }]) => entry({ title: name, detail, href: bankAddress(bank, `/new/${kind}`) });
  return dialog("Add an item", (close) => [
    list(Object.entries(KINDS).map(offer)),
    button("Cancel", () => close(), "quiet"),
  ]);
}
