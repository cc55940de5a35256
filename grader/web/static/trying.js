// Runs the student's program. Each answer starts it again, with all answers so far.
"use strict";

if ($("#trying")) {
  const [panel, answer, inputs] = [$("#trying"), $("#answer"), $("#inputs")];
  let fields = null;
  let runs = 0;

  async function run() {
    const turn = ++runs;
    answer.readOnly = true;
    let result;
    try {
      result = await (await fetch(panel.dataset.address, { method: "POST", body: fields })).json();
    } catch {
      result = { error: "There is no answer. Is grade review still running in its terminal?" };
    }
    if (turn !== runs) return;
    $("#screen").textContent = result.screen ?? "";
    $("#ending").textContent = result.error ?? result.ending;
    $("#unconfined").hidden = result.is_confined !== false;
    Object.assign(answer, { value: "", readOnly: false, hidden: !result.is_waiting });
    answer.parentElement.scrollTop = answer.parentElement.scrollHeight;
    // The focus must stay in this box. On the page, a typed number would give a deduction.
    if (panel.contains(document.activeElement) || document.activeElement === document.body) {
      (result.is_waiting ? answer : inputs.elements.dice).focus({ preventScroll: true });
    }
  }

  function start() {
    fields = new URLSearchParams(new FormData(inputs));
    fields.set("work", $("#student").dataset.work);
    fields.set("seed", newId());
    $("#ending").textContent = "Running…";
    run();
  }

  function close() {
    panel.open = false;
    document.activeElement.blur();
  }

  inputs.addEventListener("submit", (event) => {
    event.preventDefault();
    start();
  });
  panel.addEventListener("toggle", () => {
    if (panel.open && !fields) start();
  });
  panel.addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
    if (event.target !== answer || answer.readOnly || event.isComposing) return;
    if (event.key === "Enter") fields.append("answer", answer.value);
    else if (event.key === "d" && event.ctrlKey) fields.set("eof", "");
    else return;
    event.preventDefault();
    run();
  });
  keys.set("t", () => {
    panel.open = true;
    inputs.elements.dice.focus({ preventScroll: true });
    panel.scrollIntoView({ block: "nearest" });
    start();
  });
}
