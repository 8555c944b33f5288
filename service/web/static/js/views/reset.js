// The token comes after #, which browsers never send, so it reaches no access log.

import { signIn } from "../account.js";
import { api } from "../api.js";
import { h } from "../dom.js";
import { form, newPasswordField } from "../forms.js";
import { redirect } from "../router.js";
import * as outbox from "../study/outbox.js";
import { card, page, toast } from "../ui.js";

export default function reset({ query }) {
  async function submit({ password }) {
    const { email } = await api.post("/password-resets/redeem", { reset_token: query.get("token") ?? "", password });
    await signIn(email, password);
    await outbox.upload();
    redirect("#/");
    toast("Your password has been changed.");
  }
  return page(
    { title: "Choose a new password", lead: "Your other devices will be signed out.", width: "narrow" },
    card(null, form({ label: "Save and sign in", submit }, newPasswordField("New password"))),
    h("p.centred", "Link not working? ", h("a", { href: "#/forgot" }, "Get a new one")),
  );
}
