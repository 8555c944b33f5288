// The one screen between signing up, or joining a course, and the first question.

import { api } from "../api.js";
import { h } from "../dom.js";
import { redirect } from "../router.js";
import { page } from "../ui.js";
import { enrolmentForm } from "./enrolment.js";

export default async function start({ query }) {
  const slug = query.get("bank");
  const bank = (await api.list("/banks")).find((each) => each.enrolled && (!slug || each.slug === slug));
  if (!bank) return redirect("#/courses");
  const enterCode = h("a", { href: "#/courses" }, "Enter it");
  return page(
    { title: "What are you studying for?", lead: `${bank.title}. You can change this at any time.`, width: "narrow" },
    await enrolmentForm(bank, "Start", () => redirect("#/review")),
    !slug && h("p.centred.small", "Have a join code from your teacher? ", enterCode),
    h(""), // a gap, since a focused screen has none at the bottom
  );
}
