import { studyDay } from "../account.js";
import { api, path } from "../api.js";
import { h, show } from "../dom.js";
import { dayName, percent, plural, relativeDay } from "../format.js";
import { render } from "../router.js";
import * as outbox from "../study/outbox.js";
import * as pack from "../study/pack.js";
import { badge, button, card, empty, entry, link, list, noCourse, notice, page, stats } from "../ui.js";

export default async function today({ signal }) {
  addEventListener("online", () => outbox.upload().then(render), { signal });
  await outbox.upload();
  try {
    return await online();
  } catch (problem) {
    if (!problem.passing) throw problem;
    return offline();
  }
}

const heading = (day) => ({ title: "Today", lead: dayName(day, { weekday: "long", day: "numeric", month: "long" }) });

async function online() {
  const [day, banks] = await Promise.all([api.get("/today"), api.list("/banks")]);
  const enrolled = banks.filter((bank) => bank.enrolled);
  const exams = enrolled.filter((bank) => bank.exam_on >= day.study_day).map((bank) => exam(bank, day.study_day));
  pack.renew(day);
  const leeches = day.leeches > 0 && {
    title: `${plural(day.leeches, "card keeps", "cards keep")} slipping`,
    detail: "A look at the lesson may help more than another review.",
    href: "#/cards?show=leeches",
  };
  const resume = day.running_test_id && h("a", { href: `#/tests/${day.running_test_id}` }, "Resume it");
  const figures = { "day streak": day.streak.days, answered: day.answers, correct: percent(day.correct, day.answers) };
  return page(
    heading(day.study_day),
    resume && notice("warn", h("p", "A timed test is running. ", resume)),
    catchUp(day),
    enrolled.length ? work(day) : noCourse(),
    card(null, stats(figures)),
    (exams.length > 0 || leeches) && list([...exams, leeches && entry(leeches)]),
  );
}

function work({ left, answers }) {
  const parts = [[left.reviews, "to review"], [left.new, "new"], [left.repeats, "to try again"]];
  const detail = parts.filter(([some]) => some).map((part) => part.join(" ")).join(" · ");
  const count = left.reviews + left.new + left.repeats;
  if (count) return invitation(count, detail, answers ? "Continue review" : "Start review");
  const [title, action] = [answers ? "Done for today" : "Nothing is due today", link("#/practice", "Practise more")];
  return card(null, empty({ symbol: "right", title, text: "Your cards will be back when they are due.", action }));
}

function invitation(count, detail, label) {
  const text = h(".stack.tight.centred.hero", h("h2", plural(count, "question")), h("p.muted", detail));
  return card(null, text, link("#/review", label, "primary"));
}

/** Its plan is filled in when it comes, so that Today waits for one round trip and not two. */
function exam(bank, today) {
  const [load, standing] = [h("span"), h("span")];
  function showPlan({ daily_load, can_be_met }) {
    show(load, ` · up to ${plural(daily_load, "card")} a day`);
    show(standing, !can_be_met && bank.exam_on > today ? badge("Behind", "warn") : badge("On track", "good"));
  }
  api.get(path`/enrolments/${bank.slug}/plan`).then(showPlan, () => show(standing, badge("Plan not loaded")));
  return entry({
    title: `Exam ${relativeDay(bank.exam_on, today)}`,
    detail: [bank.title, load],
    aside: standing,
    href: path`#/courses/${bank.slug}`,
  });
}

function catchUp({ catch_up_offer: offer, catch_up_until: until }) {
  const after = (call) => () => call().then(render);
  if (until) {
    const stop = button("Stop", after(() => api.delete("/catch-up")), "quiet");
    return notice("", h(".row.apart", h("p", `Catching up until ${dayName(until)}.`), stop));
  }
  if (!offer) return null;
  const accept = button(`Spread them over ${offer.days} days`, after(() => api.put("/catch-up", { days: offer.days })));
  return notice("", h("p", `Welcome back. ${offer.backlog} cards piled up while you were away.`), h(".row", accept));
}

async function offline() {
  const [queue, waiting] = [await pack.queue(), outbox.waiting().length];
  const kept = waiting ? `${plural(waiting, "answer")} will be uploaded when you are back.` : "You can still review.";
  const text = queue
    ? "There are no more questions for today on this device."
    : "This device has no questions stored yet.";
  return page(
    heading(studyDay()),
    notice("warn", h("p", `You are offline. ${queue?.length || waiting ? kept : ""}`)),
    queue?.length
      ? invitation(queue.length, "stored on this device", "Start review")
      : card(null, empty({ title: "Nothing to review", text, action: button("Try again", render) })),
  );
}
