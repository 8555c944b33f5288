// The screen of review, practice and drills: question, feedback, next question.

import { studyDay } from "../account.js";
import { h, show } from "../dom.js";
import { percent, plural, relativeDay } from "../format.js";
import { icon } from "../icons.js";
import { badge, button, card, empty, iconButton, link, notice, stats, toast } from "../ui.js";
import { asking } from "./asking.js";
import { lessonAddress, menu, report } from "./menu.js";
import { feedback, shortcutOf, stem } from "./question.js";
import * as sources from "./sources.js";

/** `first` is a turn, and `skip` gets another when a card is put aside. */
export function studyScreen({ name, exit, first, skip }) {
  /** {id, turn, correct} for each answer on this screen. */
  const answered = [];
  let shortcuts = {};

  // Shortcuts work only while the focus is in here, so they clash with no assistive tool's.
  const screen = h(".study", { tabindex: -1, onkeydown });
  function onkeydown(event) {
    const key = shortcutOf(event);
    const onControl = key === "enter" && event.target.matches("button, a, summary, input");
    if (!key || onControl) return;
    if (Object.hasOwn(shortcuts, key)) {
      event.preventDefault();
      shortcuts[key]();
    } else shortcuts.other?.(key);
  }

  function present(turn, content, keys = {}) {
    const undo = iconButton("undo", "Undo the last answer", undoLast);
    undo.disabled = !answered.length;
    const more = iconButton("more", "More about this question", async () => {
      if (await menu(turn.question)) ask(await skip());
    });
    shortcuts = { z: () => undo.click(), ...(turn.question && { r: () => report(turn.question) }), ...keys };
    const close = h("a.button.quiet", { href: exit, "aria-label": `Leave ${name.toLowerCase()}` }, icon("close"));
    show(screen, h(".study-top", close, standing(turn), undo, turn.question && more), content);
    scrollTo(0, 0);
    const start = screen.querySelector("[autofocus], .verdict h2, h1");
    if (!start.matches("input")) start.tabIndex = -1;
    start.focus({ preventScroll: true });
  }

  function standing({ remaining, offline }) {
    if (remaining === null) return h("span.muted.small", `${name}: ${plural(answered.length, "answer")}`);
    const bar = h("progress", { max: answered.length + remaining || 1, value: answered.length, "aria-label": name });
    return [bar, offline && badge("Offline", "warn"), remaining > 0 && h("span.muted.small", `${remaining} left`)];
  }

  function ask(turn) {
    if (!turn.question) return present(turn, finish(turn));
    const { element, onKey } = asking(turn.question, async (answer, hintsTaken) => {
      const outcome = await sources.submit(turn, answer, hintsTaken);
      answered.push({ id: answer.id, turn, correct: outcome.marked?.correct });
      if (outcome.marked) return explain(turn, answer, outcome);
      toast("No connection. Your answer is saved, and will be marked later.");
      ask(await outcome.next());
    });
    const heading = h("h1", turn.question.topic ?? name);
    present(turn, [heading, element], { enter: () => element.requestSubmit(), other: onKey });
  }

  function explain(turn, answer, { marked, again, next }) {
    const onward = button("Next", async () => ask(await next()), "primary");
    const content = h(
      "form",
      feedback(answer, marked),
      comesBack(marked.card, again),
      h("details.card", h("summary", "The question"), h(".stack", h(""), stem(turn.question))),
      h(".dock", h(".row", onward)),
    );
    const remaining = turn.remaining === null ? null : turn.remaining - (again ? 0 : 1);
    const heading = h("h1.unseen", turn.question.topic ?? name);
    present({ ...turn, remaining }, [heading, content], { enter: () => onward.click() });
    screen.querySelector(".verdict h2").focus({ preventScroll: true });
  }

  async function undoLast() {
    const { id, turn } = answered.at(-1);
    const next = await sources.undo(id, turn);
    answered.pop();
    ask(next);
  }

  function finish({ offline }) {
    const right = answered.filter((each) => each.correct).length;
    const [title, text] = offline
      ? ["That is all on this device", "Your answers will be uploaded as soon as there is a connection."]
      : ["Done for today", "Your cards will be back when they are due."];
    return [
      empty({ symbol: "right", title, text, level: "h1" }),
      answered.length > 0 && card(null, stats({ answered: answered.length, correct: percent(right, answered.length) })),
      link(exit, "Finish", "primary"),
    ];
  }

  ask(first);
  return screen;
}

function comesBack(scheduled, again) {
  const later = scheduled?.due_on && relativeDay(scheduled.due_on, studyDay());
  const when = again ? `later today${later ? `, and again ${later}` : ""}` : later;
  const lesson = scheduled?.lesson && h("a", { href: lessonAddress(scheduled) }, "Read its lesson");
  return [
    when && h("p.muted.small", `This card comes back ${when}.`),
    lesson && notice("warn", h("p", "This one keeps slipping. ", lesson, ".")),
  ];
}
