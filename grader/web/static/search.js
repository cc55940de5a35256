// Narrows the table of students. Enter opens the first who is left.
"use strict";

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function narrow() {
  const words = plain($("#search").value).split(/\s+/);
  for (const row of $$("#students tbody tr")) {
    const text = plain(row.textContent);
    row.hidden = !words.every((word) => text.includes(word));
  }
}

$("#search").addEventListener("input", narrow);
$("#search").addEventListener("keydown", (event) => {
  if (event.key === "Enter") $("#students tbody tr:not([hidden]) a")?.click();
});
document.addEventListener("refreshed", narrow);
