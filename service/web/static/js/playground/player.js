// Step, Play and Reset, over frames that the server has already worked out.

import { h } from "../dom.js";
import { button } from "../ui.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** `draw` gets the number of a frame, and whether it is the last. */
export function player(frameMs, signal, draw) {
  let [at, last, timer] = [0, 0, null];
  const toggle = button("Play", () => (timer ? pause() : play()), "primary");

  function go(to) {
    at = Math.min(to, last);
    if (at === last) pause();
    draw(at, at === last);
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    toggle.textContent = "Play";
  }

  function play() {
    if (stillness.matches) return go(last);
    timer = setInterval(() => go(at + 1), frameMs);
    toggle.textContent = "Pause";
    go(at === last ? 0 : at + 1);
  }

  function stopAt(to) {
    pause();
    go(to);
  }

  signal.addEventListener("abort", pause);
  return {
    buttons: h(".play-buttons", toggle, button("Step", () => stopAt(at + 1)), button("Reset", () => stopAt(0))),
    /** Start again with so many frames, still playing if it was. */
    load(frames) {
      last = frames - 1;
      go(0);
    },
  };
}
