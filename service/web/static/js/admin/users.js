// Everyone who has an account.

import { browserZone, me, setMe } from "../account.js";
import { api, path } from "../api.js";
import { h } from "../dom.js";
import { momentName } from "../format.js";
import { copyLink, field, form, input, newPasswordField, select } from "../forms.js";
import { redirect } from "../router.js";
import { badge, button, confirm, dialog, empty, entry, iconButton, list, toast } from "../ui.js";
import { adminPage } from "./frame.js";
import { listing } from "./listing.js";

const ROLES = [["learner", "Learner"], ["admin", "Admin"]];

/** What can be done to a user. `act` resolves with the changed user, or with nothing. */
const ACTIONS = [
  {
    label: "Make an admin",
    applies: (user) => user.role === "learner",
    act: (user) => setRole(user, "admin", "will see every key, and can change every bank and user."),
  },
  {
    label: "Make a learner",
    applies: (user) => user.role === "admin",
    act: (user) => setRole(user, "learner", "will no longer manage banks or users."),
  },
  { label: "Get a reset link", applies: (user) => !user.disabled, act: showResetLink },
  { label: "Disable", applies: (user) => !user.disabled && user.id !== me().id, act: disable },
  {
    label: "Enable",
    applies: (user) => user.disabled,
    act: (user) => api.patch(path`/users/${user.id}`, { disabled: false }),
  },
];

export default async function users({ query }) {
  const all = await listing({
    filters: [
      field("Search", input("search", { type: "search", maxlength: 254, value: query.get("search") })),
      field("Show", select("role", [["", "Everyone"], ["learner", "Learners"], ["admin", "Admins"]])),
    ],
    fetchPage: (asked) => api.get("/users", asked),
    draw: (page) => list(page.map(row)),
    none: empty({ title: "Nobody matches", text: "Try part of an email address." }),
  });
  return adminPage("Users", button("Add a user", () => dialog("Add a user", newUser), "primary"), all);
}

function row(user) {
  async function manage() {
    const action = await dialog(user.email, (close) => {
      const offered = ACTIONS.filter((each) => each.applies(user)).map((each) => button(each.label, () => close(each)));
      return h(".stack.tight", offered, button("Close", () => close(), "quiet"));
    });
    const changed = await action?.act(user);
    if (!changed) return;
    const fresh = row(changed);
    element.replaceWith(fresh);
    fresh.querySelector("button").focus();
  }
  const aside = [
    user.disabled ? badge("Disabled", "warn") : user.role === "admin" && badge("Admin", "good"),
    iconButton("more", `Manage ${user.email}`, manage),
  ];
  const element = entry({ title: user.email, detail: `Joined ${momentName(user.created_at)}`, aside });
  return element;
}

async function setRole(user, role, effect) {
  if (!(await confirm("Change the role?", `${user.email} ${effect}`, "Change role", "primary"))) return null;
  const changed = await api.patch(path`/users/${user.id}`, { role });
  if (user.id !== me().id) return changed;
  setMe({ ...me(), role });
  return redirect("#/");
}

async function disable(user) {
  const effect = `${user.email} will be signed out everywhere, and cannot sign in until enabled. Their study is kept.`;
  if (!(await confirm("Disable this account?", effect, "Disable"))) return null;
  return api.patch(path`/users/${user.id}`, { disabled: true });
}

async function showResetLink(user) {
  const { link, expires_at } = await api.post(path`/users/${user.id}/password-reset`);
  const address = input("link", { readonly: true, value: new URL(link, location).href });
  const status = h("p.muted.small", { role: "status" });
  const copy = async () => (status.textContent = await copyLink(address));
  await dialog("Reset link", (close) => [
    h("p", `Give it only to ${user.email}. Whoever opens it can set their password.`),
    field("Link", address, `It works once, until ${momentName(expires_at)}.`),
    h(".row.apart", button("Close", () => close(), "quiet"), status, button("Copy link", copy, "primary")),
  ]);
}

function newUser(close) {
  async function submit(details) {
    const { email } = await api.post("/users", { ...details, timezone: browserZone() });
    toast("Added. No email is sent, so tell them their password.");
    redirect(`#/admin/users?${new URLSearchParams({ search: email })}`);
  }
  return form(
    { label: "Add", submit, beside: button("Cancel", () => close(), "quiet") },
    field("Email address", input("email", { type: "email", autocomplete: "off", required: true })),
    newPasswordField(),
    field("Role", select("role", ROLES)),
  );
}
