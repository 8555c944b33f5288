// The answer sheet of a running test. Changes go to the server one at a time, in order, and wait on
// this device until they have arrived, so that neither a lost connection nor a reload loses one.

import { UNSAVED, mine } from "../account.js";
import { SHORT_WAIT, api, path } from "../api.js";
import * as device from "../device.js";

const NO_ANSWER = { option_ids: [], value: null };

const nameOf = (test) => mine(UNSAVED) + test.id;
const isAnswer = (changes) => !("flagged" in changes);
const applied = (response, changes) => ({ ...response, ...(isAnswer(changes) && NO_ANSWER), ...changes });

/** Forget the changes that a finished test never got, and say how many there were. */
export function dropUnsaved(test) {
  const count = device.recall(nameOf(test))?.length ?? 0;
  device.keep(nameOf(test), null);
  return count;
}

export class Sheet {
  /** Why saving has stopped, or null. */
  problem = null;
  /** {value, message} by place, for each typed answer that the server could not read. */
  refused = new Map();
  #sending = null;
  /** Kept, since a change can still come after the sign-in has ended. */
  #name;

  constructor(test, onChange) {
    this.test = test;
    this.onChange = onChange;
    this.saved = [...test.responses];
    this.#name = nameOf(test);
    this.unsaved = device.recall(this.#name) ?? [];
  }

  /** Each response as it will be once all is saved. */
  get responses() {
    const responses = [...this.saved];
    for (const { place, changes } of this.unsaved) responses[place] = applied(responses[place], changes);
    return responses;
  }

  /** `changes` is {option_ids}, {value} or {flagged}. */
  change(place, changes) {
    if (isAnswer(changes)) this.refused.delete(place);
    this.unsaved.push({ place, changes });
    this.#keep();
    this.save();
  }

  /** Resolves when all is saved, or there is a `problem`. */
  save() {
    return (this.#sending ??= this.#sendAll().finally(() => (this.#sending = null)));
  }

  async #sendAll() {
    while (this.unsaved.length) {
      const [{ place, changes }] = this.unsaved;
      const { id } = this.saved[place].question;
      try {
        await api.patch(path`/tests/${this.test.id}/questions/${id}`, changes, SHORT_WAIT);
        this.saved[place] = applied(this.saved[place], changes);
        if (isAnswer(changes)) this.refused.delete(place);
      } catch (problem) {
        if (problem.status !== 422) {
          this.problem = problem;
          return this.onChange();
        }
        this.refused.set(place, { value: changes.value, message: problem.message.replace(/^value: /, "") });
      }
      this.problem = null;
      this.unsaved.shift();
      this.#keep();
    }
  }

  #keep() {
    device.keep(this.#name, this.unsaved.length ? this.unsaved : null);
    this.onChange();
  }
}
