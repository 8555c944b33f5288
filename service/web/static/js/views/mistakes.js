// A guesser makes mistakes too, so only what the server calls a habit is spoken of as one.

import { api, path } from "../api.js";
import { h, rich, show } from "../dom.js";
import { plural } from "../format.js";
import { stem } from "../study/question.js";
import { badge, button, card, empty, link, list, notice, page } from "../ui.js";
import { practiceAddress } from "./syllabus.js";

const TRENDS = { improving: ["Improving", "good"], steady: ["Steady"], worsening: ["More often lately", "warn"] };

export default async function mistakes() {
  const made = (await api.list("/mistakes")).filter((mistake) => mistake.chosen > 0);
  const [habits, slips] = [made.filter((each) => each.habit), made.filter((each) => !each.habit)];
  const heading = { title: "My mistakes", back: ["#/practice", "Practice"] };
  if (!made.length) {
    const text = "When a wrong answer comes from a known mistake, it is listed here with a drill to mend it.";
    const action = link("#/practice", "Go to practice", "primary");
    return page(heading, card(null, empty({ symbol: "practice", title: "Nothing to show yet", text, action })));
  }
  return page(
    heading,
    habits.length
      ? part("Habits", "These come up too often to be chance. A short drill can mend one.", habits.map(habit))
      : notice("good", h("p", "No habits found. Nothing here comes up often enough to be sure of a pattern.")),
    slips.length > 0 && part("Slips", "Everyone makes some. These may be no more than chance.", list(slips.map(slip))),
  );
}

const part = (title, text, content) =>
  h("section.stack.part", h(".stack.tight", h("h2", title), h("p.muted.small", text)), content);

const habit = (mistake) => card(null, h(".stack.tight", h("h3", mistake.name), tally(mistake)), more(mistake));

function slip(mistake) {
  const summary = h("summary.entry", h("", h("strong", mistake.name), tally(mistake)));
  return h("details.fold", summary, h(".stack", more(mistake)));
}

function tally({ chosen, offered, trend }) {
  const times = h("span.muted.small", `Chosen ${chosen} of ${plural(offered, "time")} offered`);
  return h(".row", times, trend in TRENDS && badge(...TRENDS[trend]));
}

function more({ id, name, habit: isHabit, topics, last_made: last }) {
  const drill = link(practiceAddress({ mistake: id }), "Drill", isHabit ? "primary" : "");
  drill.ariaLabel = `Drill: ${name}`;
  const asked = h("", { tabindex: -1, hidden: true });
  const reveal = button("Show that question", showQuestion, "quiet");
  async function showQuestion() {
    show(asked, stem(await api.get(path`/questions/${last.question_id}`)));
    [asked.hidden, reveal.hidden] = [false, true];
    asked.focus();
  }
  return [
    last && h(".quote.stack.tight", h("strong.small", "Last time"), asked, rich(last.why_not)),
    topics.length > 0 && h("p.muted.small", `Met in: ${topics.join(", ")}`),
    h(".row", drill, last && reveal),
  ];
}
