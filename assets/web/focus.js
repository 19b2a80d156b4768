// Keeps a keyboard user's place while markup is replaced.

/** Replaces the element's markup. If its third link had the focus, its new third link gets it. */
export function replaceKeepingFocus(element, html) {
  const oldLinks = [...element.querySelectorAll("a")];
  const focused = oldLinks.indexOf(document.activeElement);
  element.innerHTML = html;
  const newLinks = element.querySelectorAll("a");
  newLinks[focused]?.focus({ preventScroll: true });
}
