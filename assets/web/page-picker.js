// The component that puts a picker in a page's toolbar. ui/picker.py describes its data.

import { mount, navigate } from "./component.js";
import { Picker } from "./picker.js";

// For each root: its picker, and the data of the latest run.
const mounted = new WeakMap();

/** Streamlit calls this on each run of the page. */
export default function render(component) {
  const root = mount(component);
  const { data } = component;
  if (mounted.get(root)?.data.label !== data.label) mounted.set(root, { picker: build(root, data.label) });
  const state = mounted.get(root);
  state.data = data;
  state.picker.show(data.chosen.id, data.chosen.name);
}

function build(root, label) {
  const caption = document.createElement("div");
  caption.className = "picker-caption";
  caption.textContent = label;
  caption.ariaHidden = "true"; // The field has the same name.
  const place = document.createElement("div");
  root.replaceChildren(caption, place);
  return new Picker(place, {
    label,
    query: () => mounted.get(root).data.query,
    onPick: (id) => navigate(root, linkTo(id, mounted.get(root).data)),
  });
}

function linkTo(id, { link, parameter, ownLinks }) {
  const ownLink = new Map(ownLinks).get(id);
  if (ownLink) return ownLink;
  const [page, query] = link.split("?");
  const parameters = new URLSearchParams(query);
  parameters.set(parameter, id);
  return `${page}?${parameters}`;
}
