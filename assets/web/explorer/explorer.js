// Joins the parts of the heatmap page. Its state is the chosen pair of ids, both sliders and the zoom.

import { partsOf } from "../component.js";
import { decodeFrame, isPooled } from "../plot/cells.js";
import { Plot } from "../plot/plot.js";
import { bringIntoSight } from "../scrolling.js";
import { ThresholdSlider, TopSlider } from "../sliders.js";
import { HoverCard } from "./card.js";
import { Address, Routes } from "./connection.js";
import { addControls, addKeys, addPickers } from "./controls.js";
import { Frames } from "./frames.js";
import { Reader } from "./reader.js";
import { afterNextPaint, pauseUntilInput } from "./tasks.js";

const MS_TO_TELL = 150;

export class Explorer {
  a = null;
  b = null;
  #clicks = 0;
  #closing = new AbortController();

  /** Fills `root`. Its sliders outlast a change of the options, so that one does not cut a drag short. */
  constructor(root, { html, noun }) {
    this.root = root;
    this.html = html;
    root.innerHTML = html;
    const parts = partsOf(root);
    this.parts = parts;
    this.top = new TopSlider(parts.top, parts.topValue);
    this.threshold = new ThresholdSlider(parts.threshold, parts.thresholdValue);
    this.address = new Address(root);
    this.pickers = addPickers(this, noun);
    addControls(this);
    this.#listen();
  }

  /** The part of the URL that moves. */
  get state() {
    const zoom = zoomParameter(this.plot.zoomedViewport);
    return { a: this.a, b: this.b, n: this.top.n, min: this.threshold.parameter, zoom };
  }

  close() {
    this.#closing.abort();
    this.routes.close();
    this.plot.close();
  }

  /** Takes what Python sends on a run of the page. */
  receive(data, theme) {
    const earlier = this.data;
    this.data = data;
    this.top.stops = data.stops;
    const hasNewScores = data.query !== earlier?.query;
    if (hasNewScores) {
      if (JSON.stringify(data.axes) !== JSON.stringify(earlier?.axes)) this.#buildPlot();
      this.#connect();
    }
    this.plot.scene.theme = theme;

    const { a, b, n, threshold, viewport } = data.state;
    const min = this.threshold.parameterOf(threshold);
    const isNews = this.address.hear({ a, b, n, min, zoom: zoomParameter(viewport) });
    if (isNews) {
      this.a = a;
      this.b = b;
      this.top.n = n;
      this.threshold.moveTo(threshold);
      this.plot.show(viewport);
    }
    if (data.firstFrame) this.frames.keep(n, decodeFrame(data.firstFrame));
    if (isNews || hasNewScores) {
      this.#showPair();
      this.frames.load();
      this.frames.loadDetail();
    }
    this.#paint();
  }

  /** Tells Python of the present state, with any `extra` parameters for the URL. */
  commit(extra) {
    this.address.tell(this.state, extra);
  }

  /** Shows a pair, without telling Python. The promise is of its texts. */
  select(a, b) {
    this.a = a;
    this.b = b;
    const selected = this.#selectedCell();
    if (selected) this.plot.reveal(selected);
    return this.#showPair();
  }

  /** Shows a pair and tells Python. A window that lacks the pair moves to the first document's neighbourhood. */
  async choose(a, b) {
    const texts = this.select(a, b);
    bringIntoSight(this.parts.reader);
    // Telling Python runs the page again, which would hold up the texts on both sides.
    await Promise.race([texts, pauseUntilInput(MS_TO_TELL)]);
    if (this.#closing.signal.aborted) return;
    if (this.data.isWindow && !this.#selectedCell()) this.commit({ near: this.a });
    else this.commit();
  }

  #buildPlot() {
    const earlier = this.plot;
    const hadFocus = earlier?.cells === document.activeElement;
    earlier?.close();
    this.plot = new Plot(this.parts.plot, this.data.axes, this.data.palette, {
      hover: (cell, event) => this.card.show(cell, event),
      leave: () => this.card.hide(),
      pick: (cell) => this.#pick(cell),
      moved: () => this.frames?.loadDetail(),
      settled: () => this.commit(),
    });
    addKeys(this);
    this.frames = null;
    this.plot.show(earlier?.zoomedViewport);
    if (hadFocus) this.plot.cells.focus();
  }

  // Makes the parts that hold scores.
  #connect() {
    const { parts, data } = this;
    this.routes?.close();
    const state = () => this.state;
    const routes = new Routes({ errorLine: parts.error, fixedQuery: data.query, state });
    this.routes = routes;
    const ask = (route, extra) => routes.ask(route, extra);
    const arrived = () => this.#paint();
    this.frames = new Frames({ ask, plot: this.plot, slider: this.top, batch: data.batch, arrived });
    this.card = new HoverCard({ ask, element: parts.card, slider: this.top });
    this.reader = new Reader({ ask, parts, state, arrived });
  }

  // A slider's "input" comes at each step of a drag, and its "change" on release.
  #listen() {
    const { top, threshold } = this.parts;
    top.oninput = () => this.#followTopSlider();
    top.onchange = () => {
      this.reader.loadRanks();
      this.commit();
    };
    threshold.oninput = () => {
      this.#paint();
      this.reader.loadRanks();
    };
    threshold.onchange = () => this.commit();
    addEventListener("popstate", () => this.address.expectNoEcho(), { signal: this.#closing.signal });
  }

  #selectedCell() {
    return this.plot.documents.cellOf(this.a, this.b);
  }

  #showPair() {
    this.pickers.a.show(this.a);
    this.pickers.b.show(this.b);
    this.plot.draw({ selected: this.#selectedCell() });
    this.reader.markStale();
    const { reader } = this;
    const texts = reader.loadTexts().then(afterNextPaint);
    this.frames.giveWayTo(texts.then(() => reader.loadRanks()));
    return texts;
  }

  #followTopSlider() {
    this.top.describe();
    this.#paint();
    this.frames.load();
    this.frames.loadDetail();
    this.reader.followDrag(this.data.liveRanks && Boolean(this.frames.current));
  }

  #paint() {
    const { current: frame, detail } = this.frames;
    this.parts.plot.classList.toggle("waiting", !frame);
    if (!frame) return;
    if (this.data.isWindow) this.threshold.describeWindow(frame, this.reader.counts);
    else this.threshold.describe(frame);
    const fadeBelow = frame.threshold.fadeBelow[this.threshold.step];
    this.plot.draw({ frame, detail, fadeBelow });
    this.plot.cells.dataset.n = this.top.n;
  }

  async #pick(cell) {
    this.#clicks += 1;
    const click = this.#clicks;
    let pair = this.plot.documents.pairAt(cell);
    if (isPooled(cell)) {
      const answer = await this.card.about(cell);
      pair = answer?.ids ?? [];
    }
    const isLatestClick = click === this.#clicks;
    const isPair = pair.length === 2 && pair[0] !== pair[1];
    if (isLatestClick && isPair) this.choose(...pair);
  }
}

// A viewport as the URL holds it, such as "40.25,40.25,38.5". Null is the whole heatmap.
function zoomParameter(viewport) {
  if (!viewport) return null;
  const { row, column, span } = viewport;
  return [row, column, span].map((places) => Number(places.toFixed(2))).join(",");
}
