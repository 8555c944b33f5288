// All that is kept on this device, so that signing out can remove all of it.

const PREFIX = "neurodrill:";
const LARGE = "neurodrill-learner";

export function recall(name) {
  return JSON.parse(localStorage.getItem(PREFIX + name));
}

/** Null removes it. */
export function keep(name, value) {
  if (value === null) localStorage.removeItem(PREFIX + name);
  else localStorage.setItem(PREFIX + name, JSON.stringify(value));
}

export function names(startingWith = "") {
  const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + startingWith));
  return ours.map((key) => key.slice(PREFIX.length));
}

/** Browsers keep large things, and run the client offline, only over HTTPS or on localhost. */
export const canWorkOffline = isSecureContext;

export async function recallLarge(name) {
  return canWorkOffline ? (await caches.match(name, { cacheName: LARGE }))?.json() : undefined;
}

export async function keepLarge(name, value) {
  await (await caches.open(LARGE)).put(name, Response.json(value));
}

export async function forgetAll(except = () => false) {
  for (const name of names()) if (!except(name)) keep(name, null);
  if (canWorkOffline) await caches.delete(LARGE);
}

/** Calls back, with the old value and the new, when another tab changes `name`. */
export function watch(name, callback) {
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    if (key === PREFIX + name) callback(JSON.parse(oldValue), JSON.parse(newValue));
  });
}
