// Answers that wait on this device. Each is stored on its own, so that tabs cannot overwrite them.

import { WAITING, me, mine } from "../account.js";
import { api } from "../api.js";
import * as device from "../device.js";
import { plural } from "../format.js";
import { toast } from "../ui.js";

const AT_ONCE = 200;

const prefix = () => mine(WAITING);
let uploading = null;

export const waiting = () => (me() ? device.names(prefix()) : []);
export const add = (answer) => device.keep(prefix() + answer.id, answer);
export const has = (id) => device.recall(prefix() + id) !== null;
export const remove = (id) => device.keep(prefix() + id, null);

/** Resolves when all are sent, or when it has to wait for a network or a sign-in. */
export function upload() {
  uploading ??= sendAll().catch(() => {}).finally(() => (uploading = null));
  return uploading;
}

async function sendAll() {
  while (waiting().length) {
    const names = waiting().slice(0, AT_ONCE);
    const { results } = await api.post("/answers/batch", { answers: names.map(device.recall) });
    for (const name of names) device.keep(name, null);
    const refused = results.filter((result) => result.status === "refused");
    if (refused.length) toast(`${plural(refused.length, "offline answer")} could not be marked. ${refused[0].detail}`);
  }
}
