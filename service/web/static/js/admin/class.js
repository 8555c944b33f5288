// How a bank's learners have been getting on.

import { api, path } from "../api.js";
import { h } from "../dom.js";
import { dayName, percent, plural } from "../format.js";
import { field, select } from "../forms.js";
import { card, empty, entry, list, stats, table } from "../ui.js";
import { bankPage, getBank, sampleNotice } from "./frame.js";
import { listing } from "./listing.js";

const PERIODS = [[7, "The last week"], [30, "The last 30 days"], [366, "The last year"]];

export default async function classView({ params }) {
  const bank = await getBank(params.bank);
  const all = await listing({
    filters: field("Period", select("days", PERIODS, { value: 30 })),
    async fetchPage(query) {
      const { learners, ...rest } = await api.get(path`/banks/${bank.slug}/class`, query);
      return { ...learners, ...rest };
    },
    draw: (learners, view) => [
      sampleNotice(view.sample, "Activity and mistakes"),
      overview(view),
      h("h2", "Learners"),
      list(learners.map(learnerRow)),
    ],
    none: empty({ symbol: "progress", title: "Nobody has joined yet", text: "Publish the bank under Share." }),
  });
  return bankPage(bank, "Class", all);
}

function overview({ days, mistakes }) {
  const total = (name) => days.reduce((sum, day) => sum + day[name], 0);
  const [answers, correct] = [total("answers"), total("correct")];
  const row = (day) => [dayName(day.study_day), day.learners, day.answers, percent(day.correct, day.answers)];
  const byDay = table(["Day", "Learners", "Answers", "Right"], days.toReversed().map(row));
  const made = mistakes.map(({ name, count }) => [name, count]);
  return h(
    ".columns",
    card(
      "Activity",
      stats({ Answers: answers, Right: percent(correct, answers), "Active days": days.length }),
      days.length > 0 && h("details", h("summary", "Day by day"), byDay),
    ),
    card("Commonest mistakes", made.length ? table(["Mistake", "Made"], made) : h("p.muted", "None in this period.")),
  );
}

function learnerRow({ email, answers, correct, last_study_day }) {
  if (!answers) return entry({ title: email, detail: "No answers in this period" });
  const figures = `${plural(answers, "answer")} · ${percent(correct, answers)} right`;
  return entry({ title: email, detail: `${figures} · last on ${dayName(last_study_day)}` });
}
