import { api, path } from "../api.js";
import { h } from "../dom.js";
import { redirect } from "../router.js";
import * as pack from "../study/pack.js";
import { button, card, confirm, page, toast } from "../ui.js";
import { enrolmentForm } from "./enrolment.js";

export default async function course({ params }) {
  const bank = await api.get(path`/banks/${params.bank}`);
  if (!bank.enrolled) return redirect("#/courses");
  function saved() {
    toast("Saved.");
    location.hash = "#/";
  }
  async function leave() {
    const effect = "Your cards and answers are kept, in case you come back.";
    if (!(await confirm("Leave this course?", effect, "Leave"))) return;
    await api.delete(path`/enrolments/${bank.slug}`);
    pack.outdate();
    redirect("#/courses");
  }
  return page(
    { title: bank.title, lead: bank.description, back: ["#/courses", "Courses"] },
    card(null, await enrolmentForm(bank, "Save", saved)),
    h(".row", button("Leave this course", leave, "quiet")),
  );
}
