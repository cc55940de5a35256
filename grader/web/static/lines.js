// Keeps track of the chosen line of code, and of the suggestions beside it.
"use strict";

let cursor = null; // the id of the chosen line
let isFresh = false; // No comment or deduction has been put on that line since it was chosen.
let suggestion = null; // the id of the suggestion that `a` takes

const chosenLine = () => document.getElementById(cursor);
const lineForDeduction = () => (isFresh && chosenLine() ? cursor : "");
const suggestions = () => $$(".suggestion:not([hidden])");

function showLines() {
  $$(".line[aria-current]").forEach((line) => line.removeAttribute("aria-current"));
  const line = chosenLine();
  if (line) line.setAttribute("aria-current", "true");
  const number = lineForDeduction() && $(".label", line).textContent;
  const words = number && `A deduction goes to line ${number}. Esc for none.`;
  $$(".at-line").forEach((note) => (note.textContent = words));
  const next = suggestions().find((one) => one.id === suggestion) ?? suggestions()[0];
  suggestions().forEach((one) => one.classList.toggle("next", one === next));
}

function choose(line) {
  [cursor, isFresh] = [line.id, true];
  suggestion = $(".suggestion:not([hidden])", line)?.id ?? suggestion;
  line.focus({ preventScroll: true });
  line.scrollIntoView({ block: "nearest" });
  showLines();
}

// The line is released, so that the next deduction does not go to it by accident.
function letGoOfLine() {
  isFresh = false;
  showLines();
}

function moveCursor(step) {
  const lines = $$(".line").filter((line) => line.id === cursor || $("code", line).textContent.trim());
  const at = lines.findIndex((line) => line.id === cursor);
  const inSight = lines.find((line) => line.getBoundingClientRect().top > $(".top").offsetHeight);
  const line = at < 0 ? inSight : (lines[at + step] ?? lines[at]);
  if (line) choose(line);
}

function passSuggestion(button) {
  const all = suggestions();
  suggestion = all[(all.indexOf(button) + 1) % all.length].id;
}

function takeSuggestion(button) {
  const fields = { comment: button.value, text: button.textContent, line: button.closest(".line").id };
  save($("#student").dataset.comment, fields);
  passSuggestion(button);
  button.hidden = true;
  letGoOfLine();
}

function withSuggestion(act) {
  const button = $(".suggestion.next:not([hidden])");
  if (button) ifInSight(button, act);
}

keys.set("j", () => moveCursor(1));
keys.set("k", () => moveCursor(-1));
keys.set("ArrowDown", ({ target }) => target.matches(".line") && moveCursor(1));
keys.set("ArrowUp", ({ target }) => target.matches(".line") && moveCursor(-1));
keys.set("a", () => isEcho() || withSuggestion(takeSuggestion));
keys.set("s", () =>
  withSuggestion((button) => {
    passSuggestion(button);
    letGoOfLine();
    $(".suggestion.next").scrollIntoView({ block: "nearest" });
  }),
);
keys.set("Escape", () => {
  document.activeElement.blur();
  cursor = null;
  letGoOfLine();
});

document.addEventListener("click", ({ target }) => {
  if (target.matches(".suggestion")) takeSuggestion(target);
});
document.addEventListener("refreshed", showLines);
showLines();
