// The student table. Rows are drawn a batch at a time, so that a large class opens quickly.
"use strict";
const BATCH = 200;
const $ = (selector) => document.querySelector(selector);
const [body, search, more, everyone] = ["#students tbody", "#search", "#more", "#everyone"].map($);

// Letters that Unicode does not take apart into a plain letter and an accent.
const PLAIN = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };
const APOSTROPHE = /['’‘ʼʻ`´]/g;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
const folded = (text) =>
  text
    .replace(APOSTROPHE, "'")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[^\0-\x7f]/g, (letter) => PLAIN[letter] ?? letter);
const typedWords = (text) => folded(text).replaceAll("'", "").match(/[\p{L}\p{N}]+/gu) ?? [];
// O'Neil is found by "oneil" and by "neil", and s0123 by "0123".
const ownWords = (text) => [...typedWords(text), ...(folded(text).match(/\p{L}+|\p{N}+/gu) ?? [])];
const fits = (typed, own) => (UNSPACED.test(typed) ? own.includes(typed) : own.startsWith(typed));

const students = JSON.parse($("#rows").textContent).map(
  ([id, name, link, score, status, remarks, lost], place) => {
    const state = [status, ...remarks].join(", ");
    const words = ownWords([id, name, state, ...lost].join(" "));
    return { id, name, link, score, status, state, lost, place, words };
  },
);

const alphabetical = new Intl.Collator(undefined, { numeric: true }).compare;
const ORDERS = {
  name: (a, b) => alphabetical(a.name, b.name),
  score: (a, b) => (a.score ?? -1e9) - (b.score ?? -1e9),
  status: (a, b) => alphabetical(a.state, b.state),
  lost: (a, b) => a.lost.length - b.lost.length,
};

const before = history.state ?? {};
let order = before.order ?? { by: "name", sign: 1 };
// Only the group's id is remembered, as the report may have been written again with other students.
let group = groupOf($(`[data-group="${CSS.escape(before.groupId ?? "")}"]`));
let found = [];

function add(parent, tag, text = "", className = "") {
  const element = document.createElement(tag);
  return parent.appendChild(Object.assign(element, { textContent: text, className }));
}

function groupOf(button) {
  if (!button) return null;
  const title = button.closest("article")?.querySelector("h3").textContent ?? "one wording";
  const places = new Set(button.dataset.students.split(",").map(Number));
  return { id: button.dataset.group, title, places };
}

function drawUpTo(count) {
  for (const student of found.slice(body.childElementCount, count)) {
    const row = add(body, "tr");
    const who = Object.assign(add(row, "th"), { scope: "row" });
    add(who, "a", student.name).href = student.link;
    if (student.name !== student.id) add(who, "span", ` ${student.id}`, "soft small");
    add(row, "td", student.score ?? "–", "number");
    add(row, "td", student.state, student.status === "graded" ? "" : "warn");
    add(row, "td", student.lost.join(", "), "soft");
  }
  const drawn = body.childElementCount;
  more.hidden = drawn === found.length;
  $("#found").textContent =
    `${found.length.toLocaleString("en")} of ${students.length.toLocaleString("en")} students` +
    (group ? `: ${group.title}` : "") +
    (more.hidden ? "" : ` (the first ${drawn.toLocaleString("en")} are shown)`);
  remember();
}

// The browser keeps this with the page's entry in its history, also for a file on disk.
function remember() {
  const drawn = body.childElementCount;
  history.replaceState({ search: search.value, order, groupId: group?.id, drawn }, "");
}

function redraw(count = BATCH) {
  const wanted = typedWords(search.value);
  found = students.filter(
    ({ place, words }) =>
      (!group || group.places.has(place)) &&
      wanted.every((typed) => words.some((own) => fits(typed, own))),
  );
  everyone.hidden = !group;
  body.replaceChildren();
  drawUpTo(count);
}

function sort() {
  $("[aria-sort]")?.removeAttribute("aria-sort");
  const heading = $(`[data-sort=${order.by}]`).parentElement;
  heading.setAttribute("aria-sort", order.sign > 0 ? "ascending" : "descending");
  students.sort((a, b) => order.sign * ORDERS[order.by](a, b) || ORDERS.name(a, b));
}

function sortBy(button) {
  const by = button.dataset.sort;
  order = { by, sign: by === order.by ? -order.sign : 1 };
  sort();
  redraw();
}

function listGroup(button) {
  group = groupOf(button);
  search.value = "";
  redraw();
  search.focus({ preventScroll: true });
  $("#students").scrollIntoView();
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.sort) sortBy(target);
  else if (target.dataset.students) listGroup(target);
});
everyone.addEventListener("click", () => listGroup(null));
search.addEventListener("input", () => redraw());
more.addEventListener("click", () => {
  const drawn = body.childElementCount;
  drawUpTo(drawn + BATCH);
  body.children[drawn].querySelector("a").focus();
});

// Paper cannot unfold anything, so it gets all groups and every row that the search has found.
addEventListener("beforeprint", () => {
  const drawn = body.childElementCount;
  const closed = document.querySelectorAll("details:not([open])");
  closed.forEach((details) => (details.open = true));
  drawUpTo(found.length);
  window.onafterprint = () => {
    closed.forEach((details) => (details.open = false));
    redraw(drawn);
  };
});

addEventListener("hashchange", remember);
search.value = before.search ?? "";
sort();
redraw(Math.max(before.drawn ?? 0, BATCH));
