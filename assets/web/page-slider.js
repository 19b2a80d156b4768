// The component that puts the measure's slider in a page's toolbar. The page follows the handle during a drag.

import { changeView, mount, partsOf } from "./component.js";
import { TopSlider } from "./sliders.js";

const RUNNING = '[data-test-script-state="running"]';
const LONGEST_WAIT = 2000;
const WAIT_STEP = 20;

const sliders = new WeakMap();

/** Streamlit calls this on each run of the page. */
export default function render(component) {
  const root = mount(component);
  const { html, stops, n } = component.data;
  if (sliders.get(root)?.html !== html) sliders.set(root, new PageSlider(root, html));
  sliders.get(root).receive(stops, n);
}

class PageSlider {
  // The N that the page is drawn at, and the N that it was last asked for.
  #drawn = null;
  #asked = null;
  #isFollowing = false;

  constructor(root, html) {
    this.root = root;
    this.html = html;
    root.innerHTML = html;
    const { top, topValue } = partsOf(root);
    this.slider = new TopSlider(top, topValue);
    top.oninput = () => this.#follow();
  }

  /** Takes what Python sends. While the page is catching up with the handle, the handle stays where it is. */
  receive(stops, n) {
    this.#drawn = n;
    this.slider.stops = stops;
    if (this.#isFollowing) return;
    this.#asked = n;
    this.slider.n = n;
  }

  // Asking for a run stops the one before it. So each is left to finish, or a steady drag would draw nothing.
  async #follow() {
    this.slider.describe();
    if (this.#isFollowing) return;
    this.#isFollowing = true;
    while (this.slider.n !== this.#asked && this.root.isConnected) {
      this.#asked = this.slider.n;
      changeView(this.root, { n: this.#asked });
      await waitUntil(() => this.#drawn === this.#asked && !document.querySelector(RUNNING));
    }
    this.#isFollowing = false;
  }
}

async function waitUntil(isDone) {
  const deadline = performance.now() + LONGEST_WAIT;
  while (!isDone() && performance.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, WAIT_STEP));
  }
}
