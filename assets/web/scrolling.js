// Brings the result of a click into sight.

// A heading and a few lines: with less of a result in sight, the visitor may not see that it has changed.
const ENOUGH_PIXELS = 200;

let isResultExpected = false;

/** Scrolls to an element, unless its beginning is in sight. */
export function bringIntoSight(element) {
  const { top } = element.getBoundingClientRect();
  if (top >= 0 && top + ENOUGH_PIXELS <= innerHeight) return;
  element.scrollIntoView({ block: "start" });
}

/** Notes that a link was followed. That holds until its result comes, or the visitor does something else. */
export function expectResult() {
  isResultExpected = true;
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => (isResultExpected = false), { capture: true, once: true });
  }
}

/** Notes that an element has a new subject. The first such after a link is that link's result. */
export function offerAsResult(element) {
  if (!isResultExpected) return;
  isResultExpected = false;
  bringIntoSight(element);
}
