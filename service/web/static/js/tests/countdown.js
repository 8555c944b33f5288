// The time left in a test. The server holds the deadline, and this only shows it.

import { h } from "../dom.js";
import { toast } from "../ui.js";

const TICK_MS = 250;
const ASK_AGAIN_MS = 2000;
const LAST_SECONDS = 60;

/** "48 min", "1 h 12 min", "2 min 24 s". */
export function durationName(seconds) {
  const parts = [[Math.floor(seconds / 3600), "h"], [Math.floor(seconds / 60) % 60, "min"], [seconds % 60, "s"]];
  return parts.filter(([count]) => count).map((part) => part.join(" ")).join(" ") || "0 s";
}

/** `ask` gets the seconds left from the server. It is called on waking, and when the time seems to be up. */
export function countdown(seconds, ask, signal) {
  const element = h("span.countdown", { role: "timer", "aria-label": "Time left" });
  // The wall clock, because timers and `performance.now` stand still while a device sleeps.
  let endsAt = Date.now() + seconds * 1000;
  let askAt = 0;

  async function check() {
    askAt = Infinity;
    await ask().then((left) => (endsAt = Date.now() + left * 1000), () => {});
    askAt = Date.now() + ASK_AGAIN_MS;
  }
  function tick() {
    const left = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
    element.textContent = left ? clockFace(left) : "Time is up";
    if (left <= LAST_SECONDS && seconds > LAST_SECONDS && left) toast("Less than a minute is left.");
    element.classList.toggle("ending", left <= LAST_SECONDS);
    seconds = left;
    if (!left && Date.now() >= askAt) check();
  }

  if (signal.aborted) return element;
  const timer = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", () => document.hidden || check(), { signal });
  tick();
  return element;
}

function clockFace(seconds) {
  const two = (count) => String(count).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}
