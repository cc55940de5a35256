// Draws the console and the list of files. All that a program prints or writes stays text.

const MOST_SHOWN = 60_000; // characters
const DRAW_MILLISECONDS = 40;

class Terminal {
  #events = []; // each has a stream and a text
  #timer = null;

  clear() {
    this.#events = [];
    $("#ending").replaceChildren();
    this.hideAnswer();
    this.#draw();
  }

  // Adds output. To keep the page responsive, it is drawn after a delay, and only its end is shown.
  add(events) {
    for (const [stream, text] of events) {
      const last = this.#events.at(-1);
      if (last?.[0] === stream) last[1] += text;
      else this.#events.push([stream, text]);
    }
    this.#timer ??= setTimeout(() => this.#draw(), DRAW_MILLISECONDS);
  }

  #draw() {
    clearTimeout(this.#timer);
    this.#timer = null;
    const spans = [];
    let room = MOST_SHOWN;
    for (const [className, text] of this.#events.toReversed()) {
      if (room <= 0) break;
      // A terminal would act on these codes for colours and for clearing, and not show them.
      spans.push(element("span", { className }, text.slice(-room).replace(/\x1b\[[\d;]*[A-Za-z]/g, "")));
      room -= text.length;
    }
    if (room < 0) spans.push(element("span", { className: "asked" }, "(Earlier output is not shown.)\n"));
    $("#screen").replaceChildren(...spans.reverse());
    $("#scrolled").scrollTop = $("#scrolled").scrollHeight;
  }

  // Shows how a run or a call has ended, with any `words` of the page's own.
  end({ failure, pictures = [] }, words) {
    const parts = pictures.map((src) => element("img", { src, alt: "What your program drew" }));
    if (failure) parts.push(element("pre", { className: "crash" }, failure.message));
    if (failure?.hint) parts.push(element("p", { className: "hint" }, element("b", {}, "Hint: "), failure.hint));
    if (words && !failure) parts.push(element("p", { className: "soft small" }, words));
    $("#ending").replaceChildren(...parts);
    this.#draw();
  }

  showAnswer() {
    Object.assign($("#answer"), { hidden: false, value: "" }).focus();
  }

  hideAnswer() {
    if (document.activeElement === $("#answer")) $("#scrolled").focus({ preventScroll: true });
    $("#answer").hidden = true;
  }
}

// Lists the files that were given and written. Each character of their contents stands for one byte.
function drawFiles(written, onRemove) {
  const parts = [];
  for (const [title, files] of [["Written by your program", written], ["Given to your program", SETTINGS.given]]) {
    const names = Object.keys(files).sort();
    if (names.length) parts.push(element("h3", {}, title), ...names.map((name) => fileEntry(name, files[name])));
    if (names.length && files === written) {
      parts.push(element("p", {}, element("button", { className: "quiet", onclick: onRemove }, "Remove these")));
    }
  }
  const none = element("p", { className: "soft" }, "Files that your program writes will be shown here.");
  $("#files").replaceChildren(...(parts.length ? parts : [none]));
}

function fileEntry(name, content) {
  const bytes = Uint8Array.from(content.slice(0, MOST_SHOWN), (one) => one.charCodeAt(0));
  const text = new TextDecoder().decode(bytes) + (content.length > MOST_SHOWN ? "\n…" : "");
  const shown = bytes.includes(0) ? `${content.length} bytes that are not text` : text;
  return element("details", {}, element("summary", {}, name), element("pre", { tabIndex: 0 }, shown));
}
