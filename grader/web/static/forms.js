// Saves the forms of a page without leaving it.
"use strict";

// A field that is reset shows the server's value again. A choice beside it keeps what was chosen.
function reset(inputs) {
  if (!inputs.length) return;
  const choices = $$("select", inputs[0].form).map((select) => [select, select.value]);
  inputs[0].form.reset();
  inputs.forEach((input) => input.setCustomValidity(""));
  choices.forEach(([select, value]) => (select.value = value));
}

function saveForm(form, submitter, more = {}) {
  const fields = [...new FormData(form, submitter), ...Object.entries(more)];
  if (form.dataset.members) {
    const boxes = $$("[name=member]:checked:enabled", document.getElementById(form.dataset.members));
    fields.push(...boxes.map((box) => ["member", box.value]));
  }
  if ("newComment" in form.dataset) fields.push(["comment", newId()]);
  const inputs = $$("input:not([type]), textarea", form);
  const sent = inputs.map((input) => input.value);
  isLeaving ||= "mayLeave" in form.dataset;
  const saved = () => {
    if ("mayLeave" in form.dataset && !whenSaved) isLeaving = false;
    if (inputs.some((input, at) => input.value !== sent[at])) return;
    if ("savesItself" in form.dataset) inputs.forEach((input) => (input.defaultValue = input.value));
    reset(inputs);
    if (form.matches(".edit form, .add form")) form.closest("details").open = false;
  };
  const refused = () => {
    if ("savesItself" in form.dataset) inputs[0].setCustomValidity("This is not saved.");
  };
  const withdrawn = () => "savesItself" in form.dataset && reset(inputs);
  if (inputs.includes(document.activeElement)) document.activeElement.blur();
  save(form.getAttribute("action"), fields, { saved, refused, withdrawn });
}

window.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  event.preventDefault();
  if (isLeaving || sentForms.has(event.target)) return;
  sentForms.add(event.target);
  saveForm(event.target, event.submitter);
});

// A field with data-saves-itself is saved as it is left, and Enter leaves it.
// Esc takes back a number or a time that is being typed, but never words.
document.addEventListener("focusout", ({ target }) => {
  if (!target.matches("[data-saves-itself] :is(input, textarea)")) return;
  if (target.value === target.defaultValue) reset([target]);
  else saveForm(target.form);
});
document.addEventListener("keydown", (event) => {
  if (!event.target.matches("[data-saves-itself] :is(input, textarea)") || event.isComposing) return;
  if (event.key === "Escape" && event.target.matches("input")) event.target.form.reset();
  if (event.key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    event.target.blur();
  }
});
