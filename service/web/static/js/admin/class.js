// How a bank's learners have been getting on.

import { api, path } from "../api.js";
import { h } from "../dom.js";
import { dayName, percent } from "../format.js";
import { field, select } from "../forms.js";
import { card, empty, stats, table } from "../ui.js";
import { bankPage, getBank } from "./frame.js";
import { listing } from "./listing.js";

const PERIODS = [[7, "The last week"], [30, "The last 30 days"], [366, "The last year"]];

export default async function classView({ params }) {
  const bank = await getBank(params.bank);
  let view;
  const all = await listing({
    filters: field("Period", select("days", PERIODS, { value: 30 })),
    async fetchPage(query) {
      const { learners, ...rest } = await api.get(path`/banks/${bank.slug}/class`, query);
      view = rest;
      return learners;
    },
    draw: (learners) => [overview(view), card("Learners", learnerTable(learners))],
    none: empty({ symbol: "progress", title: "Nobody has joined yet", text: "Publish the bank under Share." }),
  });
  return bankPage(bank, "Class", all);
}

function overview({ days, mistakes }) {
  const total = (name) => days.reduce((sum, day) => sum + day[name], 0);
  const figures = { Answers: total("answers"), Right: percent(total("correct"), total("answers")), "Active days": days.length };
  const byDay = days.toReversed().map((day) => [dayName(day.study_day), day.learners, ...activity(day)]);
  const made = mistakes.map(({ name, count }) => [name, count]);
  return h(
    ".columns",
    card(
      "Activity",
      stats(figures),
      days.length > 0 && h("details", h("summary", "Day by day"), table(["Day", "Learners", "Answers", "Right"], byDay)),
    ),
    card("Commonest mistakes", made.length ? table(["Mistake", "Made"], made) : h("p.muted", "None in this period.")),
  );
}

const activity = ({ answers, correct }) => [answers, percent(correct, answers)];

function learnerTable(learners) {
  const row = (each) => [each.email, ...activity(each), each.last_study_day ? dayName(each.last_study_day) : "–"];
  return table(["Learner", "Answers", "Right", "Last studied"], learners.map(row));
}
