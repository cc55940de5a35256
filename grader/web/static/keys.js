// Handles single keys. A key clicks the element with that data-key, unless `keys` has its handler.
"use strict";

const keys = new Map();
const MAY_REPEAT = ["j", "k", "ArrowDown", "ArrowUp"];
const ONLY_AT_TIMES = "[]pfyt"; // Markers press these from habit, also where there is no such button.
const FIELDS = "input:not([type]), textarea";

// Anywhere inside an open element with data-typing, keys go to its first field and mark nothing.
const typingArea = (target) => target.closest("[data-typing]:not(details:not([open]))");

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (event.defaultPrevented || isShortcut || event.isComposing || $("dialog[open]")) return;
  if (event.altKey && !"[]".includes(key)) return; // some keyboards need Alt for those two
  if (target.matches("input:not([type=checkbox]), textarea, select")) {
    if (key === "Escape") target.blur();
    return;
  }
  if (typingArea(target)) {
    const isPress = key === " " && target.matches("button, summary");
    if (key === "Escape") target.blur();
    else if (key.length === 1 && !isPress) $(FIELDS, typingArea(target)).focus();
    return;
  }
  if (key === "Escape" && !queue.length) $("#failure").hidden = true;
  if (key.length === 1 && key !== " " && isHeldUp()) return;
  // A key that is held down, or comes as the page is left, must not mark somebody unseen.
  if (isLeaving || (event.repeat && !MAY_REPEAT.includes(key))) return;
  const element = $$("[data-key]").find((one) => one.dataset.key === key);
  if (isStrayText(key, keys.has(key) || element || ONLY_AT_TIMES.includes(key))) {
    return event.preventDefault();
  }
  if (keys.has(key)) {
    if (keys.get(key)(event) === false) return;
  } else if (element?.matches("input, textarea")) {
    element.focus();
  } else if (element?.matches("main form button")) {
    ifInSight(element, () => element.click());
  } else if (element) {
    if (element.matches("summary")) element.focus();
    element.click();
  } else {
    return;
  }
  event.preventDefault();
});

document.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  const area = typingArea(event.target);
  const isBeside = !event.target.closest("button, summary, label, input, textarea, select");
  if (area && isBeside && getSelection().isCollapsed) $(FIELDS, area).focus({ preventScroll: true });
});

// Tab starts in the page itself, and not at the ten links and buttons above it.
if (!location.hash && $("main") && document.activeElement === document.body) {
  $("main").tabIndex = -1;
  $("main").focus({ preventScroll: true });
  $("main").blur();
  $("main").removeAttribute("tabindex");
}
