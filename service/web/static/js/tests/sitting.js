// A running test, a question at a time. The address has the question's number, for a reload.

import { api, path } from "../api.js";
import { h, show, stylesheet } from "../dom.js";
import { icon } from "../icons.js";
import { redirect } from "../router.js";
import { answerInput, chooseByKey, givenIn, isBlank, keysLegend, shortcutOf, stem } from "../study/question.js";
import { button, notice } from "../ui.js";
import { countdown } from "./countdown.js";
import { HAND_IN, confirmHandIn, overview } from "./overview.js";
import { Sheet } from "./sheet.js";

await stylesheet("tests");

const RETRY_MS = 5000;
const TYPING_PAUSE_MS = 1000;
const TEST_IS_OVER = 409;
const KEYS = { "1–9": "choose", M: "flag", P: "previous", N: "next" };

export default async function sitting({ params, query, signal }) {
  const address = path`/tests/${params.id}`;
  const toResults = () => (signal.aborted ? null : redirect(`#${address}/results`));
  const test = await api.get(address);
  if (test.finished_at || signal.aborted) return toResults();

  const sheet = new Sheet(test, showState);
  const last = test.length - 1;
  let place;
  let typing = null;

  const heading = h("h1", { tabindex: -1 });
  const body = h(".stack");
  const saving = h("span.muted.small");
  const trouble = h(".stack.tight.trouble", { role: "alert" });
  const toggleFlag = () => sheet.change(place, { flagged: !sheet.responses[place].flagged });
  const flag = button([icon("flag"), "Flag"], toggleFlag, "quiet");
  const clear = button("Clear answer", clearAnswer, "quiet");
  const previous = button("Previous", () => go(place - 1));
  const next = button("Next", () => (place < last ? go(place + 1) : handIn()), "primary");
  const all = button("All questions", openOverview, "quiet");
  const leave = h("a.button.quiet", { href: "#/tests", "aria-label": "Leave, with the clock running" }, icon("close"));
  const retry = button("Retry", () => sheet.save());
  const unsaved = notice("bad", h(".row.apart", h("p", "Not saved yet."), retry));
  const refusals = h(".stack.tight");
  const form = h(
    "form",
    { oninput, onsubmit: (event) => (event.preventDefault(), next.click()) },
    body,
    h(".row.apart", flag, clear),
    h(".dock", show(trouble, unsaved, refusals), h(".row", previous, next), keysLegend(KEYS)),
  );

  function go(to) {
    saveTyping();
    place = Math.max(0, Math.min(last, to));
    const response = sheet.responses[place];
    history.replaceState(null, "", `#${address}?question=${place + 1}`);
    show(heading, `Question ${place + 1} of ${test.length}`);
    show(body, stem(response.question), answerInput(response.question, sheet.refused.get(place) ?? response));
    show(next, place < last ? "Next" : "Hand in");
    previous.disabled = place === 0;
    showState();
    scrollTo(0, 0);
    (body.querySelector("[autofocus]") ?? heading).focus({ preventScroll: true });
  }

  function showState() {
    if (signal.aborted) return;
    if (sheet.problem?.status === TEST_IS_OVER) return toResults();
    const { responses } = sheet;
    flag.ariaPressed = responses[place].flagged;
    clear.hidden = isBlank(responses[place]) && !sheet.refused.has(place);
    if (typing || sheet.unsaved.length) show(saving, !sheet.problem && "Saving…");
    else show(saving, !isBlank(responses[place]) && !sheet.refused.has(place) && "Saved");
    unsaved.hidden = !sheet.problem;
    show(refusals, [...sheet.refused].map(([at, { message }]) => refusal(at, message, responses[at])));
  }

  function oninput({ target }) {
    if (target.name !== "value") return sheet.change(place, givenIn(form));
    clearTimeout(typing);
    typing = setTimeout(saveTyping, TYPING_PAUSE_MS);
    show(saving, "Saving…");
  }

  function saveTyping() {
    if (typing === null) return;
    clearTimeout(typing);
    typing = null;
    const given = givenIn(form);
    sheet.change(place, isBlank(given) ? { option_ids: [] } : given);
  }

  function clearAnswer() {
    saveTyping();
    sheet.change(place, { option_ids: [] });
    go(place);
  }

  async function openOverview() {
    saveTyping();
    const chosen = await overview(sheet.responses, place);
    if (chosen === HAND_IN) await handIn();
    else if (chosen !== undefined) go(chosen);
  }

  async function handIn() {
    saveTyping();
    await sheet.save();
    if (signal.aborted) return;
    if (sheet.problem) throw new Error("Some changes are not saved yet, so the test has not been handed in.");
    if (!(await confirmHandIn(sheet))) return;
    await api.post(`${address}/finish`);
    toResults();
  }

  async function secondsLeft() {
    const { finished_at, seconds_left } = await api.get(address);
    if (finished_at) toResults();
    return seconds_left;
  }

  function onkeydown(event) {
    const key = shortcutOf(event);
    const onControl = key === "enter" && event.target.matches("button, a");
    if (!key || onControl || chooseByKey(form, key)) return;
    const control = new Map([["n", next], ["enter", next], ["p", previous], ["m", flag]]).get(key);
    if (control) event.preventDefault();
    control?.click();
  }

  const retrying = setInterval(() => sheet.save(), RETRY_MS);
  signal.addEventListener("abort", () => (clearInterval(retrying), saveTyping()));
  addEventListener("online", () => sheet.save(), { signal });
  addEventListener("pagehide", saveTyping, { signal });

  go((parseInt(query.get("question")) || sheet.responses.findIndex(isBlank) + 1) - 1);
  sheet.save();
  const top = h(".study-top", leave, countdown(test.seconds_left, secondsLeft, signal), all);
  return h(".study.sitting", { tabindex: -1, onkeydown }, top, h(".row.apart", heading, saving), form);
}

function refusal(place, message, { value }) {
  const earlier = value && ` Your earlier answer, ${value}, stands.`;
  return notice("bad", h("p.small", `Question ${place + 1}: ${message}`, earlier));
}
