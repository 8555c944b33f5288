import { endCookie, me, setMe, signInExpired } from "./account.js";
import { api } from "./api.js";
import * as device from "./device.js";
import { hasUnsavedEdits, redirect, render, signInFor } from "./router.js";
import * as outbox from "./study/outbox.js";
import { toast } from "./ui.js";
import { signInAgain } from "./views/sign-in.js";

const RETRY_MS = 30_000;

addEventListener("hashchange", render);

addEventListener("signinexpired", () => {
  if (!me()) return;
  if (hasUnsavedEdits()) return signInAgain();
  signInExpired();
  redirect(signInFor(location.hash));
  toast("Please sign in again. Answers on this device are safe.");
});

// Tabs share one cookie, so each must follow when another signs in or out.
device.watch("me", (before, after) => before?.email !== after?.email && location.reload());

function sendWhatWaits() {
  endCookie();
  outbox.upload();
}
addEventListener("online", sendWhatWaits);
setInterval(sendWhatWaits, RETRY_MS);

sendWhatWaits();
if (me()) api.get("/me").then((account) => me() && setMe(account), () => {});
render().then(() => navigator.serviceWorker?.register("service-worker.js"));
