// The student table. Rows are drawn a batch at a time, so that a large class opens quickly.
"use strict";
const BATCH = 200;
const $ = (selector) => document.querySelector(selector);
const [body, search, more, everyone] = ["#students tbody", "#search", "#more", "#everyone"].map($);

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const students = JSON.parse($("#rows").textContent).map(
  ([id, name, link, score, status, remarks, lost], place) => {
    const state = [status, ...remarks].join(", ");
    const words = folded([id, name, state, ...lost].join(" "));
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

let group = null; // the mistake whose students are listed
let found = [];

function add(parent, tag, text = "", className = "") {
  const element = document.createElement(tag);
  return parent.appendChild(Object.assign(element, { textContent: text, className }));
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
}

function redraw(count = BATCH) {
  const wanted = folded(search.value).split(/\s+/);
  found = students.filter(
    ({ place, words }) =>
      (!group || group.places.has(place)) && wanted.every((word) => words.includes(word)),
  );
  everyone.hidden = !group;
  body.replaceChildren();
  drawUpTo(count);
}

function sortBy(button) {
  const heading = button.parentElement;
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  $("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  students.sort((a, b) => sign * ORDERS[button.dataset.sort](a, b));
  redraw();
}

function listGroup(button) {
  group = button && {
    title: button.closest("article").querySelector("h3").textContent,
    places: new Set(button.dataset.students.split(",").map(Number)),
  };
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

sortBy($("[data-sort=name]"));
