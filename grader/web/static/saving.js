// Sends actions one at a time and in order. Nobody leaves the page before they are saved.
"use strict";

const queue = [];
let isSending = false;
let isLeaving = false;
let whenSaved = null;
const sentForms = new Set(); // Until the page is redrawn, these do not show what is stored.

function say(text) {
  const said = $("#said");
  said.textContent = text;
  said.getAnimations().forEach((animation) => animation.cancel());
  said.animate({ opacity: [1, 0] }, { delay: 1500 + 45 * text.length, duration: 300, fill: "backwards" });
}

function showFailure(text, canRetry) {
  $("#failure span").textContent = text;
  $("#retry").hidden = !canRetry;
  $("#dismiss").hidden = canRetry;
  $("#failure").hidden = false;
  $("#said").textContent = "";
  if (canRetry) $("#retry").focus();
  isLeaving = false;
  whenSaved = null;
}

function ask(question) {
  const dialog = $("#question");
  $("#question-text").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  noteChange();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

// `saved`, `refused` and `withdrawn` are called before the page is refreshed.
function save(address, fields, callbacks = {}) {
  noteSaving();
  const body = new URLSearchParams(fields);
  if ($("#student") && !body.has("work")) body.set("work", $("#student").dataset.work);
  queue.push({ address, body, ...callbacks });
  send();
}

async function send() {
  if (isSending) return;
  isSending = true;
  document.documentElement.ariaBusy = "true";
  let isReachable = true;
  while (queue.length && isReachable) {
    isReachable = await sendFirst();
    if (!queue.length && !isLeaving) await refresh(() => !queue.length).catch(() => {});
  }
  isSending = false;
  if (!queue.length) sentForms.clear();
  noteChange();
  document.documentElement.ariaBusy = null;
  const then = whenSaved;
  whenSaved = null;
  then?.();
}

// An action that got no answer stays in the queue, to be sent again.
async function sendFirst() {
  const job = queue[0];
  const body = new URLSearchParams(job.body);
  if ($("#student")) body.set("stamp", $("#student").dataset.stamp);
  let response, answer;
  try {
    response = await fetch(job.address, { method: "POST", body });
    answer = response.status === 413 ? { error: "That is too long." } : await response.json();
  } catch {
    const why = response?.status === 403
      ? "grade review has been started anew. Open its new address, and do this again there."
      : "There is no answer. Is grade review still running in its terminal?";
    showFailure(why, true);
    return false;
  }
  if (!response.ok) {
    const dropped = queue.splice(0);
    showFailure(answer.error + (dropped[1] ? " Nor was what you did after it." : ""), false);
    dropped.forEach((one) => one.refused?.());
    return true;
  }
  if (answer.question) {
    [isLeaving, whenSaved] = [false, null];
    if (await ask(answer.question)) job.body.set("confirmed", answer.token);
    else queue.shift().withdrawn?.();
    return true;
  }
  queue.shift();
  $("#failure").hidden = true;
  if (answer.stamp && $("#student")) $("#student").dataset.stamp = answer.stamp;
  job.saved?.();
  say(answer.said);
  if (answer.go && answer.go !== location.pathname + location.search) leave(answer.go);
  return true;
}

function afterSaving(then) {
  if (!queue.length && !isSending) return then();
  whenSaved = then;
  send();
}

// A refusal must be closed before the marker goes on, or quick keys would carry them past it.
function isHeldUp() {
  if ($("#failure").hidden || queue.length) return false;
  $("#failure").animate({ opacity: [1, 0.3, 1] }, 300);
  return true;
}

function leave(address) {
  if (isHeldUp()) return;
  document.dispatchEvent(new Event("leaving"));
  const said = queue.length || isSending;
  isLeaving = true;
  afterSaving(() => {
    if (said) sessionStorage.setItem("said", $("#said").textContent);
    location.assign(address);
  });
}

// The file is fetched first, so that the page can report it if the file cannot be made.
async function download(link) {
  say("Writing the outputs…");
  try {
    const response = await fetch(link.href);
    if (!response.ok) return location.assign(link.href);
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: link.dataset.download }).click();
    say(`Downloaded ${link.dataset.download}`);
    refresh(() => !queue.length);
  } catch {
    say("There is no answer. Is grade review still running in its terminal?");
  }
}

const newId = () => crypto.randomUUID().slice(-12);

window.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/']");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.dataset.download) afterSaving(() => download(link));
  else leave(link.href);
});
$("#retry").addEventListener("click", send);
$("#dismiss").addEventListener("click", () => ($("#failure").hidden = true));

window.addEventListener("beforeunload", (event) => {
  const fields = $$("[data-saves-itself] :is(input, textarea), .editor textarea");
  if (queue.length || fields.some((one) => one.value !== one.defaultValue)) event.preventDefault();
});
window.addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
// Another tab, or a command in the terminal, may have changed something. The click that gave the
// window its focus must still act on the page that the marker saw, so the new one waits for it.
function catchUp() {
  const isIdle = () => !isSending && !queue.length;
  const isWanted = () => {
    if (isPointerDown) window.addEventListener("pointerup", () => setTimeout(catchUp), { once: true });
    return isIdle() && !isPointerDown;
  };
  if (isIdle()) refresh(isWanted).catch(() => {});
}
window.addEventListener("focus", catchUp);

if (sessionStorage.getItem("said")) say(sessionStorage.getItem("said"));
sessionStorage.removeItem("said");
