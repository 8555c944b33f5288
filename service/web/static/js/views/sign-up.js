import { browserZone, me, signIn } from "../account.js";
import { api } from "../api.js";
import { h } from "../dom.js";
import { emailField, form, newPasswordField } from "../forms.js";
import { nextIn, redirect } from "../router.js";
import { card, page } from "../ui.js";

export default function signUp({ query }) {
  if (me()) return redirect("#/");
  async function submit({ email, password }) {
    await api.post("/accounts", { email, password, timezone: browserZone() });
    await signIn(email, password);
    redirect(nextIn(query)?.includes("code=") ? nextIn(query) : "#/start");
  }
  return page(
    {
      title: "Neural networks, a few minutes a day",
      lead: "Exam questions with fresh numbers every time. Get one wrong, and see exactly which mistake you made.",
      width: "narrow",
    },
    card(null, form({ label: "Create account", submit }, emailField(), newPasswordField())),
    h("p.centred", "Already have an account? ", h("a", { href: `#/sign-in?${query}` }, "Sign in")),
  );
}
