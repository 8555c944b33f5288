// One question, from its stem to the moment it is answered.

import { h, rich, show } from "../dom.js";
import { button, notice, whileBusy } from "../ui.js";
import { answerInput, chooseByKey, givenIn, isBlank, keysLegend, stem } from "./question.js";
import { takeHint } from "./sources.js";

const KEYS = { "1–9": "choose", "G U S": "how sure", H: "hint", "?": "don’t know", Z: "undo", Enter: "check" };
const CONFIDENCES = { guess: "Guess", unsure: "Unsure", sure: "Sure" };

/** Returns {element, onKey}. `submit` gets the answer and the number of hints taken. */
export function asking(question, submit) {
  let hintsTaken = 0;
  let confidence = null;

  const hints = h("", { "aria-live": "polite" });
  const hint = button("Hint", showHint, "quiet", { hidden: !question.hint_count });
  async function showHint() {
    const taken = await takeHint(question, hintsTaken);
    hintsTaken = taken.length;
    show(hints, notice("", taken.map((each) => rich(each)))).scrollIntoView({ block: "nearest" });
    if (hintsTaken < question.hint_count) return;
    if (hint.matches(":focus")) check.focus();
    hint.disabled = true;
  }

  const levels = Object.entries(CONFIDENCES).map(([level, label]) =>
    button(label, () => toggleConfidence(level), "", { "aria-pressed": false, value: level }),
  );
  function toggleConfidence(level) {
    confidence = confidence === level ? null : level;
    for (const each of levels) each.ariaPressed = each.value === confidence;
  }

  const error = h("p.notice.bad", { role: "alert" });
  const check = h("button.button.primary", "Check");
  const id = newId();
  function answer(given) {
    const sent = () => submit({ id, question_id: question.id, ...given }, hintsTaken);
    return whileBusy(check, sent).catch((problem) => show(error, problem.message.replace("value: ", "")));
  }
  function onsubmit(event) {
    event.preventDefault();
    const given = givenIn(element);
    if (isBlank(given)) show(error, "Give an answer, or choose “I don’t know”.");
    else answer({ ...given, confidence });
  }

  const dontKnow = button("I don’t know", () => answer({}), "quiet");
  const element = h(
    "form",
    { onsubmit, oninput: () => show(error) },
    stem(question),
    answerInput(question),
    hints,
    h(
      ".dock",
      error,
      h(".confidence", { role: "group", "aria-label": "How sure are you?" }, h("span", "How sure?"), levels),
      h(".row", hint, dontKnow, check),
      question.options.length > 0 && keysLegend(KEYS),
    ),
  );

  const shortcuts = { h: hint, "?": dontKnow, g: levels[0], u: levels[1], s: levels[2] };
  const onKey = (key) => chooseByKey(element, key) || shortcuts[key]?.click();
  return { element, onKey };
}

/** A version 4 UUID. `crypto.randomUUID` is missing from pages that come over plain HTTP. */
function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
