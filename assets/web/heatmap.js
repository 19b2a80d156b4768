// The component that holds the heatmap, its sliders and the chosen pair. pages/heatmap.py gives its data.

import { mount } from "./component.js";
import { Explorer } from "./explorer/explorer.js";

const explorers = new WeakMap();

/** Streamlit calls this on each run of the page, and calls what it returns when the component goes. */
export default function render(component) {
  const root = mount(component);
  const { data } = component;

  if (explorers.get(root)?.html !== data.html) {
    explorers.get(root)?.close();
    explorers.set(root, new Explorer(root, data));
  }
  explorers.get(root).receive(data, themeOf(root));
  return () => explorers.get(root).close();
}

function themeOf(element) {
  if (getComputedStyle(element).colorScheme === "dark") return "dark";
  return "light";
}
