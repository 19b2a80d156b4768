// Fetches and keeps a frame for every stop of the top-N slider, so that a drag waits for nothing.

import { decodeFrame, isPooled } from "../plot/cells.js";
import { oneAtATime } from "./tasks.js";

const LARGEST_SIDE = 640;
const SIDE_ROUNDING = 16;

export class Frames {
  #whole = new Map();
  #detail = null;

  /** `batch` frames are fetched at once. `arrived()` is called when there is more to paint at the slider's N. */
  constructor({ ask, plot, slider, batch, arrived }) {
    this.ask = ask;
    this.plot = plot;
    this.slider = slider;
    this.batch = batch;
    this.arrived = arrived;
    this.side = cellsPerSide(plot.box.side);
    delete plot.element.dataset.ready;
  }

  /** The frame of the whole heatmap at the slider's N, if it has come. */
  get current() {
    return this.#whole.get(this.slider.n);
  }

  /** The finer frame of the part in sight at the slider's N, or null. */
  get detail() {
    if (this.#detail?.n !== this.slider.n) return null;
    return this.#detail.frame;
  }

  /** Takes a frame of the whole heatmap that came with the page. */
  keep(n, frame) {
    this.#whole.set(n, frame);
  }

  /** The frames after the first wait for this promise, so that they do not hold up what the visitor sees first. */
  giveWayTo(promise) {
    this.moreUrgent = promise;
  }

  /** Fetches the frame at the slider's N, then the others, nearest to the handle first. */
  load = oneAtATime(async () => {
    while (this.#missingStops().length > 0) {
      if (this.#whole.size === 1) await this.moreUrgent;
      const stops = this.#nextStops();
      const frames = await this.#fetch({ stops });
      if (!frames) return;
      stops.forEach((n, i) => this.#whole.set(n, frames[i]));
      if (stops.includes(this.slider.n)) {
        this.arrived();
        this.loadDetail();
      }
    }
    this.plot.element.dataset.ready = true;
  });

  /** Where a cell of the whole frame pools several documents, fetches the part in sight more finely. */
  loadDetail = oneAtATime(async () => {
    if (!this.current || !isPooled(this.current)) return;
    const { viewport } = this.plot.scene;
    const { n } = this.slider;
    let frames = null;
    if (this.plot.isZoomed) {
      const row = Math.floor(viewport.row);
      const column = Math.floor(viewport.column);
      const span = Math.min(Math.ceil(viewport.span) + 1, this.plot.size);
      frames = await this.#fetch({ stops: n, row, column, span });
    }
    this.#detail = null;
    if (frames) this.#detail = { n, frame: frames[0] };
    this.arrived();
  });

  #missingStops() {
    return this.slider.stops.map((stop) => stop.n).filter((n) => !this.#whole.has(n));
  }

  #nextStops() {
    const stops = this.slider.stops.map((stop) => stop.n);
    const distance = (n) => Math.abs(stops.indexOf(n) - stops.indexOf(this.slider.n));
    const missing = this.#missingStops();
    missing.sort((first, second) => distance(first) - distance(second));
    if (this.#whole.size === 0) return missing.slice(0, 1);
    return missing.slice(0, this.batch);
  }

  async #fetch(parameters) {
    const answer = await this.ask("frames", { ...parameters, side: this.side });
    return answer?.frames.map(decodeFrame);
  }
}

// A pooled cell must have a whole pixel. Rounding down lets visitors with like screens share frames: 500 gives 496.
function cellsPerSide(cssPixels) {
  const pixels = Math.min(cssPixels * Math.min(devicePixelRatio, 1.5), LARGEST_SIDE);
  const rounded = Math.floor(pixels / SIDE_ROUNDING) * SIDE_ROUNDING;
  return Math.max(rounded, SIDE_ROUNDING);
}
