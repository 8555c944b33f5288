import { browserZone, me, signIn } from "../account.js";
import { api, path } from "../api.js";
import { h } from "../dom.js";
import { emailField, field, form, input, newPasswordField } from "../forms.js";
import { nextIn, redirect } from "../router.js";
import { card, link, page } from "../ui.js";

const WELCOME = {
  title: "Neural networks, a few minutes a day",
  lead: "Exam questions with fresh numbers every time. Get one wrong, and see exactly which mistake you made.",
  width: "narrow",
};

export default async function signUp({ query }) {
  if (me()) return redirect("#/");
  const { sign_up } = await api.get("/account-options");
  const toSignIn = `#/sign-in?${query}`;
  if (sign_up === "closed") {
    const advice = h("p", "Accounts here are made by your teacher, or whoever runs this site. Ask them for yours.");
    return page(WELCOME, card(null, advice, link(toSignIn, "Sign in", "primary")));
  }

  async function submit({ email, password, join_code }) {
    await api.post("/accounts", { email, password, join_code, timezone: browserZone() });
    await signIn(email, password);
    // Joining again changes nothing, and tells which bank the code is for.
    const bank = join_code?.trim() && (await api.post("/enrolments", { join_code }));
    redirect(bank ? path`#/start?bank=${bank.slug}` : "#/start");
  }
  const shared = new URLSearchParams(nextIn(query)?.split("?")[1]).get("code");
  const required = sign_up === "code";
  const code = input("join_code", { value: shared, required, autocomplete: "off", maxlength: 40 });
  const codeField = Boolean(required || shared) && field("Join code", code, "From your teacher.");
  return page(
    WELCOME,
    card(null, form({ label: "Create account", submit }, emailField(), newPasswordField(), codeField)),
    h("p.centred", "Already have an account? ", h("a", { href: toSignIn }, "Sign in")),
  );
}
