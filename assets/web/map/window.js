// Which part of the map is in sight. A place is in the map's own units, and a pixel in those of the canvas.

import { clamp } from "../plot/canvas.js";

const MARGIN = 36;
const CLOSEST = 64;

export class MapWindow {
  width = 0;
  height = 0;

  /** `places` has x, y, x, y and so on. */
  constructor(places) {
    const xs = rangeOf(places, 0);
    const ys = rangeOf(places, 1);
    this.middle = [(xs.low + xs.high) / 2, (ys.low + ys.high) / 2];
    this.spans = [xs.high - xs.low || 1, ys.high - ys.low || 1];
    this.showAll();
  }

  showAll() {
    this.zoom = 1;
    this.centre = this.middle;
  }

  /** Pixels to a unit, the same across and up. */
  get scale() {
    const across = (this.width - 2 * MARGIN) / this.spans[0];
    const up = (this.height - 2 * MARGIN) / this.spans[1];
    return this.zoom * Math.min(across, up);
  }

  pixelOf([x, y]) {
    const { scale, centre } = this;
    return [this.width / 2 + (x - centre[0]) * scale, this.height / 2 - (y - centre[1]) * scale];
  }

  /** `pixelOf` for all the places, in the same order. */
  pixelsOf(places) {
    const { scale } = this;
    const [left, top] = this.pixelOf([0, 0]);
    const pixels = new Float32Array(places.length);
    for (let at = 0; at < places.length; at += 2) {
      pixels[at] = left + places[at] * scale;
      pixels[at + 1] = top - places[at + 1] * scale;
    }
    return pixels;
  }

  placeOf([left, top]) {
    const { scale, centre } = this;
    return [centre[0] + (left - this.width / 2) / scale, centre[1] - (top - this.height / 2) / scale];
  }

  /** Slides the map so that this place is under that pixel. */
  hold(place, pixel) {
    const [x, y] = this.placeOf(pixel);
    this.centre = [this.centre[0] + place[0] - x, this.centre[1] + place[1] - y];
  }

  /** What is under the pixel stays there. */
  zoomBy(factor, pixel = [this.width / 2, this.height / 2]) {
    const place = this.placeOf(pixel);
    this.zoom = clamp(this.zoom * factor, 1, CLOSEST);
    this.hold(place, pixel);
    if (this.zoom === 1) this.showAll();
  }
}

function rangeOf(places, first) {
  let low = Infinity;
  let high = -Infinity;
  for (let at = first; at < places.length; at += 2) {
    low = Math.min(low, places[at]);
    high = Math.max(high, places[at]);
  }
  return { low, high };
}
