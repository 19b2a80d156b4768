// Reading aids: a word under the pointer is lit everywhere, and a passage is found in both texts.
//
// In the markup, data-t numbers a word's term, and data-p names the passages that a span lies in.
// A button has data-jump, a passage's name, or data-step, which is 1 for the next passage and -1 for the one before.
// The right and left arrows do the same, in either text or on those buttons.
// An empty span with data-opens stands where a text should open; its value names the passage there, if any.

import { openSections } from "./sections.js";
import { scrollTogether } from "./together.js";

const ROOM_ABOVE_PASSAGE = 60;
const FRAMES_TO_SETTLE = 4;
// The name of the line that a search or a concordance has led to.
const FOUND = "found";
const STEP_OF_KEY = { ArrowRight: 1, ArrowLeft: -1 };

/** Adds the aids to whatever markup `root` holds, now or later. */
export function addReadingAids(root) {
  const lights = document.createElement("style");
  const light = (event) => lightTerm(root, event.target, lights);
  root.addEventListener("pointerover", light);
  root.addEventListener("focusin", light);
  root.addEventListener("click", (event) => followPassage(root, event.target));
  root.addEventListener("keydown", (event) => stepByKey(root, event));
  root.addEventListener("reached", (event) => markCurrent(event.target, event.detail));
  scrollTogether(root);
}

/** Scrolls each text inside `root` to the place where it should open. Call it once new markup is in the page. */
export function openAtBestMatch(root) {
  const places = [...root.querySelectorAll("[data-opens]")];
  for (const place of places) {
    const name = place.dataset.opens;
    const scope = scopeOf(root, place);
    if (name) markCurrent(scope, name);
    if (name === FOUND) place.closest("article").scrollIntoView({ block: "nearest" });
    onceScrollable(place.closest(".scroll"), () => scrollPaneTo(place, FRAMES_TO_SETTLE));
  }
}

// On a first visit the markup may come before the styles that give a pane its height.
function onceScrollable(pane, task) {
  const observer = new ResizeObserver(() => {
    if (pane.scrollHeight <= pane.clientHeight) return;
    observer.disconnect();
    task();
  });
  observer.observe(pane);
}

// A report holds many pairs, and an aid keeps to its own.
function scopeOf(root, element) {
  return element.closest(".reading") ?? root;
}

function lightTerm(root, element, lights) {
  const term = element.closest("[data-t]")?.dataset.t;
  let rule = "";
  if (term) rule = `@scope { [data-t="${term}"] { outline: 2px solid var(--accent); border-radius: 2px; } }`;
  if (rule === lights.textContent) return;
  lights.textContent = rule;
  if (term) scopeOf(root, element).append(lights);
}

function followPassage(root, element) {
  const target = element.closest("[data-jump], [data-p], [data-step]");
  if (!target || target.dataset.p === FOUND) return;
  const scope = scopeOf(root, target);
  const isSelectingText = target.dataset.p && !getSelection().isCollapsed;
  if (!scope.querySelector("article") || isSelectingText) return;
  const { jump, p: passages, step } = target.dataset;
  if (step) showPassage(scope, neighbouringPassage(scope, Number(step)));
  else showPassage(scope, jump ?? passages.split(" ")[0]);
}

function stepByKey(root, event) {
  const step = STEP_OF_KEY[event.key];
  const hasModifier = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!step || hasModifier || !event.target.closest(".pair .scroll, [data-step], [data-jump]")) return;
  const scope = scopeOf(root, event.target);
  if (!scope.querySelector("[data-step]")) return;
  event.preventDefault();
  showPassage(scope, neighbouringPassage(scope, step));
}

// The passages' names, in the first text's order.
function passageNames(scope) {
  const firstText = scope.querySelector("article");
  openSections(firstText);
  const spans = [...firstText.querySelectorAll("[data-p]")];
  return [...new Set(spans.flatMap((span) => span.dataset.p.split(" ")))];
}

// The passage after or before the current one. The ends wrap round.
function neighbouringPassage(scope, step) {
  const names = passageNames(scope);
  const current = names.indexOf(scope.dataset.at);
  if (current >= 0) return names.at((current + step) % names.length);
  if (step > 0) return names.at(0);
  return names.at(-1);
}

function showPassage(scope, name) {
  scope.dispatchEvent(new Event("passage", { bubbles: true }));
  openSections(scope);
  markCurrent(scope, name);
  for (const pane of scope.querySelectorAll("article .scroll")) {
    const passage = pane.querySelector(`[data-p~="${name}"]`);
    if (passage) scrollPaneTo(passage, FRAMES_TO_SETTLE);
  }
  scope.querySelector(".pair, article").scrollIntoView({ block: "nearest" });
}

function markCurrent(scope, name) {
  scope.dataset.at = name;
  const count = scope.querySelector(".match-count");
  if (count) {
    const names = passageNames(scope);
    const number = names.indexOf(name) + 1;
    count.textContent = `${count.dataset.noun} ${number.toLocaleString("en")} of ${names.length.toLocaleString("en")}`;
  }
  for (const element of scope.querySelectorAll(".current")) {
    element.classList.remove("current");
  }
  for (const element of scope.querySelectorAll(`[data-p~="${name}"], [data-jump="${name}"]`)) {
    element.classList.add("current");
  }
}

// Sections take their true height only once they are in sight, so this aims again in the next few frames.
function scrollPaneTo(element, framesLeft) {
  const pane = element.closest(".scroll");
  const distance = element.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  pane.scrollTop += distance - ROOM_ABOVE_PASSAGE;
  if (framesLeft > 0) requestAnimationFrame(() => scrollPaneTo(element, framesLeft - 1));
}
