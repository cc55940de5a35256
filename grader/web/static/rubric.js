// Handles the items that are marked by hand. The number keys act on the active item.
"use strict";

let activeId = ($(".item[data-open]") ?? $(".item"))?.id;

const activeItem = () => document.getElementById(activeId) ?? $(".item");
const isPressed = (button) => button.getAttribute("aria-pressed") === "true";

function activate(item) {
  activeId = item?.id;
  $$(".item").forEach((one) => one.classList.toggle("active", one === item));
}

function goTo(item) {
  activate(item);
  item?.scrollIntoView({ block: "nearest" });
}

// The page shows a choice at once, so that a quick second key acts on the new state.
// With a chosen line a deduction is always given, also if the student has it at another.
function deduct(form) {
  const [item, button] = [form.closest(".item"), $("button", form)];
  const line = lineForDeduction();
  const taken = Boolean(line) || !isPressed(button);
  saveForm(form, null, { taken, line });
  button.setAttribute("aria-pressed", taken);
  $("[data-nothing] button", item).setAttribute("aria-pressed", false);
  item.toggleAttribute("data-open", !$$(".choice", item).some(isPressed));
  if (!box.value || !editing) closeEditor(false);
  letGoOfLine();
}

// If "nothing to deduct" replaces a mark, that may be a slip, so the page stays to show it.
function deductNothing(form) {
  const [item, button] = [form.closest(".item"), $("button", form)];
  const goesOn = item.hasAttribute("data-open") || isPressed(button);
  if (!isPressed(button) || $("#held")) saveForm(form);
  else noteSaving(); // so that a bouncing key does not mark the next student
  $$(".choice", item).forEach((one) => one.setAttribute("aria-pressed", one === button));
  item.removeAttribute("data-open");
  return goesOn;
}

// Once an item is marked, the student's other open ones come before the next student.
function goOn() {
  const other = !activeItem()?.hasAttribute("data-open") && $(".item[data-open]");
  if (other) goTo(other);
  else leave($("#next").href);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (isLeaving || !form.matches("[data-deducts], [data-nothing], [data-at-line]")) return;
  event.preventDefault();
  activate(form.closest(".item"));
  if (form.matches("[data-deducts]")) {
    deduct(form);
  } else if (form.matches("[data-nothing]")) {
    deductNothing(form);
  } else {
    saveForm(form, null, { line: lineForDeduction() });
    activeItem().removeAttribute("data-open");
    letGoOfLine();
  }
});

for (let number = 1; number <= 9; number++) {
  keys.set(String(number), () => {
    const form = activeItem() && $$("[data-deducts]", activeItem())[number - 1];
    if (form) ifInSight(form, deduct);
  });
}
keys.set("0", () => {
  if (!activeItem() || isEcho()) return;
  ifInSight($("[data-nothing]", activeItem()), (form) => deductNothing(form) && goOn());
});
keys.set("n", goOn);
keys.set("i", () => {
  const items = $$(".item");
  goTo(items[(items.indexOf(activeItem()) + 1) % items.length]);
});
keys.set("=", () => activeItem()?.querySelector(".heading input[name=value]").select());
keys.set("d", () => {
  if (!activeItem()) return;
  $(".add", activeItem()).open = true;
  $(".add [name=text]", activeItem()).focus();
});

document.addEventListener("focusin", ({ target }) => {
  if (target.closest(".item")) activate(target.closest(".item"));
});
document.addEventListener("refreshed", () => activate(activeItem()));
activate(activeItem());
// Only the column of items is scrolled, and not the page.
const hiddenBelow = (activeItem()?.getBoundingClientRect().bottom ?? 0) - $(".side").getBoundingClientRect().bottom;
$(".side").scrollTop += Math.max(hiddenBelow, 0);
