// Most sections of a long text arrive inside <noscript>, which a browser leaves unparsed.

const SECTIONS_PER_FRAME = 8;

/** Opens every section inside `root`. */
export function openSections(root) {
  closedSections(root).forEach(open);
}

/** Opens a few sections after each paint, so that the page stays quick. */
export function openSectionsGradually(root) {
  const closed = closedSections(root);
  function openSomeAfterPaint() {
    if (closed.length === 0) return;
    afterPaint(() => {
      closed.splice(0, SECTIONS_PER_FRAME).forEach(open);
      openSomeAfterPaint();
    });
  }
  openSomeAfterPaint();
}

function closedSections(root) {
  return [...root.querySelectorAll(".section > noscript")];
}

function open(section) {
  const isStillClosed = section.parentNode !== null;
  if (isStillClosed) section.outerHTML = section.textContent;
}

function afterPaint(task) {
  requestAnimationFrame(() => setTimeout(task));
}
