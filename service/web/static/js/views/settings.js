import { UNSAVED, forgetMe, me, mine, setMe, signOut } from "../account.js";
import { address, api } from "../api.js";
import * as device from "../device.js";
import { h } from "../dom.js";
import { plural } from "../format.js";
import { choice, field, form, input, passwordField, select } from "../forms.js";
import { redirect } from "../router.js";
import * as outbox from "../study/outbox.js";
import * as pack from "../study/pack.js";
import { button, card, confirm, dialog, entry, list, page, toast } from "../ui.js";

export default function settings() {
  const download = h("a.button", { href: address("/me/export"), download: true }, "Download");
  return page(
    { title: "Settings", lead: me().email, action: button("Sign out", leave) },
    list([
      entry({ title: "Courses", detail: "Tracks, exam dates and join codes", href: "#/courses" }),
      entry({ title: "Password and devices", detail: "See where you are signed in", href: "#/security" }),
    ]),
    card("Daily review", preferences(me())),
    card(
      "Your data",
      h("p.muted", "Take a copy of everything that is stored about you, or remove it for good."),
      h(".row", download, button("Delete account", deleteAccount, "danger")),
    ),
  );
}

function preferences(account) {
  const limit = (name) => input(name, { type: "number", min: 0, max: 10_000, required: true, value: account[name] });
  const zones = [...new Set([account.timezone, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  const zone = select("timezone", zones.map((name) => [name, name.replaceAll("_", " ")]), { value: account.timezone });
  const hours = Array.from({ length: 24 }, (_, hour) => [hour, `${String(hour).padStart(2, "0")}:00`]);
  const hour = select("day_starts_at_hour", hours, { value: account.day_starts_at_hour });
  async function submit(values) {
    setMe(await api.patch("/me", { ...values, typed_answers: "typed_answers" in values }));
    pack.outdate();
    toast("Saved.");
  }
  return form(
    { label: "Save", submit },
    h(
      ".columns",
      field("New cards a day", limit("new_per_day")),
      field("Most reviews a day", limit("reviews_per_day")),
      field("Time zone", zone),
      field("A new day starts at", hour),
    ),
    choice("Type my answers", "Calculations come with no options to choose from.", {
      type: "checkbox",
      name: "typed_answers",
      checked: account.typed_answers,
    }),
  );
}

async function leave() {
  await outbox.upload();
  const waiting = outbox.waiting().length + device.names(mine(UNSAVED)).flatMap(device.recall).length;
  const warning = `${plural(waiting, "answer")} on this device could not be uploaded yet, and would be lost.`;
  if (waiting && !(await confirm("Sign out?", warning, "Sign out anyway"))) return;
  await signOut();
  redirect("#/sign-in");
}

function deleteAccount() {
  dialog("Delete your account?", (close) => {
    async function submit(body) {
      await api.delete("/me", body);
      await forgetMe();
      redirect("#/sign-up");
      toast("Your account has been deleted.");
    }
    return form(
      { label: "Delete for good", kind: "danger", submit, beside: button("Cancel", close, "quiet") },
      h("p", "Your cards, answers and tests go with it. This cannot be undone."),
      passwordField(),
    );
  });
}
