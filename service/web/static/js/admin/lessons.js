// A bank's topics, and writing the lesson of one.

import { api, latestWins, path } from "../api.js";
import { h, rich, show } from "../dom.js";
import { plural } from "../format.js";
import { field, form } from "../forms.js";
import { guard, redirect } from "../router.js";
import { badge, card, empty, entry, list, notice, toast } from "../ui.js";
import { bankAddress, bankPage, getBank, widePage } from "./frame.js";
import { afterPause } from "./listing.js";

export default async function lessons({ params, query, signal }) {
  const [bank, { topics }] = await Promise.all([getBank(params.bank), api.get(path`/banks/${params.bank}/syllabus`)]);
  const chosen = topics.find(({ name }) => name === query.get("topic"));
  if (chosen) return lessonEditor(bank, chosen, signal);
  const row = ({ name, item_count, lesson }) =>
    entry({
      title: name,
      detail: plural(item_count, "item"),
      aside: !lesson && badge("No lesson"),
      href: bankAddress(bank, `/lessons?${new URLSearchParams({ topic: name })}`),
    });
  const none = { symbol: "lessons", title: "No topics yet", text: "Give an item a topic, then write its lesson here." };
  return bankPage(bank, "Lessons", topics.length ? list(topics.map(row)) : empty(none));
}

function lessonEditor(bank, topic, signal) {
  const back = bankAddress(bank, "/lessons");
  const shown = h("", topic.lesson ? rich(topic.lesson) : h("p.muted", "The lesson appears here as you write it."));
  const lesson = () => ({ topic: topic.name, markdown: text.value });
  const ifLatest = latestWins();
  function refresh() {
    const preview = api.post("/previews/lesson", lesson()).then(rich, (problem) => notice("bad", problem.message));
    ifLatest(preview, (ready) => show(shown, ready));
  }
  const text = h("textarea", { rows: 12, value: topic.lesson?.markdown, oninput: afterPause(refresh) });
  let saved = text.value;
  guard(() => text.value !== saved, signal);
  async function submit() {
    const sent = lesson();
    await api.put(path`/banks/${bank.slug}/lessons`, sent);
    saved = sent.markdown;
    toast("Saved.");
    if (!signal.aborted) redirect(back);
  }
  const hint = "Markdown, with maths between dollar signs. Left empty, a built-in topic has its own lesson again.";
  const writing = card(null, form({ label: "Save", submit }, field("Lesson", text, hint)));
  const heading = { title: topic.name, back: [back, "Lessons"] };
  return widePage(heading, h(".columns.editor", writing, card("Preview", shown)));
}
