// Numbers and days in words. A day is a string such as "2030-03-01".

const DAY_MS = 86_400_000;

export const plural = (count, noun, many = `${noun}s`) => `${count.toLocaleString()} ${count === 1 ? noun : many}`;
export const percent = (part, whole) => (whole ? `${Math.round((100 * part) / whole)}%` : "–");

export const addDays = (day, days) => new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
export const daysBetween = (from, to) => Math.round((Date.parse(to) - Date.parse(from)) / DAY_MS);

export function dayName(day, parts = { day: "numeric", month: "long" }) {
  return new Date(day).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
}

/** "today", "tomorrow", "in 6 days". */
export function relativeDay(day, today) {
  return new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(daysBetween(today, day), "day");
}

/** A sentence from the server, with its dates in words. */
export const withDayNames = (text) => text.replace(/\d{4}-\d\d-\d\d/g, (day) => dayName(day));

export function momentName(moment) {
  return new Date(moment).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}
