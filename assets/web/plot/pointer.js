// Turns the wheel and the pointer into a plot's zooming, panning, hovering and picking.

import { clamp } from "./canvas.js";

const DRAG_DISTANCE = 4;
const ZOOM_PER_PIXEL = 0.0025;
const ZOOM_PER_LINE = 0.05;
const WHEEL_REST = 150; // In milliseconds.

/** Listens on the plot's cells, and calls the plot's listeners. The plot calls `hoverAgain` when it has painted. */
export function followPointer(plot) {
  const { cells, listeners, scene } = plot;
  // While a button is down: where it went down, what was in sight then, and whether it has moved since.
  let grip = null;
  // While the pointer rests on the cells: its last event, the cell under it, and the frame that the cell was of.
  let hovered = null;
  let wheelTimer = null;

  function hover(event) {
    hovered = { event, cell: cellUnder(plot, event), frame: scene.frame };
    listeners.hover?.(hovered.cell, event);
  }

  function leave() {
    hovered = null;
    listeners.leave?.();
  }

  // The picture can change under a still pointer. What was said of the old cell goes at once, before any click.
  function hoverAgain() {
    if (!hovered) return;
    const { event, cell, frame } = hovered;
    const isSameCell = JSON.stringify(cellUnder(plot, event)) === JSON.stringify(cell);
    if (isSameCell && frame === scene.frame) return;
    leave();
    hover(event);
  }

  cells.onwheel = (event) => {
    zoomByWheel(plot, event);
    clearTimeout(wheelTimer);
    wheelTimer = setTimeout(() => cells.isConnected && listeners.settled?.(), WHEEL_REST);
  };
  cells.onpointerdown = (event) => {
    if (event.button !== 0) return;
    grip = { x: event.clientX, y: event.clientY, viewport: scene.viewport, isDrag: false };
    cells.setPointerCapture(event.pointerId);
  };
  cells.onpointermove = (event) => {
    if (!scene.frame) return;
    if (grip && distanceMoved(grip, event) > DRAG_DISTANCE) grip.isDrag = true;
    if (!grip?.isDrag) return hover(event);
    leave();
    pan(plot, grip, event);
  };
  cells.onpointerup = (event) => {
    const released = grip;
    grip = null;
    if (!released || !scene.frame) return;
    if (released.isDrag) listeners.settled?.();
    else listeners.pick?.(cellUnder(plot, event));
  };
  cells.onpointercancel = () => {
    grip = null;
  };
  cells.onpointerleave = leave;
  return { hoverAgain };
}

function zoomByWheel(plot, event) {
  const hasNothingToZoomOutOf = event.deltaY > 0 && !plot.isZoomed;
  if (hasNothingToZoomOutOf) return; // The page scrolls.
  event.preventDefault();
  let rate = ZOOM_PER_LINE;
  if (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL) rate = ZOOM_PER_PIXEL;
  plot.zoom(Math.exp(-event.deltaY * rate), pointOf(plot, event));
}

function distanceMoved(grip, event) {
  return Math.hypot(event.clientX - grip.x, event.clientY - grip.y);
}

function pan(plot, grip, event) {
  const { row, column, span } = grip.viewport;
  const { rows, columns } = plot.sight;
  const rowsMoved = (event.clientY - grip.y) / rows.cellSize;
  const columnsMoved = (event.clientX - grip.x) / columns.cellSize;
  plot.show({ row: row - rowsMoved, column: column - columnsMoved, span });
}

// Where the pointer is, as shares of the cells' height and width. Both stay under 1, and so on a cell.
function pointOf(plot, event) {
  const { top, left, width, height } = plot.cells.getBoundingClientRect();
  const share = (pixels, length) => clamp(pixels / length, 0, 0.9999999);
  return { down: share(event.clientY - top, height), across: share(event.clientX - left, width) };
}

// The cell that is drawn under the pointer: a block of `rowStep` by `columnStep` documents.
// With a step of 4, the place 10.7 lies in the cell that starts at 8.
function cellUnder(plot, event) {
  const { rowStep, columnStep } = plot.scene.detail ?? plot.scene.frame;
  const { rows, columns } = plot.sight;
  const { down, across } = pointOf(plot, event);
  const startOfCell = (place, step) => Math.floor(place / step) * step;
  const row = startOfCell(rows.start + down * rows.span, rowStep);
  const column = startOfCell(columns.start + across * columns.span, columnStep);
  return { row, column, rowStep, columnStep };
}
