import { api, path } from "../api.js";
import { h, stylesheet } from "../dom.js";
import { momentName, percent, plural } from "../format.js";
import { redirect } from "../router.js";
import { lessonAddress, report } from "../study/menu.js";
import { feedback, isBlank, stem } from "../study/question.js";
import { badge, button, card, link, list, notice, page, stats } from "../ui.js";
import { durationName } from "./countdown.js";
import { dropUnsaved } from "./sheet.js";

await Promise.all([stylesheet("learning"), stylesheet("tests")]);

export default async function results({ params, signal }) {
  const test = await api.get(path`/tests/${params.id}`);
  if (!test.finished_at) return signal.aborted ? null : redirect(path`#/tests/${test.id}`);
  const { correct, length, responses, results: { by_topic, by_syllabus_code } } = test;
  const taken = durationName(Math.round((Date.parse(test.finished_at) - Date.parse(test.started_at)) / 1000));
  const lost = dropUnsaved(test);
  return page(
    { title: "Test results", lead: momentName(test.started_at), back: ["#/tests", "Timed tests"] },
    lost > 0 && notice("warn", h("p", `${plural(lost, "change")} did not reach the server before the test ended.`)),
    card(
      null,
      h(".stack.tight.centred.hero", h("h2", `${correct} of ${length} correct`), h("p.muted", `in ${taken}`)),
      stats({ score: percent(correct, length), "left blank": responses.filter(isBlank).length }),
      correct < length && h("p.muted.small.centred", "What you missed comes back in your review."),
    ),
    card("By topic, weakest first", by_topic.map(score)),
    by_syllabus_code.length > 0 && card("By syllabus code", by_syllabus_code.map(score)),
    h("section.stack.part", h("h2", "Every question"), list(responses.map(explained))),
  );
}

function score({ name, asked, correct }) {
  const label = h(".score", h("span", name ?? "No topic"), h("span.muted.small", `${correct} of ${asked}`));
  return h(".stack.tight", label, h("progress", { max: asked, value: correct, "aria-hidden": true }));
}

function explained(response, place) {
  const { question, feedback: marked } = response;
  const missed = isBlank(response) ? badge("Blank") : badge("Wrong", "bad");
  const outcome = marked.correct ? badge("Correct", "good") : missed;
  const detail = [question.topic, response.flagged && "flagged"].filter(Boolean).join(" · ");
  const actions = h(
    ".row",
    question.topic && link(lessonAddress(question), "Read the lesson"),
    button("Report a problem", () => report(question), "quiet"),
  );
  // Built when opened, as a test can have 200.
  const ontoggle = ({ target }) =>
    target.children.length === 1 && target.append(h(".stack", stem(question), feedback(response, marked), actions));
  const summary = h("summary.entry", h("", h("strong", `Question ${place + 1}`), h(".muted.small", detail)), outcome);
  return h("details.fold", { ontoggle }, summary);
}
