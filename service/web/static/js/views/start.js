// The one screen between signing up and the first question.

import { api } from "../api.js";
import { h } from "../dom.js";
import { redirect } from "../router.js";
import { page } from "../ui.js";
import { enrolmentForm } from "./enrolment.js";

export default async function start() {
  const bank = (await api.list("/banks")).findLast((each) => each.enrolled);
  if (!bank) return redirect("#/courses");
  return page(
    { title: "What are you studying for?", lead: "You can change this at any time.", width: "narrow" },
    await enrolmentForm(bank, "Start", () => redirect("#/review")),
    h("p.centred.small", "Have a join code from your teacher? ", h("a", { href: "#/courses" }, "Enter it")),
    h(""),
  );
}
