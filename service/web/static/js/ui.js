// The parts that screens are made of. A `tone` is "good", "warn" or "bad".

import { h, scrollable } from "./dom.js";
import { icon } from "./icons.js";

const TOAST_MS = 5000;

/** `back` is [address, label]. `width` is "narrow" or "wide". `action` goes beside the title. */
export function page({ title, lead, back, width = "", action }, ...content) {
  const heading = h(
    ".stack.tight",
    back && h("a.back", { href: back[0] }, icon("back"), back[1]),
    h(".row.apart", h("h1", title), action),
    lead && h("p.muted", lead),
  );
  return h(`.stack.${width}`, heading, content);
}

export const card = (title, ...content) => h("section.card.stack", title && h("h2", title), content);
export const notice = (tone, ...content) => h(`.notice.stack.tight.${tone}`, content);
export const badge = (text, tone = "") => h(`span.badge.${tone}`, text);
export const loading = () => h(".loading", { role: "status" }, "Loading…");

/** `kind` is "primary", "quiet" or "danger". */
export const link = (href, label, kind = "") => h(`a.button.${kind}`, { href }, label);

/** It ignores clicks while `act` is running, and shows the message of whatever `act` throws. */
export function button(label, act, kind = "", attributes = {}) {
  const onclick = () => whileBusy(element, act).catch((error) => toast(error.message));
  const element = h(`button.button.${kind}`, { type: "button", onclick, ...attributes }, label);
  return element;
}

export const iconButton = (name, label, act) => button(icon(name), act, "quiet", { "aria-label": label, title: label });

export async function whileBusy(element, act) {
  // Disabling it would lose the keyboard's focus.
  if (element.ariaBusy === "true") return;
  element.ariaBusy = "true";
  try {
    await act();
  } finally {
    element.ariaBusy = null;
  }
}

/** From {label: figure}. */
export function stats(figures) {
  return h("dl.stats", Object.entries(figures).map(([label, figure]) => h("", h("dt", label), h("dd", figure))));
}

export const list = (entries) => h("ul.card.list", entries.filter(Boolean).map((each) => h("li", each)));

/** A row of a `list`. With `href`, the whole row is a link. */
export function entry({ title, detail, aside, href }) {
  const text = h("", h("strong", title), detail && h(".muted.small", detail));
  return href ? h("a.entry", { href }, text, aside, icon("forward")) : h(".entry", text, aside);
}

export function table(headings, rows) {
  const head = h("thead", h("tr", headings.map((each) => h("th", { scope: "col" }, each))));
  const body = h("tbody", rows.map((row) => h("tr", row.map((cell) => h("td", cell)))));
  return scrollable(h(".scroller", h("table", head, body)));
}

/** In place of something that is not there, or not yet. */
export function empty({ symbol, title, text, action, level = "h2" }) {
  return h(".empty.stack.centred", symbol && icon(symbol), h(level, title), text && h("p.muted", text), action);
}

export function noCourse() {
  const action = link("#/courses", "Choose a course", "primary");
  return card(null, empty({ symbol: "lessons", title: "You are not in a course", action }));
}

export function toast(message) {
  const element = h("p", message);
  document.getElementById("toasts").replaceChildren(element);
  setTimeout(() => element.remove(), TOAST_MS);
}

/** Resolves with whatever `content` passes to its `close`, or undefined if it is dismissed. */
export function dialog(title, content) {
  return new Promise((resolve) => {
    let result;
    const close = (value) => {
      result = value;
      element.close();
    };
    const onclose = () => {
      element.remove();
      resolve(result);
    };
    const element = h("dialog", { "aria-label": title, onclose }, h(".stack", h("h2", title), content(close)));
    document.body.append(element);
    element.showModal();
  });
}

export function confirm(title, text, label, kind = "danger") {
  return dialog(title, (close) => [
    h("p", text),
    h(".row.apart", button("Cancel", () => close(false), "quiet"), button(label, () => close(true), kind)),
  ]);
}
