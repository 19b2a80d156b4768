// What the app's two components share: an element of their own, and a way to follow the app's links.

import { addReadingAids } from "./reading.js";

// Streamlit gives a component a new callback on each run. This holds the latest for each root.
const triggers = new WeakMap();

/** The component's own element, made on the first run. */
export function mount({ parentElement, setTriggerValue }) {
  let root = parentElement.querySelector(".sc");
  if (!root) {
    root = document.createElement("div");
    root.className = "sc";
    parentElement.append(root);
    addReadingAids(root);
    root.addEventListener("click", (event) => followLink(root, event));
  }
  triggers.set(root, setTriggerValue);
  return root;
}

/** Asks Python to open one of the app's addresses, which spares a reload. */
export function navigate(root, href) {
  const trigger = triggers.get(root);
  trigger("go", href);
}

function followLink(root, event) {
  const href = event.target.closest("a[href]")?.getAttribute("href");
  const isOwnLink = href?.startsWith("./");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!isOwnLink || opensElsewhere || event.defaultPrevented) return;
  event.preventDefault();
  navigate(root, href);
}
