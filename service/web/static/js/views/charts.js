// The charts of progress. Each has its figures in words or a table too.

import { h } from "../dom.js";
import { addDays, dayName, percent, plural } from "../format.js";
import { lessonAddress } from "../study/menu.js";
import { table } from "../ui.js";

const WEEKS = 52;
const SHADES = 4;
const SHORT = { day: "numeric", month: "short" };

const total = (counts) => counts.reduce((sum, count) => sum + count, 0);
const picture = (selector, label, ...content) => h(selector, { role: "img", "aria-label": label }, content);
const figures = (label, ...content) => h("details.small", h("summary.muted", label), table(...content));
const key = (kind, label) => h("span.key", h(`i.${kind}`), label);

/** A column a week. A narrow screen shows only the later half. */
export function calendar(days, today) {
  const answersOn = new Map(days.map((day) => [day.study_day, day.answers]));
  const most = Math.max(1, ...answersOn.values());
  const monday = addDays(today, -((new Date(today).getUTCDay() + 6) % 7));
  function square(day) {
    const answers = answersOn.get(day) ?? 0;
    const title = `${dayName(day)}: ${plural(answers, "answer")}`;
    return day <= today && h(`i.shade-${Math.ceil((SHADES * answers) / most)}`, { title });
  }
  function week(_, place) {
    const first = addDays(monday, 7 * (place + 1 - WEEKS));
    const opensMonth = new Date(first).getUTCDate() <= 7 && place < WEEKS - 1;
    const squares = Array.from({ length: 7 }, (_, day) => square(addDays(first, day)));
    return h(place < WEEKS / 2 ? ".earlier" : "", h("span", opensMonth && dayName(first, { month: "short" })), squares);
  }
  const inAll = total([...answersOn.values()]);
  const summary = `${plural(inAll, "answer")} on ${plural(days.length, "day")} in the last year.`;
  const shades = Array.from({ length: SHADES + 1 }, (_, shade) => h(`i.shade-${shade}`));
  const rows = days.map((day) => [dayName(day.study_day, { dateStyle: "medium" }), day.answers, day.correct]);
  return [
    h("p.muted.small", summary),
    picture(".calendar", "Answers on each day", Array.from({ length: WEEKS }, week)),
    h(".key", { "aria-hidden": true }, "Fewer", shades, "More"),
    figures("Days as a table", ["Day", "Answers", "Correct"], rows.reverse()),
  ];
}

export function forecast(days) {
  const counts = days.map((day) => day.cards);
  const most = Math.max(...counts);
  if (!most) return h("p.muted", `No cards fall due in the next ${days.length} days.`);
  function bar({ due_on, cards }) {
    const element = h("i", { title: `${dayName(due_on)}: ${plural(cards, "card")}` });
    element.style.height = `${(100 * cards) / most}%`;
    return element;
  }
  const ends = ["Today", ...[days[days.length >> 1], days.at(-1)].map((day) => dayName(day.due_on, SHORT))];
  return [
    h("p.muted.small", `${plural(counts[0], "card")} due today, and ${total(counts.slice(1, 8))} in the week after.`),
    picture(
      ".forecast",
      "Cards due on each day",
      h("span", plural(most, "card")),
      h(".bars", days.map(bar)),
      h(".row.apart", ends.map((each) => h("span", each))),
    ),
    figures("Forecast as a table", ["Day", "Cards due"], days.map((day) => [dayName(day.due_on), day.cards])),
  ];
}

export function topics(rows, banks) {
  const of = (bank) => rows.filter((row) => row.bank === bank.slug);
  return [
    h(".row", key("shade-4", "Mature (21-day gap or more)"), key("shade-2", "Started"), key("shade-0", "New")),
    banks.map((bank) => [banks.length > 1 && of(bank).length > 0 && h("h3", bank.title), of(bank).map(topic)]),
  ];
}

function topic(row) {
  const { items, started, mature, answers, correct } = row;
  const parts = [[4, mature], [2, started - mature], [0, items - started]].map(([shade, count]) => {
    const part = h(`i.shade-${shade}`);
    part.style.flexGrow = count;
    return part;
  });
  const accuracy = answers ? ` · ${percent(correct, answers)} correct` : "";
  const words = `${started} of ${items} started · ${mature} mature${accuracy}`;
  const name = row.topic ? h("a", { href: lessonAddress(row) }, row.topic) : h("span", "No topic");
  return h(".topic", name, h(".shares", parts), h("span.muted.small", words));
}
