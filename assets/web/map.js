// The component that draws the map of ui/structure/map.py. Python decides which dots a lasso holds.

import { changeView, mount, partsOf } from "./component.js";
import { HoverCard } from "./explorer/card.js";
import { Routes, withParameters } from "./explorer/connection.js";
import { dotRadius, paintDots, paintLabels, paintOutline, paintRing } from "./map/painting.js";
import { followPointer } from "./map/pointer.js";
import { MapWindow } from "./map/window.js";
import { blankContext } from "./plot/canvas.js";

const REACH = 10;
const ZOOM_STEP = 1.6;

const maps = new WeakMap();

/** Streamlit calls this on each run of the page. The zoom stays for as long as the dots do. */
export default function render(component) {
  const root = mount(component);
  const { frame, places } = component.data;
  const drawn = maps.get(root);
  if (drawn?.data.frame !== frame || drawn.data.places !== places) {
    drawn?.close();
    maps.set(root, new DotMap(root, frame, new Float32Array(bytesOf(places))));
  }
  maps.get(root).receive(component);
}

function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)).buffer;
}

class DotMap {
  #pixels = new Float32Array();
  #isPaintDue = false;
  #grabbed = null;

  constructor(root, frame, places) {
    root.innerHTML = frame;
    this.root = root;
    this.parts = partsOf(root);
    this.places = places;
    this.sight = new MapWindow(places);
    this.#listen();
    this.resizes = new ResizeObserver(() => this.#paintSoon());
    this.resizes.observe(this.parts.dots);
  }

  close() {
    this.resizes.disconnect();
  }

  /** Takes the colours, the picked dots and the view that Python sends. */
  receive(component) {
    const { data } = component;
    if (data.key !== this.data?.key) this.parts.key.innerHTML = data.key;
    this.data = data;
    this.send = (value) => component.setTriggerValue("value", value);
    const colours = new Int8Array(bytesOf(data.colours));
    this.dots = { colours, lit: new Uint8Array(bytesOf(data.lit)), palette: data.palette };

    const fixedQuery = withParameters(data.drawnFor, { revision: data.revision });
    const routes = new Routes({ errorLine: this.parts.error, fixedQuery, state: () => ({}) });
    this.card?.hide();
    this.card = new HoverCard({ ask: (_, dot) => routes.ask("dot", dot), element: this.parts.card, slider: {} });
    this.#paintSoon();
  }

  #listen() {
    const { marks, closer, farther, whole, key } = this.parts;
    followPointer(marks, {
      point: (pixel, event) => this.#point(pixel, event),
      leave: () => this.#blankMarks(),
      click: (pixel) => this.#open(pixel),
      trace: (corners) => paintOutline(this.#blankMarks(), corners),
      lasso: (corners) => this.send({ outline: corners.map((corner) => this.sight.placeOf(corner)) }),
      grab: (pixel) => (this.#grabbed = this.sight.placeOf(pixel)),
      slide: (pixel) => this.#move(() => this.sight.hold(this.#grabbed, pixel)),
      zoom: (factor, pixel) => this.#move(() => this.sight.zoomBy(factor, pixel)),
    });
    closer.onclick = () => this.#move(() => this.sight.zoomBy(ZOOM_STEP));
    farther.onclick = () => this.#move(() => this.sight.zoomBy(1 / ZOOM_STEP));
    whole.onclick = () => this.#move(() => this.sight.showAll());
    key.onclick = (event) => {
      const entry = event.target.closest("[data-group]");
      if (entry) this.send({ group: Number(entry.dataset.group) });
    };
  }

  #move(changeSight) {
    changeSight();
    this.#blankMarks();
    this.#paintSoon();
  }

  get #radius() {
    return dotRadius(this.dots.lit.length, this.sight.zoom);
  }

  #paintSoon() {
    if (this.#isPaintDue) return;
    this.#isPaintDue = true;
    requestAnimationFrame(() => {
      this.#isPaintDue = false;
      this.#paint();
    });
  }

  #paint() {
    const { sight, parts } = this;
    sight.width = parts.dots.clientWidth;
    sight.height = parts.dots.clientHeight;
    if (!sight.width) return;
    this.#pixels = sight.pixelsOf(this.places);
    const context = blankContext(parts.dots, sight.width, sight.height, devicePixelRatio);
    paintDots(context, this.#pixels, this.dots, this.#radius);
    paintLabels(context, this.data.labels, sight);
  }

  // Takes away the ring, the lasso and the card.
  #blankMarks() {
    this.card.hide();
    return this.#marksContext();
  }

  #marksContext() {
    return blankContext(this.parts.marks, this.sight.width, this.sight.height, devicePixelRatio);
  }

  // The position of the nearest dot within reach, or null.
  #dotAt([x, y]) {
    const pixels = this.#pixels;
    let nearest = null;
    let least = REACH ** 2;
    for (let at = 0; at < pixels.length; at += 2) {
      const squaredGap = (pixels[at] - x) ** 2 + (pixels[at + 1] - y) ** 2;
      if (squaredGap < least) {
        nearest = at / 2;
        least = squaredGap;
      }
    }
    return nearest;
  }

  #point(pixel, event) {
    const at = this.#dotAt(pixel);
    if (at === null) return this.#blankMarks();
    paintRing(this.#marksContext(), this.#pixels.subarray(2 * at), this.#radius);
    this.card.show({ at }, event);
  }

  async #open(pixel) {
    const at = this.#dotAt(pixel);
    if (at === null) return;
    const answer = await this.card.about({ at });
    if (answer) changeView(this.root, answer.changes, "document");
  }
}
