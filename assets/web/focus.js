// Keeps a keyboard user's place while markup is replaced and menus open.

const MENU_BUTTON = '[data-testid="stPopoverButton"]';
const CONTROL = "input:enabled, button:enabled, a[href]";
const LOADING = '[data-testid="stSkeleton"]';
const MENU = '[data-testid="stPopoverBody"]';

/** Replaces the element's markup. If its third link had the focus, its new third link gets it. */
export function replaceKeepingFocus(element, html) {
  const oldLinks = [...element.querySelectorAll("a")];
  const focused = oldLinks.indexOf(document.activeElement);
  element.innerHTML = html;
  const newLinks = element.querySelectorAll("a");
  newLinks[focused]?.focus({ preventScroll: true });
}

/** Streamlit puts an open menu at the end of the page and leaves the focus on its button. Call this once. */
export function focusOpenedMenus() {
  addEventListener("click", ({ target, detail: pointerClicks }) => {
    const button = target.closest(MENU_BUTTON);
    if (button && pointerClicks === 0) requestAnimationFrame(() => enterMenu(button));
  });
}

// The menu itself holds the focus until Python has sent its first control.
function enterMenu(button) {
  const menu = document.querySelector(MENU);
  const isStillWanted = button.ariaExpanded === "true" && [button, menu].includes(document.activeElement);
  if (!isStillWanted) return;
  const control = menu?.querySelector(CONTROL);
  if (control && !menu.querySelector(LOADING)) return control.focus();
  if (menu) {
    menu.tabIndex = -1;
    menu.focus();
  }
  requestAnimationFrame(() => enterMenu(button));
}
