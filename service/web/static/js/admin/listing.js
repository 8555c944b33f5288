// Long lists, fetched a page at a time, and the filters above them.

import { latestWins } from "../api.js";
import { h, show } from "../dom.js";
import { button, notice } from "../ui.js";

const PAGE_SIZE = 50;
const PAUSE_MS = 250;

/** Calls `act` once the typing has paused. */
export function afterPause(act) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(act, PAUSE_MS);
  };
}

/** `fetchPage` gets {limit, cursor} and the values of the `filters`. `draw` gets a page's items, and the page. */
export async function listing({ filters, fetchPage, draw, none }) {
  const results = h(".stack", { tabindex: -1 });
  const restart = () => turnTo([]).catch((problem) => show(results, notice("bad", problem.message)));
  const onsubmit = (event) => event.preventDefault();
  const controls = h("form.inline-fields", { role: "search", oninput: afterPause(restart), onsubmit }, filters);

  const ifLatest = latestWins();
  /** `trail` holds the cursor of each page after the first, up to the one wanted. */
  function turnTo(trail) {
    const values = Object.fromEntries(new FormData(controls));
    return ifLatest(fetchPage({ ...values, limit: PAGE_SIZE, cursor: trail.at(-1) }), (page) => showPage(page, trail));
  }
  function showPage(page, trail) {
    const { items, next_cursor } = page;
    const turn = (label, to, disabled) => button(label, () => turnTo(to).then(toTop), "", { disabled });
    const pager = h(
      ".row.apart",
      turn("Previous", trail.slice(0, -1), !trail.length),
      h("span.muted.small", `Page ${trail.length + 1}`),
      turn("Next", [...trail, next_cursor], !next_cursor),
    );
    show(results, items.length ? draw(items, page) : none, Boolean(trail.length || next_cursor) && pager);
  }
  function toTop() {
    results.focus({ preventScroll: true });
    results.scrollIntoView();
  }

  await turnTo([]);
  return h(".stack", filters && controls, results);
}
