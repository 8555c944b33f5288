// A question with its key showing.

import { h, rich } from "../dom.js";
import { stem } from "../study/question.js";
import { badge } from "../ui.js";

export function withKey(question) {
  const { options, numeric, solution } = question;
  return h(
    ".stack",
    stem(question),
    options.length > 0 && h("ul.options", options.map(option)),
    !options.length && numeric && h("p", h("strong", "Answer: "), numeric.exact, ` ± ${numeric.tolerance ?? 0}`),
    solution && h(".stack.tight", h("h3", "Worked solution"), rich(solution)),
  );
}

function option({ text, correct, why_not }) {
  const words = h(".stack.tight", rich(text), why_not && rich(why_not, ".muted.small"));
  return h(`li.option.${correct ? "correct" : ""}`, correct && h("span", badge("Key", "good")), words);
}
