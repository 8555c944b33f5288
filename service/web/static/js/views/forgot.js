import { api, send } from "../api.js";
import { h, show } from "../dom.js";
import { emailField, form } from "../forms.js";
import { card, notice, page } from "../ui.js";

export default async function forgot({ query }) {
  const { reset_by_mail } = await api.get("/account-options");
  const frame = { title: "Forgot your password?", back: [`#/sign-in?${query}`, "Sign in"], width: "narrow" };
  if (!reset_by_mail) {
    return page(frame, card(null, h("p", "Ask your teacher, or whoever runs this site, for a link to set a new one.")));
  }
  async function submit({ email }) {
    await send("POST", "/password-resets", { body: { email } });
    const sent = notice(
      "good",
      h("strong", "Check your inbox"),
      h("p", `If ${email} has an account, a link is on its way. It works for an hour.`),
    );
    sent.tabIndex = -1;
    show(asking, sent);
    sent.focus();
  }
  const asking = h("", card(null, form({ label: "Send me a link", submit }, emailField())));
  return page({ ...frame, lead: "We will email you a link to set a new one." }, asking);
}
