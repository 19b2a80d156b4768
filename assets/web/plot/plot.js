// A heatmap in the page: its two canvases, and which part of it is in sight.
//
// A place is a document's number along an axis, from 0. All that is painted comes from one scene:
//   documents       those along the axes; see documents.js
//   palette         as Python sent it
//   theme           "light" or "dark"
//   viewport        { row, column, span }: what is in sight, in places, which need not be whole; see sight.js
//   frame           the cells of the whole heatmap, or null until they come
//   detail          finer cells for the part in sight, or null
//   fadeBelow       cells of a lower colour level than this are faded
//   selected        { row, column } of the marked cell, or null

import { paintAxes } from "./axes.js";
import { blankContext, clamp } from "./canvas.js";
import { paintCells } from "./cells.js";
import { Documents } from "./documents.js";
import { paintKeys } from "./keys.js";
import { layOut } from "./layout.js";
import { followPointer } from "./pointer.js";
import { inSight, spanAlong } from "./sight.js";

const CENTRE = { down: 0.5, across: 0.5 };
const KEYS_MARGIN = 3;
const SMALLEST_SPAN = 4;
const WIDTH_WHEN_HIDDEN = 500;

export class Plot {
  // All that the axes depended on when they were last painted.
  #causesOfAxes = [];

  /** Fills `element`. `listeners` may have hover(cell, event), leave(), pick(cell), moved() and settled(). */
  constructor(element, axes, palette, listeners = {}) {
    this.element = element;
    this.listeners = listeners;
    const documents = new Documents(axes);
    this.documents = documents;
    this.size = documents.longest;
    const viewport = { row: 0, column: 0, span: this.size };
    const stillToCome = { frame: null, detail: null, fadeBelow: 0, selected: null };
    this.scene = { documents, palette, theme: "light", viewport, ...stillToCome };

    element.innerHTML = `<canvas class="axes" aria-hidden="true"></canvas>
      <canvas class="cells" role="img" aria-label="Heatmap of scores"></canvas>`;
    this.surround = element.querySelector(".axes");
    this.cells = element.querySelector(".cells");
    this.pointer = followPointer(this);

    this.#resize();
    this.observer = new ResizeObserver(() => this.#resize());
    this.observer.observe(element);
    document.fonts.ready.then(() => this.draw());
  }

  /** Stops following the element's size. */
  close() {
    this.observer.disconnect();
  }

  /** Makes these changes to the scene, and paints it. */
  draw(changes = {}) {
    const { scene, box } = this;
    Object.assign(scene, changes);
    if (!scene.frame) return;
    const { sight } = this;
    this.#paintSurround(sight);
    const cells = blankContext(this.cells, box.cellsWidth, box.cellsHeight, devicePixelRatio);
    paintCells(cells, sight, scene);
    this.cells.dataset.testid = "heatmap";
    this.pointer.hoverAgain();
  }

  /** What is in sight along each axis. */
  get sight() {
    return inSight(this.scene, this.box);
  }

  get isZoomed() {
    return this.scene.viewport.span < this.size;
  }

  /** The viewport, or null where all is in sight. */
  get zoomedViewport() {
    if (!this.isZoomed) return null;
    return this.scene.viewport;
  }

  /** Brings this viewport into sight, moved if need be to lie inside the heatmap. With none, it shows everything. */
  show(wanted) {
    const { row = 0, column = 0, span: wantedSpan = this.size } = wanted ?? {};
    const span = this.#possibleSpan(wantedSpan);
    const { rows, columns } = this.documents;
    const inside = (start, axis) => clamp(start, 0, axis.ids.length - spanAlong(axis, span));
    const viewport = { row: inside(row, rows), column: inside(column, columns), span };
    this.draw({ viewport });
    this.cells.classList.toggle("zoomed", this.isZoomed);
    this.listeners.moved?.();
  }

  /**
   * Magnifies by `factor`; 0 shows everything. The point, in shares of the height and width, stays where it is.
   * Zooming rows 0 to 100 by 2 at the centre loses 50 rows, half of them above, and leaves rows 25 to 75.
   */
  zoom(factor, point = CENTRE) {
    const { row, column, span } = this.scene.viewport;
    const { rows, columns } = this.documents;
    const newSpan = this.#possibleSpan(span / factor);
    const lost = (axis) => spanAlong(axis, span) - spanAlong(axis, newSpan);
    this.show({ row: row + point.down * lost(rows), column: column + point.across * lost(columns), span: newSpan });
  }

  /** Zooms around the marked cell if that is in sight, or else around the centre. */
  zoomAtSelection(factor) {
    const { selected } = this.scene;
    if (!selected) return this.zoom(factor);
    const { rows, columns } = this.sight;
    const down = (selected.row + 0.5 - rows.start) / rows.span;
    const across = (selected.column + 0.5 - columns.start) / columns.span;
    const isInSight = [down, across].every((share) => share >= 0 && share <= 1);
    if (!isInSight) return this.zoom(factor);
    this.zoom(factor, { down, across });
  }

  /** Centres the viewport on a cell, unless all of that cell is in sight. */
  reveal(cell) {
    const { row, column, span } = this.scene.viewport;
    const isInSight = (place, start) => place >= start && place + 1 <= start + span;
    if (isInSight(cell.row, row) && isInSight(cell.column, column)) return;
    this.show({ row: cell.row - span / 2, column: cell.column - span / 2, span });
  }

  // The axes may have thousands of bands, and a slider's drag changes none of them. It changes only the keys.
  #paintSurround(sight) {
    const { scene, box } = this;
    const causes = [box, scene.viewport, scene.theme, devicePixelRatio, document.fonts.status];
    const areAxesStale = causes.some((cause, i) => cause !== this.#causesOfAxes[i]);
    this.#causesOfAxes = causes;
    if (areAxesStale) {
      paintAxes(blankContext(this.surround, box.width, box.height, devicePixelRatio), box, sight, scene);
    }
    const context = this.surround.getContext("2d");
    context.clearRect(0, box.keysTop - KEYS_MARGIN, box.width, box.height);
    paintKeys(context, box, scene);
  }

  #possibleSpan(span) {
    return clamp(span, SMALLEST_SPAN, this.size);
  }

  #resize() {
    const width = this.element.clientWidth || WIDTH_WHEN_HIDDEN;
    if (width === this.box?.width) return;
    this.box = layOut(this.scene, width);
    const { height, left, top, cellsWidth, cellsHeight } = this.box;
    this.element.style.height = `${height}px`;
    this.surround.style.cssText = `width:${width}px;height:${height}px`;
    this.cells.style.cssText = `left:${left}px;top:${top}px;width:${cellsWidth}px;height:${cellsHeight}px`;
    this.draw();
    if (this.scene.frame) this.listeners.moved?.();
  }
}
