// The Corpus page's list of documents, whose markup ui/editing/documents.py makes. It reports what is pressed.

import { mount, partsOf } from "./component.js";
import { replaceKeepingFocus } from "./focus.js";

const shownMarkup = new WeakMap();

/** Streamlit calls this on each run of the page. */
export default function render(component) {
  const root = mount(component);
  root.onclick = (event) => report(root, component, event);
  root.onchange = ({ target }) => tick(root, target);
  if (shownMarkup.get(root) === component.data.html) return;
  shownMarkup.set(root, component.data.html);
  replaceKeepingFocus(root, component.data.html);
}

function boxesOf(root) {
  return [...root.querySelectorAll("input[data-position]")];
}

function tick(root, box) {
  const { all, remove } = partsOf(root);
  if (box === all) boxesOf(root).forEach((each) => (each.checked = all.checked));
  remove.disabled = !boxesOf(root).some((each) => each.checked);
}

function report(root, component, event) {
  const button = event.target.closest("button[data-action]");
  if (!button || event.detail > 1) return;
  let chosen = [button];
  if (!button.dataset.position) chosen = boxesOf(root).filter((box) => box.checked);
  const positions = chosen.map((element) => Number(element.dataset.position));
  component.setTriggerValue("value", { action: button.dataset.action, positions, drawn: component.data.drawn });
}
