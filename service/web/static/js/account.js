// Who is signed in on this device.

import { api } from "./api.js";
import * as device from "./device.js";
import { addDays } from "./format.js";

/** The account as it was last seen, or null. */
export const me = () => device.recall("me");
export const setMe = (account) => device.keep("me", account);

export const browserZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Answers that wait to be uploaded are stored under names that start with this. */
export const WAITING = "answer:";
/** The same for changes in a timed test, which only that test's learner can open. */
export const UNSAVED = "unsaved:";

export async function signIn(email, password) {
  const account = await api.post("/tokens/cookie", { email, password });
  if (me()) await signInExpired(); // what this device keeps may be someone else's
  device.keep("cookie-to-end", null);
  setMe(account);
}

/** Only waiting answers stay, and only their own learner's next sign-in sends them. */
export function signInExpired() {
  return device.forgetAll((name) => name.startsWith(WAITING) || name.startsWith(UNSAVED));
}

export function forgetMe() {
  const theirs = `${WAITING}${me().email}:`;
  return device.forgetAll((name) => name.startsWith(WAITING) && !name.startsWith(theirs));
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
