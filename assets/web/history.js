// Makes one history entry of a run: arrow presses on one control, a drag of a slider, or turns of the wheel.
//
// Streamlit pushes an entry whenever Python changes the URL, and has no way to replace one. So pushState is
// wrapped: during a run, the first call pushes and the later ones replace. A link to another page is a run too,
// since Streamlit pushes its parameters on the old page and then pushes the new page.

const ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

// The run that is under way, if any: { kind, control, hasEntry }.
let run = null;

/** Call this once for the page. */
export function keepRunsToOneEntry() {
  const pushState = history.pushState.bind(history);
  history.pushState = (...entry) => {
    if (continuesEntry(entry.at(-1))) return history.replaceState(...entry);
    if (run) run.hasEntry = true;
    pushState(...entry);
  };

  const listen = (type, listener) => addEventListener(type, listener, { capture: true, passive: true });
  listen("keydown", ({ key, target }) => {
    if (ARROWS.includes(key)) continueRun("arrows", target);
    else if (key !== "Shift") endRun();
  });
  listen("pointerdown", ({ target }) => {
    endRun();
    if (target.matches("input[type=range]")) continueRun("drag", target);
  });
  listen("wheel", ({ target }) => {
    if (target.matches("canvas")) continueRun("wheel", target);
  });
  // A screen reader clicks with no pointer and no key.
  listen("click", ({ target }) => {
    if (target !== run?.control) endRun();
    if (target.closest("a[href]")) continueRun("link", target);
  });
  listen("popstate", endRun);
}

function continuesEntry(url) {
  if (!run?.hasEntry) return false;
  if (run.kind !== "link") return true;
  return new URL(url, location.href).pathname !== location.pathname;
}

function continueRun(kind, control) {
  if (run?.kind === kind && run.control === control) return;
  run = { kind, control, hasEntry: false };
}

function endRun() {
  run = null;
}
