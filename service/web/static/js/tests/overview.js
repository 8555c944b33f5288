// All of a running test's questions at a glance, and the last check before handing it in.

import { h } from "../dom.js";
import { plural } from "../format.js";
import { icon } from "../icons.js";
import { isBlank } from "../study/question.js";
import { button, confirm, dialog } from "../ui.js";

export const HAND_IN = "hand in";

/** Resolves with the place to go to, `HAND_IN` or undefined. */
export function overview(responses, current) {
  const answered = responses.filter((response) => !isBlank(response)).length;
  return dialog("All questions", (close) => {
    const cell = (response, place) => {
      const state = isBlank(response) ? "blank" : "answered";
      return button([place + 1, response.flagged && icon("flag")], () => close(place), state, {
        "aria-label": `Question ${place + 1}, ${state}${response.flagged ? ", flagged" : ""}`,
        "aria-current": place === current || null,
        autofocus: place === current,
      });
    };
    return [
      h("p.muted.small", `${answered} of ${responses.length} answered. Choose one to go to it.`),
      h(".places", responses.map(cell)),
      h(".row.apart", button("Close", () => close(), "quiet"), button("Hand in", () => close(HAND_IN))),
    ];
  });
}

export function confirmHandIn({ responses, refused }) {
  const [blank, flagged] = [responses.filter(isBlank).length, responses.filter((each) => each.flagged).length];
  const sentences = [
    blank ? `${plural(blank, "question has", "questions have")} no answer.` : "Every question has an answer.",
    refused.size && `${plural(refused.size, "typed answer")} could not be read.`,
    flagged && `${plural(flagged, "question is", "questions are")} flagged.`,
    "You cannot change anything afterwards.",
  ];
  return confirm("Hand in the test?", sentences.filter(Boolean).join(" "), "Hand in", "primary");
}
