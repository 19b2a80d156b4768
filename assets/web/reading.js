// Reading aids: a word under the pointer is lit everywhere, and a passage is found in both texts.
//
// In the markup, data-t numbers a word's term, and data-p names the passages that a span lies in.
// A button has data-jump, a passage's name, or data-step, which is 1 for the next passage and -1 for the one before.

import { openSections } from "./sections.js";

const ROOM_ABOVE_PASSAGE = 60;
const FRAMES_TO_SETTLE = 4;

/** Adds both aids to whatever markup `root` holds, now or later. */
export function addReadingAids(root) {
  const lights = document.createElement("style");
  const light = (event) => lightTerm(root, event.target, lights);
  root.addEventListener("pointerover", light);
  root.addEventListener("focusin", light);
  root.addEventListener("click", (event) => followPassage(root, event.target));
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
  if (!target) return;
  const scope = scopeOf(root, target);
  openSections(scope);
  const { jump, p: passages, step } = target.dataset;
  if (step) showPassage(scope, neighbouringPassage(scope, Number(step)));
  else showPassage(scope, jump ?? passages.split(" ")[0]);
}

// The passage after or before the current one, in the first text's order. The ends wrap round.
function neighbouringPassage(scope, step) {
  const spans = [...scope.querySelector("article").querySelectorAll("[data-p]")];
  const names = [...new Set(spans.flatMap((span) => span.dataset.p.split(" ")))];
  const current = names.indexOf(scope.dataset.at);
  if (current >= 0) return names.at((current + step) % names.length);
  if (step > 0) return names.at(0);
  return names.at(-1);
}

function showPassage(scope, name) {
  for (const element of scope.querySelectorAll(".current")) {
    element.classList.remove("current");
  }
  for (const element of scope.querySelectorAll(`[data-p~="${name}"], [data-jump="${name}"]`)) {
    element.classList.add("current");
  }
  scope.dataset.at = name;
  scrollToPassage(scope, name, FRAMES_TO_SETTLE);
  scope.querySelector(".pair").scrollIntoView({ block: "nearest" });
}

// Sections take their true height only once they are in sight, so this aims again in the next few frames.
function scrollToPassage(scope, name, framesLeft) {
  for (const pane of scope.querySelectorAll("article .scroll")) {
    const passage = pane.querySelector(`[data-p~="${name}"]`);
    if (!passage) continue;
    const distance = passage.getBoundingClientRect().top - pane.getBoundingClientRect().top;
    pane.scrollTop += distance - ROOM_ABOVE_PASSAGE;
  }
  if (framesLeft > 0) requestAnimationFrame(() => scrollToPassage(scope, name, framesLeft - 1));
}
