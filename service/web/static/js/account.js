// Who is signed in on this device.

import { api } from "./api.js";
import * as device from "./device.js";
import { addDays } from "./format.js";

/** The account as it was last seen, or null. */
export const me = () => device.recall("me");
export const setMe = (account) => device.keep("me", account);

export const browserZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** How names start on this device: of answers that wait to be uploaded, and of a timed test's unsaved changes. */
export const [WAITING, UNSAVED] = ["answer:", "unsaved:"];
/** Their learner's address comes next. */
export const mine = (kind) => `${kind}${me().email}:`;

const waits = (name) => [WAITING, UNSAVED].some((kind) => name.startsWith(kind));

export async function signIn(email, password) {
  const account = await api.post("/tokens/cookie", { email, password });
  if (me()) await signInExpired(); // what this device keeps may be someone else's
  device.keep("cookie-to-end", null);
  setMe(account);
}

/** Only what waits to be sent stays, and only its own learner's next sign-in sends it. */
export const signInExpired = () => device.forgetAll(waits);

/** Only what waits for another learner stays. */
export function forgetMe() {
  const own = [WAITING, UNSAVED].map(mine);
  return device.forgetAll((name) => waits(name) && !own.some((start) => name.startsWith(start)));
}

export async function signOut() {
  await forgetMe();
  device.keep("cookie-to-end", true);
  await endCookie();
}

/** Only the server can end the cookie, so signing out offline leaves this to be done later. */
export async function endCookie() {
  if (!device.recall("cookie-to-end")) return;
  try {
    await api.delete("/tokens/current");
  } catch (problem) {
    if (problem.passing) return;
  }
  device.keep("cookie-to-end", null);
}

/** The learner's study day by this device's clock, for when the server cannot be asked. */
export function studyDay() {
  const { timezone, day_starts_at_hour } = me();
  const [day, time] = new Date().toLocaleString("sv", { timeZone: timezone }).split(" ");
  return addDays(day, parseInt(time) < day_starts_at_hour ? -1 : 0);
}
