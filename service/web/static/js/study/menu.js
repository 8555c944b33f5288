// What else can be done with the question on the screen.

import { api, path } from "../api.js";
import { h } from "../dom.js";
import { field, form } from "../forms.js";
import { button, dialog, link, toast } from "../ui.js";
import * as pack from "./pack.js";

export const lessonAddress = ({ bank, topic }) => path`#/lessons/${bank}/${topic}`;

/** Resolves with true if the question's card has been put aside. */
export function menu(question) {
  return dialog("This question", (close) => {
    const putAside = (changes, message) => async () => {
      await api.patch(path`/cards/${question.bank}/${question.item_id}`, changes);
      pack.outdate();
      toast(message);
      close(true);
    };
    function reportInstead() {
      close();
      report(question);
    }
    return h(
      ".stack.tight",
      question.topic && link(lessonAddress(question), "Read the lesson"),
      button("Skip it until tomorrow", putAside({ buried: true }, "It will be back tomorrow.")),
      button("Stop asking it", putAside({ suspended: true }, "Suspended. Bring it back from your cards in Progress.")),
      button("Report a problem", reportInstead),
      button("Close", () => close(), "quiet"),
    );
  });
}

export function report(question) {
  return dialog("Report a problem", (close) => {
    async function submit(body) {
      await api.put(path`/questions/${question.id}/report`, body);
      toast("Thank you. The course’s admins will see it.");
      close();
    }
    const comment = h("textarea", { name: "comment", rows: 4, required: true, maxlength: 2000 });
    const beside = button("Cancel", () => close(), "quiet");
    return form({ label: "Send", submit, beside }, field("What is wrong with this question?", comment));
  });
}
