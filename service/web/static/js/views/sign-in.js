import { me, signIn } from "../account.js";
import { api } from "../api.js";
import { h } from "../dom.js";
import { emailField, form, passwordField, usernameOf } from "../forms.js";
import { nextIn, redirect } from "../router.js";
import * as outbox from "../study/outbox.js";
import { button, card, dialog, page, toast } from "../ui.js";

export default function signInScreen({ query }) {
  const next = nextIn(query) ?? "#/";
  if (me()) return redirect(next);
  async function submit({ email, password }) {
    await signIn(email, password);
    await outbox.upload();
    redirect(next);
  }
  const newcomers = h("p.centred", "New here? ", h("a", { href: `#/sign-up?${query}` }, "Create an account"));
  // Not awaited, so that the form shows even with no connection.
  api.get("/account-options").then(({ sign_up }) => sign_up === "closed" && newcomers.remove(), () => {});
  return page(
    { title: "Welcome back", width: "narrow" },
    card(null, form({ label: "Sign in", submit }, emailField(), passwordField())),
    h("p.centred", h("a", { href: `#/forgot?${query}` }, "Forgot your password?")),
    newcomers,
  );
}

let asking = null;

/** Sign in over the screen, which keeps its unsaved edits. If that is declined, the next refused call asks again. */
export function signInAgain() {
  const { email } = me();
  asking ??= dialog("Please sign in again", (close) => {
    async function submit({ password }) {
      await signIn(email, password);
      close();
      toast("Signed in. Your changes are not saved yet.");
    }
    const reason = h("p", `The sign-in of ${email} has ended. Your changes are still here.`);
    const beside = button("Cancel", () => close(), "quiet");
    return form({ label: "Sign in", submit, beside }, reason, usernameOf(email), passwordField());
  }).then(() => (asking = null));
}
