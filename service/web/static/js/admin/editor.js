// Writing or editing an item, beside a live preview.

import { api, latestWins, path } from "../api.js";
import { h, show } from "../dom.js";
import { field, form, select } from "../forms.js";
import { guard, redirect } from "../router.js";
import { badge, button, card, dialog, notice, toast } from "../ui.js";
import { controlsFor, markFaults } from "./controls.js";
import { bankAddress, getBank, itemAddress, widePage } from "./frame.js";
import { draftOf, itemOf, KINDS, kindOf } from "./kinds.js";
import { afterPause } from "./listing.js";
import { withKey } from "./preview.js";

const MARKED = "Mend what is marked in red.";

export default async function editor({ params, signal }) {
  const items = path`/banks/${params.bank}/items`;
  const own = params.id && items + path`/${params.id}`;
  const [bank, stored] = await Promise.all([getBank(params.bank), own && api.get(own)]);
  if (!stored && !Object.hasOwn(KINDS, params.kind)) return redirect(bankAddress(bank));
  const kind = KINDS[stored ? kindOf(stored) : params.kind];
  const draft = draftOf(stored ?? kind.blank);
  const controls = controlsFor(draft);
  const fields = await kind.fields(controls, draft);

  let saved = JSON.stringify(draft);
  guard(() => JSON.stringify(draft) !== saved, signal);
  function reopen(id) {
    saved = JSON.stringify(draft);
    if (!signal.aborted) redirect(itemAddress(bank, id));
  }

  /** These make no new version, so the server would not notice a stale editor putting them back. */
  async function changedMeanwhile() {
    const [mine, before, now] = [draft, draftOf(stored), draftOf(await api.get(own))].map(itemOf);
    const untouched = (name) => JSON.stringify(mine[name]) === JSON.stringify(before[name]);
    return Object.fromEntries(["topic", "tags", "retired"].filter(untouched).map((name) => [name, now[name]]));
  }

  async function save(version) {
    const item = { ...itemOf(draft), ...(own && (await changedMeanwhile())) };
    const { id } = await (own ? api.put(own, { ...item, version }) : api.post(items, item));
    toast("Saved.");
    reopen(id);
  }
  async function submit() {
    try {
      await save(stored?.version);
    } catch (problem) {
      if (!own || problem.status !== 409) throw new Error(markFaults(element, problem).join(" ") || MARKED);
      const theirs = await api.get(own);
      const kept = await chooseVersion(await api.post("/previews", itemOf(draftOf(theirs))));
      if (kept === "mine") await save(theirs.version);
      if (kept === "theirs") reopen(theirs.id);
    }
  }

  const filing = card(
    null,
    h(".inline-fields", controls.line("Topic", "topic"), controls.words("Tracks", "tags", "Tags, such as frm week-1.")),
  );
  const element = form({ label: "Save", submit, beside: stored && retirement(own, draft, retired) }, fields, filing);
  function retired(value) {
    saved = JSON.stringify({ ...JSON.parse(saved), retired: value });
    state.hidden = !value;
  }
  const state = h("span", { hidden: !draft.retired }, badge("Retired", "warn"));
  const title = stored ? "Edit item" : "New item";
  const lead = stored ? `${kind.name} · ${stored.id} · version ${stored.version}` : `${kind.name}. ${kind.detail}`;
  return widePage(
    { title, lead, back: [bankAddress(bank), bank.title], action: state },
    h(".columns.editor", element, await livePreview(element, draft)),
  );
}

/** Retiring takes effect at once, and leaves unsaved edits as they are. */
function retirement(own, draft, onChanged) {
  const label = () => (draft.retired ? "Bring back" : "Retire");
  const element = button(label(), async () => {
    draft.retired = (await api.patch(own, { retired: !draft.retired })).retired;
    element.textContent = label();
    onChanged(draft.retired);
    toast(draft.retired ? "Retired. Its cards and answers are kept." : "It will be asked again.");
  });
  return element;
}

async function livePreview(element, draft) {
  const faults = h("", { "aria-live": "polite" });
  const question = h("", h("p.muted", "The question appears here as you write it."));
  const tier = select("tier", [[1, "Easy"], [2, "Medium"], [3, "Hard"]], { onchange: refresh });
  const ifLatest = latestWins();
  let seed = 0;

  function refresh() {
    const request = async () => api.post("/previews", itemOf(draft), { query: { seed, tier: tier.value } });
    return ifLatest(request(), draw).catch((problem) => draw(null, problem));
  }
  function draw(rendered, problem) {
    const unplaced = markFaults(element, problem);
    show(faults, problem && notice("bad", (unplaced.length ? unplaced : [MARKED]).map((each) => h("p", each))));
    if (rendered) show(question, withKey(rendered));
  }
  function another() {
    seed += 1;
    return refresh();
  }

  element.addEventListener("input", afterPause(() => element.isConnected && refresh()));
  const generated = Boolean(draft.family || draft.template);
  if (generated || draft.stem) await refresh();
  return h(
    "section.card.stack.preview",
    { "aria-label": "Preview", tabindex: 0 },
    h(".row.apart", h("h2", "Preview"), generated && button("Draw another", another)),
    draft.family && field("Difficulty", tier),
    faults,
    question,
  );
}

function chooseVersion(theirs) {
  return dialog("Someone else has changed this item", (close) => [
    h("p", "This version was saved after you opened it. Your edits are not saved yet."),
    withKey(theirs),
    h(
      ".stack.tight",
      button("Keep editing", () => close()),
      button("Replace it with mine", () => close("mine"), "danger"),
      button("Discard my edits", () => close("theirs"), "danger"),
    ),
  ]);
}
