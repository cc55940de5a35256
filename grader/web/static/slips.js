// Keeps a slip of the hand from acting on something that the marker has not seen.
"use strict";

// A page that changed less than this long ago cannot have been read yet.
const CALM_MS = 400;
const TYPING_MS = 1000; // the longest gap between two keys of one text
const SAME_SPOT = 8; // pixels
const CONTROLS = "button, a, summary, [type=checkbox], .row, [role=option]";

// This is the last key or press of the mouse. One that led to this page is still remembered.
let lastInput = JSON.parse(sessionStorage.getItem("input")) ?? {};
let changedAt = performance.now();
let strayAt = -Infinity;
let isPointerDown = false;
sessionStorage.removeItem("input");

function noteInput(input, isRepeat) {
  const last = lastInput;
  const isSame = input.key ? input.key === last.key : Math.hypot(input.x - last.x, input.y - last.y) <= SAME_SPOT;
  const isSoon = (isSending && !$("dialog[open]")) || performance.now() - changedAt < CALM_MS;
  const isEcho = Boolean(isRepeat || (last.hasSaved && isSame && isSoon));
  lastInput = { ...input, isEcho, hasSaved: isEcho && last.hasSaved };
}

// Assistive technology clicks without a key or a press before it, so an echo is soon forgotten.
function forgetEcho() {
  const input = lastInput;
  setTimeout(() => (input.isEcho = false));
}

// An echo is the second half of a double click, or a key that bounced or is held down.
const isEcho = () => lastInput.isEcho;
const noteSaving = () => (lastInput.hasSaved = true);
const noteChange = () => (changedAt = performance.now());

// A letter that means nothing here shows that the marker believes that a field has the focus.
// The keys that follow it are more of that text, until there is a pause.
function isStrayText(key, isKnown) {
  const now = performance.now();
  if (key.length !== 1 || (now - strayAt >= TYPING_MS && (isKnown || key === " "))) return false;
  strayAt = now;
  say("You are typing outside any field, so the keys do nothing until you pause.");
  return true;
}

// What is out of sight is only brought into view, and the key has to be pressed again.
function ifInSight(element, act) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  if (element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2))) return act(element);
  element.scrollIntoView({ block: "center" });
  element.animate({ opacity: [1, 0.3, 1] }, 400);
  say("That was out of sight, so nothing was done. Press the key again.");
}

// An echo must not take the focus either, since the first click may have opened a field.
function stopEcho(event) {
  if (!isEcho()) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

const listenFirst = (type, listener) => window.addEventListener(type, listener, true);
listenFirst("keydown", ({ key, repeat }) => noteInput({ key }, repeat));
listenFirst("mousedown", (event) => {
  const { clientX: x, clientY: y, detail, target } = event;
  const isRepeat = detail > 1 && lastInput.isOnControl;
  noteInput({ x, y, isOnControl: isRepeat || Boolean(target.closest(CONTROLS)) }, isRepeat);
  stopEcho(event);
});
listenFirst("click", stopEcho);
listenFirst("mouseup", forgetEcho);
listenFirst("keyup", forgetEcho);
listenFirst("pointerdown", () => (isPointerDown = true));
listenFirst("pointerup", () => (isPointerDown = false));
listenFirst("pointercancel", () => (isPointerDown = false));
window.addEventListener("pagehide", () => sessionStorage.setItem("input", JSON.stringify(lastInput)));
