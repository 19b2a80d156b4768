// What the app's components share: an element of their own, and a way to change the view. See ui/address.py.

import { focusOpenedMenus } from "./focus.js";
import { keepRunsToOneEntry } from "./history.js";
import { addReadingAids } from "./reading.js";
import { expectResult } from "./scrolling.js";

// For each root, the component of the latest run. Streamlit gives a new one each time.
const components = new WeakMap();

keepRunsToOneEntry();
focusOpenedMenus();

/** The component's own element, made on the first run. */
export function mount(component) {
  let root = component.parentElement.querySelector(".sc");
  if (!root) {
    root = document.createElement("div");
    root.className = "sc";
    component.parentElement.append(root);
    addReadingAids(root);
    root.addEventListener("click", (event) => followLink(root, event));
  }
  components.set(root, component);
  shareColourScheme();
  return root;
}

/** The elements that the markup in `root` names with data-part, by name. */
export function partsOf(root) {
  const parts = {};
  for (const element of root.querySelectorAll("[data-part]")) {
    parts[element.dataset.part] = element;
  }
  return parts;
}

/** Asks Python to change these parameters of the URL, where null removes one, and to open `page` if one is named. */
export function changeView(root, changes, page = null) {
  components.get(root).setTriggerValue("go", { page, changes });
}

/** Follows one of the app's links without a reload. Only what it changes is sent, so it undoes no later change. */
export function navigate(root, href) {
  const [path, query] = href.split("?");
  const wanted = new URLSearchParams(query);
  const drawnFor = new URLSearchParams(components.get(root).data.drawnFor);
  const changes = {};
  for (const name of [...drawnFor.keys(), ...wanted.keys()]) {
    if (wanted.get(name) !== drawnFor.get(name)) changes[name] = wanted.get(name);
  }
  changeView(root, changes, path.slice("./".length));
}

// Streamlit's menus lie outside the element that has its theme, and our colours follow the colour scheme.
function shareColourScheme() {
  const app = document.querySelector('[data-testid="stApp"]');
  if (app) document.body.style.colorScheme = getComputedStyle(app).colorScheme;
}

function followLink(root, event) {
  const href = event.target.closest("a[href]")?.getAttribute("href");
  const isOwnLink = href?.startsWith("./");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!isOwnLink || opensElsewhere || event.defaultPrevented) return;
  event.preventDefault();
  expectResult();
  navigate(root, href);
}
