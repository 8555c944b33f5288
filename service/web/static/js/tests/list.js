import { api, path } from "../api.js";
import { h, show } from "../dom.js";
import { momentName, percent, plural } from "../format.js";
import { field, form, input } from "../forms.js";
import * as pack from "../study/pack.js";
import { badge, card, entry, link, list, noCourse, page } from "../ui.js";
import { courses, selectionFields, selectionIn } from "../views/syllabus.js";
import { durationName } from "./countdown.js";

export default async function tests() {
  const [all, banks] = await Promise.all([api.list("/tests"), courses()]);
  const running = all.find((test) => !test.finished_at);
  const past = all.filter((test) => test.finished_at).reverse();
  return page(
    { title: "Timed tests", lead: "No hints, and no answers until the end.", back: ["#/practice", "Practice"] },
    running ? resume(running) : banks.length ? newTest(banks) : noCourse(),
    past.length > 0 && h("section.stack.part", h("h2", "Past tests"), list(past.map(pastTest))),
  );
}

function resume(test) {
  const text = h("p.muted", `${plural(test.length, "question")}. It ends on ${momentName(test.ends_at)}.`);
  return card("A test is running", text, link(path`#/tests/${test.id}`, "Resume test", "primary"));
}

function newTest(banks) {
  const number = (name, value, max) => input(name, { type: "number", min: 1, max, value, required: true, oninput });
  const [length, seconds] = [number("length", 20, 200), number("seconds", 144, 3600)];
  const total = h("p.muted.small", { "aria-live": "polite" });
  function oninput() {
    const time = length.validity.valid && seconds.validity.valid && durationName(length.value * seconds.value);
    show(total, time && `${time} in all. `, "The clock keeps running if you leave.");
  }
  async function submit(_, data) {
    const pace = { length: length.valueAsNumber, seconds_per_question: seconds.valueAsNumber };
    const test = await api.post("/tests", { ...selectionIn(data), ...pace }, { waitMs: 60_000 });
    pack.outdate();
    location.assign(path`#/tests/${test.id}`);
  }
  oninput();
  const pace = h(".stack.tight", h(".pair", field("Questions", length), field("Seconds for each", seconds)), total);
  return card("New test", form({ label: "Start test", submit }, selectionFields(banks), pace));
}

function pastTest({ id, started_at, length, correct }) {
  return entry({
    title: `${correct} of ${length} correct`,
    detail: momentName(started_at),
    aside: badge(percent(correct, length)),
    href: path`#/tests/${id}/results`,
  });
}
