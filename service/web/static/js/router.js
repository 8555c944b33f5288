// From the address after # to a screen, with its loading and error states.

import { me } from "./account.js";
import { h, show } from "./dom.js";
import { icon } from "./icons.js";
import { ROUTES, TABS } from "./routes.js";
import { button, empty, link, loading } from "./ui.js";

const main = document.getElementById("main");
let current = new AbortController();

/** Go to an address, leaving no step for the Back button. Returns null, for a view to return. */
export function redirect(address) {
  history.replaceState(null, "", address);
  render();
  return null;
}

let guarded = null;

/** Ask before this screen is left, whenever `isUnsaved()`. */
export function guard(isUnsaved, signal) {
  if (signal.aborted) return;
  guarded = { isUnsaved, address: location.hash };
  addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault(), { signal });
}

export const hasUnsavedEdits = () => Boolean(guarded?.isUnsaved());

/** Show the screen that the address names, from fresh data. */
export async function render() {
  if (me() && hasUnsavedEdits() && !confirm("Leave without saving your changes?")) {
    return history.pushState(null, "", guarded.address);
  }
  guarded = null;
  current.abort();
  const { signal } = (current = new AbortController());
  const address = new URL(location.hash.slice(1) || "/", location.origin);
  const { route, params } = match(address.pathname);
  if (!me() && !route.open) return redirect(address.pathname === "/" ? "#/sign-up" : signInFor(location.hash));

  for (const each of document.querySelectorAll("dialog")) each.close();
  frame(route);
  show(main, loading());
  const screen = await build(route, { params, query: address.searchParams, signal });
  if (signal.aborted || !screen) return;
  show(main, screen);
  const heading = main.querySelector("h1");
  document.title = heading ? `${heading.textContent} · neurodrill` : "neurodrill";
  scrollTo(0, 0);
  heading?.setAttribute("tabindex", -1);
  (main.querySelector("[autofocus]") ?? heading)?.focus({ preventScroll: true });
}

export const signInFor = (next) => `#/sign-in?${new URLSearchParams({ next })}`;

/** Where a visitor was going before they had to sign in, if anywhere. */
export const nextIn = (query) => (query.get("next")?.startsWith("#/") ? query.get("next") : null);

function match(path) {
  for (const [pattern, route] of Object.entries(ROUTES)) {
    const found = path.match(`^${pattern.replaceAll(/:(\w+)/g, "(?<$1>[^/]+)")}$`);
    if (found) return { route, params: found.groups ?? {} };
  }
  return { route: {} };
}

async function build(route, { params, ...context }) {
  const home = link("#/", "Go to Today", "quiet");
  if (!route.view || (route.tab === "admin" && me().role !== "admin")) {
    return empty({ symbol: "alert", title: "There is no such page", action: home, level: "h1" });
  }
  try {
    const decoded = Object.entries(params).map(([name, value]) => [name, decodeURIComponent(value)]);
    const view = await import(`./${route.view}.js`);
    return await view.default({ params: Object.fromEntries(decoded), ...context });
  } catch (error) {
    if (error.status === undefined && !context.signal.aborted) console.error(error);
    const title = error.status === 0 ? "No connection" : "This page could not be shown";
    // A module that failed to load is tried again only by a new page.
    const action = h(".row", button("Try again", () => location.reload(), "primary"), home);
    return empty({ symbol: "alert", title, text: error.message, action, level: "h1" });
  }
}

function frame(route) {
  document.body.classList.toggle("focused", Boolean(route.focused));
  const tabs = TABS.filter(([name]) => name !== "admin" || me()?.role === "admin").map(([name, href, label]) =>
    h("a", { href, "aria-current": name === route.tab ? "page" : null }, icon(name), label),
  );
  show(
    document.getElementById("header"),
    h("a.brand", { href: "#/" }, h("img", { src: "static/icon.svg", alt: "" }), "neurodrill"),
    me() && !route.open && h("nav.tabs", { "aria-label": "Main" }, tabs),
  );
}
