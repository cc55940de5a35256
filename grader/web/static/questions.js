// Handles the tables of questions. A key answers the chosen row, and the next open one is chosen.
"use strict";

const rows = () => $$(".wordings tbody tr");
let chosenId = "";
let movingOn = null;

function choose(row) {
  chosenId = row?.id ?? "";
  showChosen();
  row?.scrollIntoView({ block: "nearest" });
}

function showChosen() {
  rows().forEach((row) => row.classList.toggle("chosen", row.id === chosenId));
}

function stay() {
  clearTimeout(movingOn);
  movingOn = null;
}

// After the last open row nothing is chosen, so a further key changes no answer.
function moveOn() {
  if (queue.length || isSending) return moveOnSoon();
  stay();
  if (!$("#failure").hidden) return;
  const all = rows();
  const at = all.findIndex((row) => row.id === chosenId);
  choose([...all.slice(at + 1), ...all].find((row) => "open" in row.dataset));
}

// The choice moves on only after a pause, so that a second key cannot answer an unseen row.
function moveOnSoon() {
  stay();
  movingOn = setTimeout(moveOn, CALM_MS);
}

function answer(verdict) {
  if (movingOn) return moveOnSoon();
  const row = $(".chosen");
  if (row) ifInSight(row, () => $(`[value=${verdict}]`, row).click());
}

function step(by) {
  stay();
  const all = rows();
  const at = all.findIndex((row) => row.id === chosenId);
  choose(all[at < 0 ? 0 : Math.min(Math.max(at + by, 0), all.length - 1)]);
}

keys.set("a", () => answer("accept"));
keys.set("r", () => answer("refuse"));
keys.set("j", () => step(1));
keys.set("k", () => step(-1));

document.addEventListener("click", ({ target }) => {
  const row = target.closest(".wordings tbody tr");
  if (!row) return;
  chosenId = row.id;
  showChosen();
  if (target.closest("button")) moveOnSoon();
  else stay();
});
document.addEventListener("refreshed", showChosen);

choose(rows().find((row) => `#${row.id}` === location.hash) ?? $(".wordings [data-open]"));
