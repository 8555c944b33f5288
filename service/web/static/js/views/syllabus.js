// What the learner's courses teach, and choosing a part of it for practice or a test.

import { api, path } from "../api.js";
import { h, show, stylesheet } from "../dom.js";
import { field, input, select } from "../forms.js";
import { trackName } from "./enrolment.js";

await stylesheet("learning");

const TIERS = [["", "My level"], ["1", "1: easier"], ["2", "2: medium"], ["3", "3: harder"]];

export const enrolledBanks = async () => (await api.list("/banks")).filter((bank) => bank.enrolled);
export const withSyllabus = async (bank) => ({ ...bank, ...(await api.get(path`/banks/${bank.slug}/syllabus`)) });

/** The learner's banks, each with its `topics` and `tracks`. */
export const courses = async () => Promise.all((await enrolledBanks()).map(withSyllabus));

export const isOnTrack = (topic, track) => !track || topic.tags.includes(track);

/** Takes any of {bank, topics, track, tier, mistake}. */
export function practiceAddress({ topics = [], ...others }) {
  const parts = [...Object.entries(others), ...topics.map((topic) => ["topic", topic])];
  return `#/practice/run?${new URLSearchParams(parts.filter(([, value]) => value))}`;
}

/** Put it in a form, and read that form's data with `selectionIn`. */
export function selectionFields(banks) {
  const options = banks.map((bank) => [bank.slug, bank.title]);
  const course = select("bank", banks.length > 1 ? [["", "All my courses"], ...options] : options, { onchange });
  const within = h(".stack");
  function onchange() {
    show(within, fieldsWithin(banks.find((bank) => bank.slug === course.value)));
  }
  onchange();
  const courseField = field("Course", course);
  courseField.hidden = banks.length === 1;
  return [courseField, within];
}

export function selectionIn(data) {
  const [bank, track, tier] = ["bank", "track", "tier"].map((name) => data.get(name) || null);
  return { bank, track, tier: tier && Number(tier), topics: data.getAll("topic") };
}

function fieldsWithin(bank) {
  const tier = field("Difficulty", select("tier", TIERS));
  if (!bank) return tier;
  // The API takes no track to mean the learner's own, so a follower of one cannot ask for all.
  const tracks = [...(bank.track ? [] : [["", "Everything"]]), ...bank.tracks.map(({ tag }) => [tag, trackName(tag)])];
  const track = select("track", tracks, { value: bank.track ?? "", onchange });
  const topics = h("fieldset");
  function onchange() {
    const chosen = [...topics.querySelectorAll(":checked")].map((box) => box.value);
    const chip = ({ name }) =>
      h("label.chip", input("topic", { type: "checkbox", value: name, checked: chosen.includes(name) }), name);
    const chips = bank.topics.filter((topic) => isOnTrack(topic, track.value)).map(chip);
    show(topics, h("legend", "Topics ", h("span.muted", "(all, unless you choose some)")), h(".chips", chips));
    topics.hidden = chips.length < 2;
  }
  onchange();
  return [topics, h(".pair", bank.tracks.length > 0 && field("Track", track), tier)];
}
