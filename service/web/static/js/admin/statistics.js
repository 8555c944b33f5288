// How each item has fared.

import { api, path } from "../api.js";
import { h } from "../dom.js";
import { percent, plural } from "../format.js";
import { badge, empty, link, list, notice, stats, table } from "../ui.js";
import { bankPage, getBank, itemAddress, sampleNotice } from "./frame.js";
import { listing } from "./listing.js";

const LEAD =
  "From each learner’s first answer to an item’s current version. " +
  "Discrimination, from −1 to 1, is high when stronger learners do better, and needs 10 learners.";

export default async function statistics({ params }) {
  const bank = await getBank(params.bank);
  const all = await listing({
    fetchPage: (query) => api.get(path`/banks/${bank.slug}/statistics`, query),
    draw: (items, { sample }) => [sampleNotice(sample, "These figures"), list(items.map((item) => row(bank, item)))],
    none: empty({ symbol: "progress", title: "No items yet" }),
  });
  return bankPage(bank, "Statistics", h("p.muted", LEAD), all);
}

function row(bank, { item_id, excerpt, learners, facility, discrimination, options, mistakes, suspected_key }) {
  const right = percent(facility * learners, learners);
  const summary = h(
    "summary",
    excerpt ?? item_id,
    " ",
    badge(learners ? `${right} of ${plural(learners, "learner")}` : "Not answered"),
    suspected_key && badge("Check the key", "warn"),
  );
  const chosen = options.map(({ text, correct, count }) => [[text, " ", correct && badge("Key", "good")], count]);
  const body = h(
    ".stack",
    suspected_key && notice("warn", `Most of the stronger learners chose “${suspected_key}”.`),
    stats({ Learners: learners, Right: right, Discrimination: discrimination?.toFixed(2) ?? "–" }),
    options.length > 0 && table(["Option", "Chosen"], chosen),
    mistakes.length > 0 && table(["Mistake", "Made"], mistakes.map(({ name, count }) => [name, count])),
    h("", link(itemAddress(bank, item_id), "Edit item")),
  );
  return h(".entry", h("details", summary, body));
}
