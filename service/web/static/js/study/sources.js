// Where questions come from and answers go: the server, or the pack when there is no network.
// A turn is {question, remaining, offline}, and in practice `remaining` is null.
// A question from the pack has its `hints`, and its key.

import { SHORT_WAIT, api, path } from "../api.js";
import * as outbox from "./outbox.js";
import * as pack from "./pack.js";
import { isBlank } from "./question.js";

const isPacked = (question) => "hints" in question;

/** The day's next turn. */
export async function nextReview() {
  await outbox.upload();
  try {
    // Until its answers arrive, the server would ask again what has been answered here.
    if (!outbox.waiting().length) return await api.get("/reviews/next", {}, SHORT_WAIT);
  } catch (problem) {
    if (!problem.passing) throw problem;
  }
  return nextFromPack();
}

async function nextFromPack() {
  const queue = await pack.queue();
  return { question: queue?.[0] ?? null, remaining: queue?.length ?? 0, offline: true };
}

/** The hints taken so far, after taking one more. */
export async function takeHint(question, taken) {
  if (isPacked(question)) return question.hints.slice(0, taken + 1);
  return (await api.post(path`/questions/${question.id}/hints`)).hints;
}

/**
 * Resolves with {marked, again, next}. An answer is on the device before it is sent, so nothing loses it.
 * If it cannot be marked until it is uploaded, `marked` is null. `next` is a function.
 */
export async function submit({ question, remaining }, answer, hintsTaken) {
  const inReview = remaining !== null;
  const stored = { ...answer, answered_at: new Date().toISOString(), hints_taken: hintsTaken };
  const unsettled = hintsTaken > 0 || ["unsure", "guess"].includes(answer.confidence);
  const done = (marked, next) => {
    const again = unsettled || !marked?.correct;
    pack.noteAnswer(answer.id, question, again);
    return { marked, again, next };
  };
  outbox.add(stored);
  if (isPacked(question)) return done(markedByPack(question, answer), navigator.onLine ? nextReview : nextFromPack);
  try {
    const marked = await api.post("/answers", answer, SHORT_WAIT);
    outbox.remove(answer.id);
    return done(marked, async () => marked.next);
  } catch (problem) {
    if (problem.passing && inReview) return done(null, nextFromPack);
    // Practice has no pack to go on with, so its question stays, to be checked again.
    if (problem.status !== 401) outbox.remove(answer.id);
    throw problem;
  }
}

/** Take back an answer, and resolve with the turn to show. */
export async function undo(id, turn) {
  let next = turn;
  if (navigator.onLine) await outbox.upload(); // it may be on its way
  // One that was sent may have arrived, even though no reply came.
  if (outbox.has(id) && isPacked(turn.question)) outbox.remove(id);
  else ({ next } = await api.post(path`/answers/${id}/undo`));
  pack.noteUndo(id);
  return next;
}

/** Only to show at once. The server marks the answer again when it arrives. */
function markedByPack(question, answer) {
  const { options, solution, right_value } = question;
  if (!options.length && !isBlank(answer)) return { options, solution, right_value, correct: null };
  const chosen = options.filter((option) => answer.option_ids?.includes(option.id));
  const correct = chosen.length > 0 && options.every((option) => option.correct === chosen.includes(option));
  const whyNot = !correct && !question.multiple && chosen[0]?.why_not;
  return { options, solution, right_value, correct, diagnosis: whyNot ? { why_not: whyNot } : null };
}
