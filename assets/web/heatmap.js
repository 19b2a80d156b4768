// The component that holds the heatmap, its sliders and the chosen pair. render/picture.py describes its data.

import { mount } from "./component.js";
import { Explorer } from "./explorer/explorer.js";

const explorers = new WeakMap();

/** Streamlit calls this on each run of the page, and calls what it returns when the component goes. */
export default function render(component) {
  const root = mount(component);
  const { state, ...data } = component.data;

  let explorer = explorers.get(root);
  if (!explorer?.shows(data)) {
    explorer?.close();
    explorer = new Explorer(root, data, explorer);
    explorers.set(root, explorer);
  }
  explorer.plot.draw({ theme: themeOf(root) });
  explorer.receive(state);
  return () => explorers.get(root).close();
}

function themeOf(element) {
  if (getComputedStyle(element).colorScheme === "dark") return "dark";
  return "light";
}
