import { api, path } from "../api.js";
import { h, rich } from "../dom.js";
import { playgroundsFor } from "../playground/links.js";
import { lessonAddress } from "../study/menu.js";
import { card, empty, entry, link, list, page } from "../ui.js";
import { isOnTrack, practiceAddress, withSyllabus } from "./syllabus.js";

const back = ["#/lessons", "Lessons"];

export default async function lesson({ params }) {
  const bank = await withSyllabus(await api.get(path`/banks/${params.bank}`));
  const place = bank.topics.findIndex((topic) => topic.name === params.topic);
  if (place < 0) {
    const action = link(back[0], "See all lessons");
    return empty({ symbol: "alert", title: "This course has no such topic", action, level: "h1" });
  }
  const [topic, next] = bank.topics.slice(place);
  const playgrounds = playgroundsFor(topic.name);
  const onward = next && lessonAddress({ bank: bank.slug, topic: next.name });
  const text = "Nobody has written one for this topic. You can still learn by trying its questions.";
  const missing = empty({ symbol: "lessons", title: "No lesson yet", text });
  return page(
    { title: topic.name, lead: bank.title, back },
    card(null, topic.lesson ? rich(topic.lesson, ".lesson") : missing),
    practise(bank, topic),
    playgrounds.length > 0 && h("section.stack.part", h("h2", "See it move"), list(playgrounds.map(entry))),
    next && list([entry({ title: "Next topic", detail: next.name, href: onward })]),
  );
}

function practise(bank, topic) {
  if (!bank.enrolled) return link("#/courses", "Join this course to practise", "primary");
  // A topic off the learner's own track can be reached only through one of its own.
  const track = isOnTrack(topic, bank.track) ? null : topic.tags[0];
  return link(practiceAddress({ bank: bank.slug, topics: [topic.name], track }), "Practise this topic", "primary");
}
