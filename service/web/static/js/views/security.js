// The learner's password, and where they are signed in.

import { me } from "../account.js";
import { api, path } from "../api.js";
import { h } from "../dom.js";
import { dayName, momentName } from "../format.js";
import { form, newPasswordField, passwordField, usernameOf } from "../forms.js";
import { render } from "../router.js";
import { badge, button, card, entry, list, page, toast } from "../ui.js";

export default async function security() {
  const devices = await api.list("/me/devices");
  async function submit(body) {
    await api.put("/me/password", body);
    await render();
    toast("Password changed. Your other devices are signed out.");
  }
  const changing = form(
    { label: "Change password", submit },
    usernameOf(me().email),
    passwordField("Current password", "current_password"),
    newPasswordField("New password", "new_password"),
  );
  return page(
    { title: "Password and devices", back: ["#/settings", "Settings"] },
    card("Password", changing),
    h("h2", "Where you are signed in"),
    list(devices.map(row)),
  );
}

function row({ id, name, created_at, last_used_at, current }) {
  async function revoke() {
    await api.delete(path`/me/devices/${id}`);
    await render();
    toast(`${name} is signed out.`);
  }
  const since = `Since ${momentName(created_at)}`;
  if (current) return entry({ title: name, detail: since, aside: badge("This device", "good") });
  const aside = button("Sign out", revoke, "", { "aria-label": `Sign out ${name}` });
  return entry({ title: name, detail: [h("", since), h("", `Last used around ${dayName(last_used_at)}`)], aside });
}
