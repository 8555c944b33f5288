// The learner's cards. All are fetched, so that searching is instant, but only some are drawn.

import { studyDay } from "../account.js";
import { api, path } from "../api.js";
import { h, show, stylesheet } from "../dom.js";
import { plural, relativeDay } from "../format.js";
import { field, input, select } from "../forms.js";
import { lessonAddress } from "../study/menu.js";
import * as pack from "../study/pack.js";
import { badge, button, card, confirm, empty, link, list, page, toast } from "../ui.js";

await stylesheet("learning");

const AT_ONCE = 50;
const NEVER = "9999";

const FILTERS = new Map([
  ["all", { label: "All cards", fits: () => true, none: "A card appears here once you have answered it." }],
  ["leeches", { label: "Slipping", fits: (each) => each.leech, none: "No card keeps being forgotten." }],
  ["suspended", { label: "Suspended", fits: (each) => each.suspended, none: "No card is suspended." }],
  ["buried", { label: "Skipped today", fits: (each) => each.buried, none: "No card has been skipped today." }],
]);

export default async function cards({ query }) {
  const all = (await api.list("/cards")).sort((a, b) => (a.due_on ?? NEVER).localeCompare(b.due_on ?? NEVER));
  const value = FILTERS.has(query.get("show")) ? query.get("show") : "all";
  const filter = select("show", [...FILTERS].map(([name, { label }]) => [name, label]), { value, onchange });
  const search = input("search", { type: "search", oninput: draw });
  const count = h("p.muted.small", { role: "status" });
  const found = h(".stack");

  function onchange() {
    history.replaceState(null, "", `#/cards?show=${filter.value}`);
    draw();
  }
  function draw() {
    const [{ fits, none }, sought] = [FILTERS.get(filter.value), search.value.trim().toLowerCase()];
    const named = (each) => `${each.title} ${each.topic ?? ""}`.toLowerCase().includes(sought);
    const fitting = all.filter((each) => fits(each) && named(each));
    show(count, fitting.length ? `${plural(fitting.length, "card")}, soonest due first` : "0 cards");
    const text = sought ? "None matches your search." : none;
    show(found, fitting.length ? growing(fitting) : card(null, empty({ title: "No cards here", text })));
  }
  draw();
  const controls = h(".pair", field("Show", filter), field("Search", search));
  return page({ title: "My cards", back: ["#/progress", "Progress"] }, controls, count, found);
}

function growing(fitting) {
  const rows = list([]);
  const more = button("Show more", () => grow()[0].querySelector("summary").focus());
  function grow() {
    const [from, today] = [rows.children.length, studyDay()];
    const added = fitting.slice(from, from + AT_ONCE).map((each) => h("li", row(each, today)));
    rows.append(...added);
    more.hidden = rows.children.length === fitting.length;
    return added;
  }
  grow();
  return [rows, more];
}

/** A changed card stays where it is, even if it no longer fits the filter, so that the change can be taken back. */
function row(scheduled, today) {
  const address = path`/cards/${scheduled.bank}/${scheduled.item_id}`;
  const [summary, body] = [h("summary.entry"), h(".stack")];
  function changed(now) {
    Object.assign(scheduled, now);
    pack.outdate();
    draw();
    summary.focus();
  }
  const change = (label, changes) => button(label, () => api.patch(address, changes).then(changed));
  async function reset() {
    const text = `“${scheduled.title}” will start again as a new card. Your past answers stay in your history.`;
    if (!(await confirm("Reset this card?", text, "Reset"))) return;
    changed(await api.post(`${address}/reset`));
    toast("The card is new again.");
  }
  function draw() {
    const { topic, due_on, suspended, buried, leech, interval_days, lapses } = scheduled;
    const due = due_on ? `due ${relativeDay(due_on, today)}` : "new";
    const detail = h(".muted.small", [topic, !suspended && due].filter(Boolean).join(" · "));
    const state = suspended ? badge("Suspended") : buried ? badge("Skipped") : leech && badge("Slipping", "warn");
    show(summary, h("", h("strong", scheduled.title), detail), state);
    const actions = [
      topic && link(lessonAddress(scheduled), "Lesson"),
      change(suspended ? "Resume" : "Suspend", { suspended: !suspended }),
      buried && change("Bring back today", { buried: false }),
      due_on && button("Reset", reset, "quiet"),
    ];
    const record = `Its gap is ${plural(interval_days, "day")}. Forgotten ${plural(lapses, "time")}.`;
    show(body, due_on && h("p.muted.small", record), h(".row", actions));
  }
  draw();
  return h("details.fold", summary, body);
}
