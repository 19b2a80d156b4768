// The card that names the pair under the pointer.

import { oneAtATime } from "./tasks.js";

const MOST_ANSWERS = 2000;
const EDGE_GAP = 8;

export class HoverCard {
  #answers = new Map();
  #hovered = null;

  constructor({ ask, element, slider }) {
    this.ask = ask;
    this.element = element;
    this.slider = slider;
  }

  /** The `ids` and `html` of a cell's closest pair. A click asks here too, so it opens the pair that was named. */
  async about(cell) {
    const key = JSON.stringify([this.slider.n, cell]);
    if (this.#answers.size > MOST_ANSWERS) this.#answers.clear();
    if (!this.#answers.has(key)) this.#answers.set(key, this.ask("cell", cell));
    const answer = await this.#answers.get(key);
    if (!answer) this.#answers.delete(key);
    return answer;
  }

  /** Shows the cell's card beside the pointer. A finger would cover it, and gets none. */
  show(cell, event) {
    if (event.pointerType === "touch") return this.hide();
    this.#hovered = { cell, x: event.clientX, y: event.clientY };
    this.#fill();
  }

  hide() {
    this.#hovered = null;
    this.element.hidden = true;
  }

  #fill = oneAtATime(async () => {
    if (!this.#hovered) return;
    const { cell, x, y } = this.#hovered;
    const answer = await this.about(cell);
    if (!answer || !this.#hovered) return;

    const { element } = this;
    element.innerHTML = answer.html;
    element.hidden = false;
    const left = Math.min(x + 14, innerWidth - element.offsetWidth - EDGE_GAP);
    const top = Math.min(y + 16, innerHeight - element.offsetHeight - EDGE_GAP);
    element.style.left = `${Math.max(left, 0)}px`;
    element.style.top = `${top}px`;
  });
}
