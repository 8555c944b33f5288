// The pack of questions on this device, and what has been answered since it was made.
// The server decides each question's day. This only works out which are still to be asked.

import { me, studyDay } from "../account.js";
import { api } from "../api.js";
import * as device from "../device.js";
import * as outbox from "./outbox.js";

const DAYS = 2;
const LARGEST = 500;

const itemOf = (question) => `${question.bank}/${question.item_id}`;

/** {id, question_id, item, day, again} for each answer on this device, oldest first. */
const journal = () => device.recall("journal") ?? [];

/** `again` says whether its card comes back today. */
export function noteAnswer(id, question, again) {
  const note = { id, question_id: question.id, item: itemOf(question), day: studyDay(), again };
  device.keep("journal", [...journal(), note].slice(-2 * LARGEST));
}

export function noteUndo(id) {
  device.keep("journal", journal().filter((note) => note.id !== id));
}

/** Call it after a change to what the learner studies. */
export const outdate = () => device.keep("packed", null);

export const isForToday = () => device.recall("packed")?.startsWith(studyDay());

let renewing = null;

/** Get a new pack if the day, or the work done in it, has changed. `today` is from GET /today. */
export function renew(today) {
  // If it fails, the old pack serves until the next visit.
  renewing ??= fetchPack(today).catch(() => {}).finally(() => (renewing = null));
}

async function fetchPack(today) {
  const stamp = `${today.study_day} ${today.answers} ${JSON.stringify(today.left)}`;
  if (!device.canWorkOffline || outbox.waiting().length || device.recall("packed") === stamp) return;
  const { email, new_per_day } = me();
  const covered = new Set(journal().map((note) => note.id));
  const keep = ((await device.recallLarge("pack")) ?? []).map((question) => question.id);
  // Tomorrow is about as long as today, and the rest are spares.
  const size = Math.min(LARGEST, 2 * (today.left.reviews + today.left.new + today.answers + new_per_day) + 10);
  const { questions } = await api.post("/packs", { size, days: DAYS, keep }, { waitMs: 60_000 });
  if (me()?.email !== email) return;
  await device.keepLarge("pack", questions);
  device.keep("journal", journal().filter((note) => !covered.has(note.id)));
  device.keep("packed", stamp);
}

/** What is left of today, in order, or null if there is no pack. */
export async function queue() {
  const packed = await device.recallLarge("pack");
  if (!packed) return null;
  const [today, notes] = [studyDay(), journal()];
  const used = new Set(notes.map((note) => note.question_id));
  const unused = packed.filter((question) => !used.has(question.id));

  const latest = new Map();
  for (const note of notes) {
    latest.delete(note.item); // so that the map is in the order of the latest answers
    latest.set(note.item, note);
  }
  const due = new Map();
  for (const question of unused) {
    const [item, day] = [itemOf(question), question.study_day];
    const overtaken = latest.get(item)?.day >= day;
    if (day && day <= today && !overtaken && !due.has(item)) due.set(item, question);
  }
  const repeats = [...latest.values()]
    .filter((note) => note.again && note.day === today)
    .map((note) => unused.findLast((question) => itemOf(question) === note.item));
  return [...due.values(), ...repeats.filter(Boolean)];
}
