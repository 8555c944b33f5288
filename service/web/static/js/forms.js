// Forms, with their labels and errors.

import { h } from "./dom.js";
import { whileBusy } from "./ui.js";

let fields = 0;

/** `submit` gets the values by name, and the FormData. The message of what it throws is shown. */
export function form({ label, submit, kind = "primary", beside }, ...content) {
  const error = h("p.notice.bad", { role: "alert" });
  const button = h(`button.button.${kind}`, label);
  async function onsubmit(event) {
    event.preventDefault();
    error.textContent = "";
    const data = new FormData(event.target);
    await whileBusy(button, () => submit(Object.fromEntries(data), data)).catch((problem) => {
      error.textContent = problem.message;
    });
  }
  return h("form.stack", { onsubmit }, content, error, beside ? h(".row.apart", beside, button) : button);
}

export function field(label, control, hint) {
  control.id ||= `field-${++fields}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  const help = hint && h("p.muted.small", { id: `${control.id}-hint` }, hint);
  return h(".field", h("label", { for: control.id }, label), control, help);
}

export const input = (name, attributes) => h("input", { name, ...attributes });

/** `options` is a list of [value, label]. */
export function select(name, options, attributes) {
  return h("select", { name, ...attributes }, options.map(([value, label]) => h("option", { value }, label)));
}

/** A radio button or a checkbox, in a box with its description. */
export function choice(label, detail, attributes) {
  return h("label.choice", h("input", attributes), h("span", label, detail && h("span.muted.small", detail)));
}

export const group = (legend, ...content) => h("fieldset", h("legend", legend), h(".stack.tight", content));

export function emailField() {
  return field("Email address", input("email", { type: "email", autocomplete: "username", required: true }));
}

/** Unseen. It tells a password manager which entry a form is about. */
export const usernameOf = (email) => input(null, { autocomplete: "username", value: email, hidden: true });

export function passwordField(label = "Password", name = "password") {
  return field(label, input(name, { type: "password", autocomplete: "current-password", required: true }));
}

export function newPasswordField(label = "Password", name = "password") {
  const control = input(name, { type: "password", autocomplete: "new-password", required: true, minlength: 8 });
  return field(label, control, "At least 8 characters.");
}

/** Copy an input's link, and resolve with what to tell the user. Over plain HTTP, a page has no clipboard. */
export async function copyLink(control) {
  control.select();
  await navigator.clipboard?.writeText(control.value);
  return navigator.clipboard ? "Copied." : "The link is selected, ready for you to copy.";
}
