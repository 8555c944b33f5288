import { api } from "../api.js";
import { h, stylesheet } from "../dom.js";
import { percent, plural } from "../format.js";
import { card, empty, link, page, stats } from "../ui.js";
import * as charts from "./charts.js";
import { enrolledBanks } from "./syllabus.js";

await stylesheet("progress");

export default async function progress() {
  const [{ study_day, calendar, forecast, retention, topics }, { streak }, banks] = await Promise.all([
    api.get("/progress"),
    api.get("/today"),
    enrolledBanks(),
  ]);
  const heading = { title: "Progress", action: link("#/cards", "My cards") };
  if (!streak.longest_days) {
    const text = "Answer a few questions, and your streak, calendar and topics will fill in.";
    const action = link("#/", "Go to Today", "primary");
    return page(heading, card(null, empty({ symbol: "progress", title: "Your progress starts here", text, action })));
  }
  const { recalled, reviews } = retention;
  const meaning = reviews
    ? `Retention: you recalled ${recalled} of ${plural(reviews, "review")} in the last 30 days.`
    : "Retention shows once you have reviewed a card from an earlier day.";
  const streaks = { "day streak": streak.days, "longest streak": streak.longest_days };
  return page(
    heading,
    card(null, stats({ ...streaks, retention: percent(recalled, reviews) }), h("p.muted.small.centred", meaning)),
    card("Study days", charts.calendar(calendar, study_day)),
    card("Coming up", charts.forecast(forecast)),
    topics.length > 0 && card("Topics", charts.topics(topics, banks)),
  );
}
