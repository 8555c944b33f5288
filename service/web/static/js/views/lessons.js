import { h } from "../dom.js";
import { plural } from "../format.js";
import { PLAYGROUNDS } from "../playground/links.js";
import { lessonAddress } from "../study/menu.js";
import { card, empty, entry, link, list, noCourse, page } from "../ui.js";
import { trackName } from "./enrolment.js";
import { courses, isOnTrack, practiceAddress } from "./syllabus.js";

export default async function lessons() {
  const banks = await courses();
  return page(
    { title: "Lessons", lead: "The idea and the formulas behind each topic." },
    banks.length ? banks.map(course) : noCourse(),
    h("section.stack.part", h("h2", "Playgrounds"), list(PLAYGROUNDS.map(entry))),
  );
}

function course(bank) {
  const row = (topic) => {
    const details = [
      plural(topic.item_count, "card"),
      !topic.lesson && "no lesson yet",
      !isOnTrack(topic, bank.track) && `not in ${trackName(bank.track)}`,
    ];
    const href = lessonAddress({ bank: bank.slug, topic: topic.name });
    return entry({ title: topic.name, detail: details.filter(Boolean).join(" · "), href });
  };
  const action = link(practiceAddress({ bank: bank.slug }), "Practise its questions");
  const topics = bank.topics.length
    ? list(bank.topics.map(row))
    : card(null, empty({ title: "This course has no topics", action, level: "h3" }));
  return h("section.stack.part", h("h2", bank.title), topics);
}
