// Runs the student's program. Each answer starts it again, with all answers so far.
"use strict";

if ($("#trying")) {
  const [panel, answer, inputs] = [$("#trying"), $("#answer"), $("#inputs")];
  const subject = () => `${$("#student").dataset.work} ${$("#student").dataset.hidesNames}`;
  let fields = null;
  let startedFor = "";
  let runs = 0;

  // Answers can be typed while it runs. A later run has them all, and replaces this one.
  async function run() {
    const turn = ++runs;
    $("#ending").textContent = "Running…";
    let result;
    try {
      result = await (await fetch(panel.dataset.address, { method: "POST", body: fields })).json();
    } catch {
      result = { error: "There is no answer. Is grade review still running in its terminal?" };
    }
    if (turn !== runs) return;
    $("#screen").textContent = result.screen ?? "";
    $("#ending").textContent = result.error ?? result.ending;
    Object.assign($("#unused"), { textContent: result.warning ?? "", hidden: !result.warning });
    showPictures(result);
    $("#unconfined").hidden = result.is_confined !== false;
    answer.readOnly = !result.is_waiting;
    if (answer.readOnly) answer.value = "";
    answer.parentElement.scrollTop = answer.parentElement.scrollHeight;
  }

  function showPictures({ pictures = [], is_waiting: isWaiting }) {
    const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
    const shown = pictures.map((src) => make("img", { src, alt: "What the program drew" }));
    if (!shown.length && !panel.open) {
      const why = isWaiting ? "It asks for input before it draws." : "It drew nothing.";
      shown.push(make("p", { className: "soft small", textContent: `${why} Press t to try it.` }));
    }
    $("#pictures").replaceChildren(...shown);
  }

  function start() {
    fields = new URLSearchParams(new FormData(inputs));
    fields.set("work", $("#student").dataset.work);
    fields.set("seed", newId());
    startedFor = subject();
    $("#screen").textContent = "";
    Object.assign(answer, { value: "", readOnly: false });
    run();
  }

  function startAndType() {
    start();
    answer.focus({ preventScroll: true });
  }

  // In a lab, `button` is that of the file to run.
  function open(button) {
    if (button) inputs.elements.program.value = button.dataset.tries;
    panel.open = true;
    panel.scrollIntoView({ block: "nearest" });
    startAndType();
  }

  function send(name, text) {
    fields.append(name, text);
    $("#screen").textContent += `${text}\n`;
    answer.value = "";
    run();
  }

  inputs.addEventListener("submit", (event) => {
    event.preventDefault();
    startAndType();
  });
  panel.addEventListener("toggle", () => {
    if (!panel.open) return;
    if (!fields) start();
    answer.focus({ preventScroll: true });
  });
  panel.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      panel.open = false;
      document.activeElement.blur();
    }
    if (event.target !== answer || answer.readOnly || event.isComposing) return;
    if (event.key === "Enter") send("answer", answer.value);
    else if (event.key === "d" && event.ctrlKey) send("eof", "");
    else return;
    event.preventDefault();
  });
  panel.addEventListener("change", ({ target }) => target.name === "program" && start());
  document.addEventListener("click", ({ target }) => target.dataset.tries && open(target));
  keys.set("t", () => open(chosenLine()?.closest(".file").querySelector("[data-tries]")));
  // The screen must not go on showing earlier work, or a name that is hidden now.
  document.addEventListener("refreshed", () => fields && startedFor !== subject() && start());
  if ("file" in $("#pictures").dataset) {
    if (inputs.elements.program) inputs.elements.program.value = $("#pictures").dataset.file;
    start();
  }
}
