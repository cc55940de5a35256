// Draws the results of a check, and steps through a lost case.

// Shows the grader's feedback page without its listing of the code. Its links lead into the editor.
function drawResults({ score, remarks, page, text, problems }, editor, showCase) {
  const drawn = new DOMParser().parseFromString(page, "text/html").querySelector("main");
  drawn.querySelectorAll("section[id^=code]").forEach((listing) => listing.remove());
  const places = problems.flatMap(({ case: check, places }, at) => {
    const card = drawn.querySelector(`#problem-${at + 1}`);
    card.querySelectorAll(".places li").forEach((item, number) => {
      item.querySelector("a")?.addEventListener("click", (event) => {
        event.preventDefault();
        editor.reveal(places[number], true);
      });
    });
    if (check) {
      const button = (name, withSteps) =>
        element("button", { className: "case", onclick: () => showCase(check, withSteps) }, name);
      card.append(element("div", { className: "buttons" }, button("Try this case", false), button("Step through it", true)));
    }
    return places.map((place) => ({
      ...place,
      style: place.is_guess ? "" : "at-fault",
      label: `◀ ${place.is_guess ? "a guess for " : ""}problem ${at + 1}`,
    }));
  });
  const copy = element("button", { className: "quiet", hidden: !navigator.clipboard }, "Copy as text");
  copy.onclick = () => navigator.clipboard.writeText(text);
  $("#results").replaceChildren(
    element("div", { className: "heading" }, element("p", { id: "score" }, score), copy),
    element("p", { className: "notice", id: "outdated", hidden: true }, "Your program has changed since this check."),
    ...remarks.map((remark) => element("p", { className: "soft" }, remark)),
    ...drawn.children,
  );
  $("#results").scrollTop = 0;
  editor.mark(places);
  if (places.length) editor.reveal(places[0], false);
}

// Shows a case in the console. With `printed`, it shows only so many characters, and no ending.
function drawCase(terminal, shown, printed = Infinity) {
  terminal.clear();
  if (shown.asked) terminal.add([["asked", `>>> ${shown.asked}\n`]]);
  let room = printed;
  for (const [stream, text] of shown.screen) {
    terminal.add([[stream, text.slice(0, Math.max(room, 0))]]);
    room -= text.length;
  }
  if (printed < Infinity) return terminal.end({});
  if (shown.value) terminal.add([["out", `${shown.value}\n`]]);
  terminal.end(shown, shown.is_waiting ? "The case ends here, while the program waits for an answer." : "");
}

class Stepper {
  #editor;
  #terminal;
  #shown;

  constructor(editor, terminal) {
    [this.#editor, this.#terminal] = [editor, terminal];
    $("#step").oninput = () => this.#go(0);
    $("#back").onclick = () => this.#go(-1);
    $("#forward").onclick = () => this.#go(1);
    $("#done").onclick = () => this.close();
  }

  open(shown) {
    this.#shown = shown;
    Object.assign($("#step"), { max: shown.steps.length - 1, value: 0 });
    $("#stepper").hidden = false;
    $("#forward").focus();
    this.#go(0);
  }

  close() {
    if ($("#stepper").hidden) return;
    $("#stepper").hidden = true;
    this.#editor.mark([]);
  }

  #go(by) {
    const { steps, is_cut: isCut } = this.#shown;
    $("#step").valueAsNumber += by;
    const at = $("#step").valueAsNumber;
    const step = steps[at];
    const doing = step.returns ? `${step.function || "the program"} ends` : `line ${step.line} is next`;
    $("#step-words").textContent = `Step ${at + 1} of ${isCut ? "the first " : ""}${steps.length}: ${doing}`;
    this.#editor.mark([{ ...step, style: "at-step" }]);
    this.#editor.reveal(step, false);
    drawCase(this.#terminal, this.#shown, at === steps.length - 1 && !isCut ? Infinity : step.printed);
  }
}
