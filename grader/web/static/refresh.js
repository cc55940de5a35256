// Brings the page up to date in place, so that focus, scrolling and half-typed text stay.
// An element with data-still is left as it is, and one with data-added was put in by a script.
// One with data-steady never shrinks, so that what is below it does not slide up.
"use strict";

const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

let refreshes = 0;

// `isWanted` is asked once the page has come, since the marker may have gone on by then.
async function refresh(isWanted) {
  const turn = ++refreshes;
  const response = await fetch(location.href, { headers: { "X-Visit": $("meta[name=visit]").content } });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (turn !== refreshes || !response.ok || !isWanted()) return;
  document.title = fresh.title;
  const heights = $$("[data-steady]").map((one) => [one, one.getBoundingClientRect().height]);
  heights.forEach(([one, height]) => (one.style[one.matches("tr") ? "height" : "minHeight"] = `${height}px`));
  morph(document.body, fresh.body);
  document.dispatchEvent(new Event("refreshed"));
}

const idOf = (node) => node.getAttribute?.("id") ?? null;
const isAlike = (one, other) => one.nodeName === other.nodeName && idOf(one) === idOf(other);

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.hasAttribute("data-still") || old.isEqualNode(fresh)) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || name === "style" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

function morphChildren(old, fresh) {
  const ids = new Set([...fresh.childNodes].map(idOf));
  const left = [];
  for (const child of [...old.childNodes]) {
    if (idOf(child) !== null && !ids.has(idOf(child))) child.remove();
    else if (!child.hasAttribute?.("data-added")) left.push(child);
  }
  for (const child of [...fresh.childNodes]) {
    const at = idOf(child) === null ? 0 : left.findIndex((one) => isAlike(one, child));
    if (left[at] && isAlike(left[at], child)) {
      const passed = left.splice(0, at + 1);
      morph(passed.pop(), child);
      passed.forEach((one) => one.remove());
    } else {
      old.insertBefore(child, left[0] ?? null);
    }
  }
  left.forEach((one) => one.remove());
}
