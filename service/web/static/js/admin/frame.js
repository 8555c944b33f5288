// What surrounds an admin's screen: its title, and the links to the screens beside it.

import { api, path } from "../api.js";
import { h, stylesheet } from "../dom.js";
import { badge, notice, page } from "../ui.js";

await stylesheet("admin");

const BANK_SECTIONS = [
  ["", "Items"],
  ["/import", "Import"],
  ["/lessons", "Lessons"],
  ["/share", "Share"],
  ["/statistics", "Statistics"],
  ["/reports", "Reports"],
  ["/class", "Class"],
];

export const getBank = (slug) => api.get(path`/banks/${slug}`);
export const bankAddress = (bank, rest = "") => path`#/admin/banks/${bank.slug}` + rest;
export const itemAddress = (bank, id) => bankAddress(bank, path`/items/${id}`);

export function bankBadge(bank) {
  return bank.published ? badge(bank.join_code ? "By code" : "Published", "good") : badge("Draft");
}

/** Says so when figures come from only some of a large class. */
export function sampleNotice(sample, subject) {
  if (!sample) return null;
  const [some, all] = [sample.learners, sample.out_of].map((count) => count.toLocaleString());
  return notice("", `${subject} count a random sample of ${some} of the ${all} learners who answered.`);
}

export function widePage(heading, ...content) {
  const element = page({ ...heading, width: "wide" }, content);
  element.classList.add("admin");
  return element;
}

export function adminPage(current, action, ...content) {
  const links = [["#/admin", "Banks"], ["#/admin/users", "Users"]];
  return widePage({ title: "Admin", action }, sections(links, current), content);
}

export function bankPage(bank, current, ...content) {
  const links = BANK_SECTIONS.map(([rest, label]) => [bankAddress(bank, rest), label]);
  const heading = { title: bank.title, back: ["#/admin", "Banks"], action: bankBadge(bank) };
  return widePage(heading, sections(links, current), content);
}

function sections(links, current) {
  const each = ([href, label]) => h("a", { href, "aria-current": label === current ? "page" : null }, label);
  return h("nav.sections", { "aria-label": "Sections" }, links.map(each));
}
