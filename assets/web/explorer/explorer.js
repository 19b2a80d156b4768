// Joins the parts of the heatmap page. Its state is N, the threshold, and the chosen pair of ids, `a` and `b`.

import { saveFigure } from "../plot/figure.js";
import { Plot } from "../plot/plot.js";
import { HoverCard } from "./card.js";
import { Connection } from "./connection.js";
import { addControls } from "./controls.js";
import { Frames } from "./frames.js";
import { Reader } from "./reader.js";
import { ThresholdSlider, TopSlider } from "./sliders.js";

export class Explorer {
  a = null;
  b = null;
  #clicks = 0;

  /** Fills `root`. The explorer that was there `earlier`, if any, hands on its zoom and its focus. */
  constructor(root, data, earlier) {
    this.root = root;
    this.data = data;
    const focusedPart = earlier?.focusedPart;
    root.innerHTML = data.html;
    this.parts = partsOf(root);
    this.#build();
    this.#listen();

    const hasSameDocuments = earlier?.data.axes.ids.join() === data.axes.ids.join();
    if (hasSameDocuments) this.plot.show(earlier.plot.scene.viewport);
    this.parts[focusedPart]?.focus();
  }

  /** The name of the part that has the focus, if one has. */
  get focusedPart() {
    return Object.keys(this.parts).find((name) => this.parts[name] === document.activeElement);
  }

  /** Whether this data is of the heatmap that is already here. */
  shows(data) {
    const identity = ({ query, stops, html }) => JSON.stringify([query, stops, html]);
    return identity(data) === identity(this.data);
  }

  close() {
    this.connection.close();
    this.plot.close();
  }

  /** Takes the state that Python sends, unless it only echoes one that was sent from here. */
  receive({ n, threshold, a, b }) {
    const signature = signatureOf(n, this.threshold.stepOf(threshold), a, b);
    const isNews = this.connection.hear(signature);
    if (!isNews) return;
    this.a = a;
    this.b = b;
    this.top.n = n;
    this.threshold.moveTo(threshold);
    this.#paint();
    this.frames.load();
    this.select(a, b);
  }

  /** Tells Python of the present state, with any `extra` parameters for the URL. */
  commit(extra) {
    this.connection.tell(this.#signature(), extra);
  }

  /** Shows a pair, without telling Python. */
  select(a, b) {
    this.a = a;
    this.b = b;
    const row = this.data.axes.ids.indexOf(a);
    const column = this.data.axes.ids.indexOf(b);
    this.parts.a.selectedIndex = row;
    this.parts.b.selectedIndex = column;

    let selected = null;
    if (row >= 0 && column >= 0) {
      selected = { row, column };
      this.plot.reveal(selected);
    }
    this.plot.draw({ selected });

    this.reader.markStale();
    const reading = Promise.all([this.reader.loadTexts(), this.reader.loadRanks()]);
    this.frames.giveWayTo(reading);
  }

  /** Shows a pair and tells Python. If the heatmap lacks the pair, it moves to the first document's neighbourhood. */
  choose(a, b) {
    this.select(a, b);
    if (this.plot.scene.selected) this.commit();
    else this.commit({ near: a });
  }

  #build() {
    const { root, parts, data } = this;
    this.top = new TopSlider(parts.top, parts.topValue, data);
    this.threshold = new ThresholdSlider(parts.threshold, parts.thresholdValue);
    this.plot = new Plot(parts.plot, data.axes, data.palette, {
      hover: (cell, event) => this.card.show(cell, event),
      leave: () => this.card.hide(),
      pick: (cell) => this.#pick(cell),
      moved: () => this.frames.loadDetail(),
    });

    const parameters = () => ({ a: this.a, b: this.b, n: this.top.parameter, min: this.threshold.parameter });
    this.connection = new Connection({ root, errorLine: parts.error, fixedQuery: data.query, parameters });
    const ask = (route, extra) => this.connection.ask(route, extra);
    const arrived = () => this.#paint();
    this.frames = new Frames({ ask, plot: this.plot, slider: this.top, batch: data.batch, arrived });
    this.card = new HoverCard({ ask, element: parts.card, slider: this.top });
    this.reader = new Reader({ ask, parts, signature: () => this.#signature() });
  }

  // A slider's "input" comes at each step of a drag, and its "change" on release.
  #listen() {
    const { top, threshold, save } = this.parts;
    top.oninput = () => this.#followTopSlider();
    top.onchange = () => {
      this.reader.loadRanks();
      this.commit();
    };
    threshold.oninput = () => this.#paint();
    threshold.onchange = () => this.commit();
    save.onclick = () => this.#save();
    addControls(this);
  }

  #signature() {
    return signatureOf(this.top.n, this.threshold.step, this.a, this.b);
  }

  #followTopSlider() {
    this.#paint();
    this.frames.load();
    this.frames.loadDetail();
    this.reader.markStale();
    this.reader.loadTexts();
    if (this.data.liveRanks && this.frames.current) this.reader.loadRanks();
  }

  #paint() {
    this.top.describe();
    const { current: frame, detail } = this.frames;
    this.parts.plot.classList.toggle("waiting", !frame);
    if (!frame) return;
    this.threshold.describe(frame);
    const fadeBelow = frame.threshold.fadeBelow[this.threshold.step];
    this.plot.draw({ frame, detail, fadeBelow });
    this.plot.cells.dataset.n = this.top.n;
  }

  async #pick(cell) {
    this.#clicks += 1;
    const click = this.#clicks;
    const { ids } = this.data.axes;
    let pair = [ids[cell.row], ids[cell.column]];
    if (cell.step > 1) {
      const answer = await this.card.about(cell);
      pair = answer?.ids ?? [];
    }
    const isLatestClick = click === this.#clicks;
    const isPair = pair.length === 2 && pair[0] !== pair[1];
    if (isLatestClick && isPair) this.choose(...pair);
  }

  #save() {
    const { scene } = this.plot;
    if (!scene.frame) return;
    const phrases = [this.data.caption, this.top.caption, this.threshold.caption(scene.frame)];
    saveFigure(scene, phrases.filter(Boolean).join(" · "));
  }
}

// The elements that the markup names with data-part, by name.
function partsOf(root) {
  const parts = {};
  for (const element of root.querySelectorAll("[data-part]")) {
    parts[element.dataset.part] = element;
  }
  return parts;
}

function signatureOf(n, thresholdStep, a, b) {
  return JSON.stringify([n, thresholdStep, a, b]);
}
