// A course is a bank, as a learner sees it.

import { api, path } from "../api.js";
import { h } from "../dom.js";
import { dayName, plural } from "../format.js";
import { field, form, input } from "../forms.js";
import * as pack from "../study/pack.js";
import { button, card, entry, list, page } from "../ui.js";
import { trackName } from "./enrolment.js";

export default async function courses({ query }) {
  const banks = (await api.list("/banks")).filter((bank) => bank.published);
  const [mine, others] = [true, false].map((enrolled) => banks.filter((bank) => bank.enrolled === enrolled));
  const code = input("join_code", { value: query.get("code"), required: true, autocomplete: "off", maxlength: 40 });
  const submit = async (body) => joined(await api.post("/enrolments", body));
  const byCode = card(null, form({ label: "Join with code", submit }, field("Join code", code, "From your teacher.")));
  const sections = [
    mine.length > 0 && list(mine.map(studied)),
    others.length > 0 && [h("h2", "Other courses"), list(others.map(open))],
  ];
  const heading = { title: "Courses", back: ["#/settings", "Settings"] };
  return page(heading, query.has("code") ? [byCode, sections] : [sections, byCode]);
}

function studied(bank) {
  const details = [
    bank.track ? trackName(bank.track) : plural(bank.item_count, "card"),
    bank.exam_on && `exam on ${dayName(bank.exam_on)}`,
  ];
  return entry({ title: bank.title, detail: details.filter(Boolean).join(" · "), href: path`#/courses/${bank.slug}` });
}

function open(bank) {
  const join = () => api.put(path`/enrolments/${bank.slug}`).then(() => joined(bank));
  const aside = button("Join", join, "", { "aria-label": `Join ${bank.title}` });
  return entry({ title: bank.title, detail: plural(bank.item_count, "card"), aside });
}

function joined(bank) {
  pack.outdate();
  location.hash = path`#/start?bank=${bank.slug}`;
}
