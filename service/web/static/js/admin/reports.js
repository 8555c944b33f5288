// What learners say is wrong with a bank's questions.

import { api, path } from "../api.js";
import { h } from "../dom.js";
import { momentName } from "../format.js";
import { field, select } from "../forms.js";
import { button, card, empty, link, toast } from "../ui.js";
import { bankPage, getBank, itemAddress } from "./frame.js";
import { listing } from "./listing.js";
import { withKey } from "./preview.js";

export default async function reports({ params }) {
  const bank = await getBank(params.bank);
  const all = await listing({
    filters: field("Show", select("closed", [["false", "Open reports"], ["true", "Closed reports"]])),
    fetchPage: (query) => api.get(path`/banks/${bank.slug}/reports`, query),
    draw: (page) => page.map((report) => reportCard(bank, report)),
    none: empty({ symbol: "flag", title: "No reports here", text: "Learners can report any question." }),
  });
  return bankPage(bank, "Reports", all);
}

function reportCard(bank, report) {
  let { closed } = report;
  const label = () => (closed ? "Reopen" : "Close report");
  const toggle = button(label(), async () => {
    await api.patch(path`/reports/${report.id}`, { closed: !closed });
    closed = !closed;
    toggle.textContent = label();
    toast(closed ? "Closed." : "Reopened.");
  });
  return card(
    null,
    h("p.muted.small", `${report.email} · ${momentName(report.created_at)}`),
    h("p.verbatim", report.comment),
    h("details", h("summary", "The question as they saw it"), withKey(report)),
    h(".row", link(itemAddress(bank, report.item_id), "Edit item"), toggle),
  );
}
