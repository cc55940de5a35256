// Opens the box in which a comment is written, and offers earlier comments in it.
"use strict";

const editor = document.importNode($("#editor-template").content.firstElementChild, true);
const box = $("textarea", editor);
const offers = $("#offers", editor);
const MOST_OFFERS = 5;
let editing = null; // the fields that go with the text
const putAside = new Map(); // the texts that were left with Esc, by their line or comment
const placeOf = (fields) => (fields.old_text ? fields.comment : fields.line);

function openEditor(parent, fields) {
  closeEditor(true);
  editing = { comment: newId(), old_text: "", work: $("#student").dataset.work, ...fields };
  box.defaultValue = editing.old_text;
  box.value = putAside.get(placeOf(editing)) ?? editing.old_text;
  putAside.delete(placeOf(editing));
  parent.append(editor);
  offer();
  box.focus({ preventScroll: true });
  editor.scrollIntoView({ block: "nearest" });
}

// Whatever was typed is saved, unless the marker cancels.
function closeEditor(saves) {
  if (!editing) return;
  const [fields, text, parent] = [editing, box.value, editor.parentElement];
  const hadFocus = editor.contains(document.activeElement);
  editing = null;
  editor.remove();
  if (hadFocus) parent?.focus({ preventScroll: true });
  if (!saves || text.trim() === fields.old_text) return;
  letGoOfLine();
  const refused = () => {
    const isSame = fields.work === $("#student").dataset.work;
    const { line, comment } = fields;
    openEditor(parent?.isConnected ? parent : $("#loose-notes"), isSame ? { line, comment } : {});
    box.value = text;
    editing.isRefused = true;
  };
  save($("#student").dataset.comment, { ...fields, text }, { refused });
}

function putEditorAside() {
  if (box.value.trim() !== editing.old_text) {
    putAside.set(placeOf(editing), box.value);
    say("The comment is not saved. Open it again to go on with it.");
  }
  closeEditor(false);
}

function offer() {
  const words = box.value.toLowerCase().split(/\s+/);
  const fitting = JSON.parse($("#earlier-comments").textContent).filter(
    (text) => text !== box.value && words.every((word) => text.toLowerCase().includes(word)),
  );
  offers.replaceChildren(
    ...fitting.slice(0, MOST_OFFERS).map((textContent) =>
      Object.assign(document.createElement("li"), { textContent, role: "option" }),
    ),
  );
}

function pickOffer(step) {
  const all = [...offers.children];
  const at = all.findIndex((one) => one.ariaSelected === "true");
  const picked = all[Math.min(Math.max(at + step, 0), all.length - 1)];
  all.forEach((one) => (one.ariaSelected = String(one === picked)));
  box.value = picked.textContent;
}

function commentOn(line) {
  if (line) choose(line);
  openEditor(line ?? $("#loose-notes"), { line: line?.id ?? "" });
}

box.addEventListener("input", offer);
editor.addEventListener("keydown", (event) => {
  const { key } = event;
  const isPicking = $("[aria-selected=true]", offers);
  if (event.isComposing) return;
  if (key === "Escape") putEditorAside();
  else if (event.target !== box) return;
  else if (key === "Enter" && !event.shiftKey) closeEditor(true);
  else if (key === "ArrowUp" && isPicking) pickOffer(-1);
  else if (key === "ArrowDown" && offers.firstChild && box.selectionEnd === box.value.length) pickOffer(1);
  else return;
  event.preventDefault();
});
editor.addEventListener("submit", (event) => {
  event.preventDefault();
  closeEditor(true);
});

document.addEventListener("click", ({ target }) => {
  const note = target.closest(".note");
  const fields = note && { comment: note.dataset.comment, old_text: $(".text", note).textContent };
  if (target.closest("[data-cancels]")) {
    closeEditor(false);
  } else if (target.matches("#offers li")) {
    box.value = target.textContent;
    closeEditor(true);
  } else if (target.matches("[data-edits]")) {
    openEditor(note.parentElement, fields);
  } else if (target.matches("[data-removes]")) {
    save($("#student").dataset.comment, { ...fields, text: "" });
  } else if (target.closest(".row") && !target.closest("button") && getSelection().isCollapsed) {
    commentOn(target.closest(".line"));
  }
});

keys.set("c", () => commentOn(chosenLine()));
keys.set("Enter", ({ target }) => target.matches(".line") && commentOn(target));

document.addEventListener("leaving", () => closeEditor(true));
// A comment that was refused, or whose line has gone, keeps its text for another try.
document.addEventListener("refreshed", () => {
  if (!editing) return;
  if (editing.isRefused) {
    const note = document.getElementById(`comment-${editing.comment}`);
    editing.old_text = note ? $(".text", note).textContent : "";
  }
  if (editing.work !== $("#student").dataset.work || !editor.isConnected) {
    editing = { comment: newId(), old_text: "", work: $("#student").dataset.work };
    $("#loose-notes").append(editor);
    box.focus();
  }
});
