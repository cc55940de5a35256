// Ties the page's buttons and keys to the editor, the console and Python.

const PANELS = ["#handout", "#results", "#files"];

const python = new Python();
const terminal = new Terminal();
const editor = new Editor(onEdit);
const stepper = new Stepper(editor, terminal);
const showPanel = tabs($("#side-tabs"), (chosen) => PANELS.forEach((id, own) => ($(id).hidden = own !== chosen)));

let task = null; // what Python is doing for the student, with the `words` for that
let isAsking = false; // a program waits at a prompt
let checked = ""; // the texts that were last checked, as long as Python can still show their cases
let written = {}; // the files that runs have written, which later runs find
let fromOtherTab = null; // the text that is being copied in from another tab
let isSaved = true; // the latest change is kept, or has been downloaded

function say(words) {
  $("#status").textContent = words;
}

function refresh() {
  const starting = python.isReady ? "" : "Python is starting…";
  say(starting || task?.words || (isAsking ? "Your program waits for an answer." : "Ready"));
  $("#stop").disabled = !task && !isAsking;
  const hasCases = checked === JSON.stringify(editor.texts);
  document.querySelectorAll("button.case").forEach((button) => (button.disabled = !hasCases));
}

function onEdit(file, text) {
  // Writing back what another tab has kept could undo what has been typed there since.
  isSaved = text === fromOtherTab || keep(file, text);
  $("#not-kept").hidden = isSaved;
  $("#outdated")?.removeAttribute("hidden");
  queueMicrotask(() => stepper.close());
  refresh();
}

function stop() {
  [task, isAsking] = [null, false];
  python.stop();
  terminal.hideAnswer();
  refresh();
}

// Ends what Python is doing, and passes the reply of a new request to `onReply`.
async function perform(words, request, onReply) {
  const texts = JSON.stringify(editor.texts);
  if (task?.words === words && task.texts === texts) return; // a second click
  stop();
  stepper.close();
  const own = (task = { words, texts });
  refresh();
  try {
    const reply = await request();
    if (reply.problem) terminal.end({ failure: { message: reply.problem } });
    else onReply(reply);
  } catch (error) {
    const message = `This page has failed, which is not your fault. Please show this to your instructor:\n${error.message}`;
    if (!(error instanceof Stopped)) terminal.end({ failure: { message } });
  }
  if (task === own) task = null;
  refresh();
}

function markCrash({ failure }) {
  const places = failure?.places ?? [];
  editor.mark(places.map((place) => ({ ...place, style: "at-fault" })));
  if (places.length) editor.reveal(places[0], false);
}

function onRunReply(outcome) {
  isAsking = outcome.is_waiting;
  written = { ...written, ...outcome.files };
  drawFiles(written, removeWritten);
  const names = Object.keys(outcome.files).join(", ");
  const status = outcome.exit_code ? `, with the status ${outcome.exit_code}` : "";
  const words = `The program has ended${status}.${names && ` It wrote ${names}; see Files.`}`;
  terminal.end(outcome, isAsking ? "" : words);
  markCrash(outcome);
  if (isAsking) terminal.showAnswer();
}

function removeWritten() {
  drawFiles((written = {}), removeWritten);
}

function run() {
  const main = SETTINGS.programs.includes(editor.file) ? editor.file : SETTINGS.programs[0];
  const request = () => {
    terminal.clear();
    editor.mark([]);
    const data = { ...SETTINGS.given, ...written };
    const [texts, seed] = [editor.texts, String(Math.random())];
    return python.ask("run", { main, texts, data, arguments: $("#arguments").value, seed });
  };
  perform("Running…", request, onRunReply);
}

function check() {
  const texts = editor.texts;
  perform("Checking…", () => python.check(texts), (results) => {
    checked = JSON.stringify(texts);
    drawResults(results, editor, showCase);
    $("#outdated").hidden = checked === JSON.stringify(editor.texts);
    showPanel(PANELS.indexOf("#results"));
    $("#results").focus({ preventScroll: true });
  });
}

function showCase(check, withSteps) {
  if (task) return;
  perform("Running…", () => python.ask("show_case", { check, with_steps: withSteps }), (shown) => {
    if (shown.steps?.length) return stepper.open(shown);
    drawCase(terminal, shown);
    if (shown.failure) markCrash(shown);
  });
}

async function openFiles(files) {
  for (const file of files) {
    const text = /\.(py|txt)$/i.test(file.name) ? await textIn(file) : null;
    // A browser saves a second download of leap.py as "leap (1).py".
    const plain = file.name.replace(/ ?\(\d+\)/, "").toLowerCase();
    const own = [...STARTERS.keys()].find((name) => name.toLowerCase() === plain) ?? (files.length === 1 && editor.file);
    if (text === null) say(`${file.name} is not a Python file. If it is a zip, unpack it first.`);
    else if (!own) say(`${file.name} is not one of this assignment's files.`);
    else {
      editor.replace(own, text);
      editor.reveal({ file: own, line: 1 }, true);
      say(`${file.name} is now in ${own}. Ctrl+Z takes that back.`);
    }
  }
}

$("#run").onclick = run;
$("#check").onclick = check;
$("#stop").onclick = () => {
  stop();
  terminal.end({}, "You stopped it.");
  $("#run").focus();
};
$("#open").onclick = () => $("#chooser").click();
$("#chooser").onchange = ({ target }) => openFiles([...target.files]).finally(() => (target.value = ""));
$("#download").onclick = () => {
  say(`Hand in ${download(editor.texts)}, which is in your downloads.`);
  isSaved = true;
};
$("#again").onclick = () => {
  editor.replace(editor.file, STARTERS.get(editor.file));
  editor.reveal({ file: editor.file, line: 1 }, true);
  say(`${editor.file} is the starter again. Ctrl+Z takes that back.`);
};
$("#answer").onkeydown = (event) => {
  const isEnd = event.ctrlKey && event.key === "d";
  if (!isAsking || event.isComposing || !(isEnd || (event.key === "Enter" && !event.ctrlKey && !event.metaKey))) return;
  event.preventDefault();
  const text = isEnd ? null : event.target.value;
  if (isEnd) terminal.clear();
  perform("Running…", () => python.ask("type", { text }), onRunReply);
};
$("#scrolled").onclick = () => getSelection().isCollapsed && $("#answer").focus();
$("#handout").querySelectorAll("a[href^=http]").forEach((link) => (link.target = "_blank"));
addEventListener("keydown", (event) => {
  const action = { Enter: event.shiftKey ? check : run, s: $("#download").onclick }[event.key];
  if (!action || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if (!event.repeat) action();
});
// Another tab has changed the work.
addEventListener("storage", ({ key, newValue }) => {
  const file = [...STARTERS.keys()].find((name) => keyOf(name) === key);
  if (!file || newValue === null || keptText(file) === editor.texts[file]) return;
  editor.replace(file, (fromOtherTab = keptText(file)));
  fromOtherTab = null;
});
addEventListener("beforeunload", (event) => isSaved || event.preventDefault());

python.onEvents = (events) => terminal.add(events);
python.onStart = (ready) => {
  checked = "";
  ready.then(refresh, (error) => say(`Python cannot start in this browser: ${error.message}`));
};
$("#not-kept").hidden = keep("", "");
drawFiles(written, removeWritten);
python.start();
