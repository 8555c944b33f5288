// Every screen: its address after #, its module, and the tab that it belongs to.
// A module's default export gets {params, query, signal} and returns an element, or null if it
// has moved on to another address. `signal` aborts when the screen is left.

export const ROUTES = {
  "/sign-up": { view: "views/sign-up", open: true },
  "/sign-in": { view: "views/sign-in", open: true },
  "/forgot": { view: "views/forgot", open: true },
  "/reset": { view: "views/reset", open: true },
  "/setup": { view: "views/setup", open: true },
  "/start": { view: "views/start", focused: true },

  "/": { view: "views/today", tab: "today" },
  "/review": { view: "study/review", focused: true },

  "/lessons": { view: "views/lessons", tab: "lessons" },
  "/lessons/:bank/:topic": { view: "views/lesson", tab: "lessons" },
  "/playground/neuron": { view: "playground/neuron", tab: "lessons" },
  "/playground/descent": { view: "playground/descent", tab: "lessons" },
  "/playground/network": { view: "playground/network", tab: "lessons" },

  "/practice": { view: "views/practice", tab: "practice" },
  "/practice/run": { view: "study/practice", focused: true },
  "/mistakes": { view: "views/mistakes", tab: "practice" },
  "/tests": { view: "tests/list", tab: "practice" },
  "/tests/:id": { view: "tests/sitting", focused: true },
  "/tests/:id/results": { view: "tests/results", tab: "practice" },

  "/progress": { view: "views/progress", tab: "progress" },
  "/cards": { view: "views/cards", tab: "progress" },

  "/settings": { view: "views/settings", tab: "settings" },
  "/security": { view: "views/security", tab: "settings" },
  "/courses": { view: "views/courses", tab: "settings" },
  "/courses/:bank": { view: "views/course", tab: "settings" },

  "/admin": { view: "admin/banks", tab: "admin" },
  "/admin/users": { view: "admin/users", tab: "admin" },
  "/admin/banks/:bank": { view: "admin/items", tab: "admin" },
  "/admin/banks/:bank/new/:kind": { view: "admin/editor", tab: "admin" },
  "/admin/banks/:bank/items/:id": { view: "admin/editor", tab: "admin" },
  "/admin/banks/:bank/import": { view: "admin/import", tab: "admin" },
  "/admin/banks/:bank/lessons": { view: "admin/lessons", tab: "admin" },
  "/admin/banks/:bank/share": { view: "admin/share", tab: "admin" },
  "/admin/banks/:bank/statistics": { view: "admin/statistics", tab: "admin" },
  "/admin/banks/:bank/reports": { view: "admin/reports", tab: "admin" },
  "/admin/banks/:bank/class": { view: "admin/class", tab: "admin" },
};

export const TABS = [
  ["today", "#/", "Today"],
  ["lessons", "#/lessons", "Lessons"],
  ["practice", "#/practice", "Practice"],
  ["progress", "#/progress", "Progress"],
  ["settings", "#/settings", "Settings"],
  ["admin", "#/admin", "Admin"],
];
