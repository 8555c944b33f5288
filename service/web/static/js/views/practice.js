import { form } from "../forms.js";
import { card, entry, list, noCourse, page } from "../ui.js";
import { courses, practiceAddress, selectionFields, selectionIn } from "./syllabus.js";

export default async function practice() {
  const banks = await courses();
  const submit = (_, data) => location.assign(practiceAddress(selectionIn(data)));
  const choose = () => form({ label: "Start practice", submit }, selectionFields(banks));
  return page(
    { title: "Practice", lead: "Go beyond today’s review. Whatever you miss comes back in it." },
    list([
      entry({ title: "My mistakes", detail: "See which ones recur, and drill them.", href: "#/mistakes" }),
      entry({ title: "Timed tests", detail: "Sit a mock exam against the clock.", href: "#/tests" }),
    ]),
    banks.length ? card("Free practice", choose()) : noCourse(),
  );
}
