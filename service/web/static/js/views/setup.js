// The token comes after #, which browsers never send, so it reaches no access log.

import { browserZone, signIn } from "../account.js";
import { api } from "../api.js";
import { emailField, form, newPasswordField } from "../forms.js";
import { redirect } from "../router.js";
import { card, page } from "../ui.js";

export default function setup({ query }) {
  async function submit({ email, password }) {
    await api.post("/setup", { email, password, timezone: browserZone(), setup_token: query.get("token") ?? "" });
    await signIn(email, password);
    redirect("#/admin");
  }
  return page(
    { title: "Set up neurodrill", lead: "Make the first admin’s account. This link works once.", width: "narrow" },
    card(null, form({ label: "Create account", submit }, emailField(), newPasswordField())),
  );
}
