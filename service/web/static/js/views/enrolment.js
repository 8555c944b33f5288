// Choosing a track and an exam date, at the start and later in the settings.

import { studyDay } from "../account.js";
import { api, latestWins, path } from "../api.js";
import { h, show } from "../dom.js";
import { addDays, plural, withDayNames } from "../format.js";
import { choice, field, form, group, input } from "../forms.js";
import * as pack from "../study/pack.js";
import { notice } from "../ui.js";

const TRACK_NAMES = { frm: "FRM Part I", university: "University course", clinician: "Clinician" };

export const trackName = (tag) => (Object.hasOwn(TRACK_NAMES, tag) ? TRACK_NAMES[tag] : tag);

const planNotice = (plan) => notice(plan.can_be_met ? "" : "warn", h("p", withDayNames(plan.message)));

/** The learner is told the daily load as soon as they pick a date. */
export async function enrolmentForm(bank, label, onSaved) {
  const { tracks } = await api.get(path`/banks/${bank.slug}/syllabus`);
  const current = bank.track ?? "";
  const option = (tag, name, count) =>
    choice(name, plural(count, "card"), { type: "radio", name: "track", value: tag, checked: tag === current });
  const date = input("exam_on", { type: "date", value: bank.exam_on, min: studyDay(), max: addDays(studyDay(), 1825) });
  const plan = h("", { "aria-live": "polite" });

  const ifLatest = latestWins();
  function showPlan() {
    const { track, exam_on } = Object.fromEntries(new FormData(element));
    const ask = () => api.get(path`/enrolments/${bank.slug}/plan`, { exam_on, track }).then(planNotice, () => null);
    ifLatest(exam_on && date.validity.valid ? ask() : null, (outlook) => show(plan, outlook));
  }
  async function submit({ track, exam_on }) {
    await api.put(path`/enrolments/${bank.slug}`, { track: track || null, exam_on: exam_on || null });
    pack.outdate();
    onSaved();
  }

  const narrower = tracks.filter((track) => track.item_count < bank.item_count || track.tag === bank.track);
  const element = form(
    { label, submit },
    narrower.length > 0 &&
      group(
        "Track",
        narrower.map((track) => option(track.tag, trackName(track.tag), track.item_count)),
        option("", "Everything", bank.item_count),
      ),
    field("Exam date (optional)", date, "With a date, you get a plan that has you ready in time."),
    plan,
  );
  element.addEventListener("change", showPlan);
  showPlan();
  return element;
}
