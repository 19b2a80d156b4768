// Paints the documents' labels, and the bands of their groups, along the top and the left of the cells.

import { LABEL_FONT, clamp, fitted, widthOf } from "./canvas.js";
import { BAND_WIDTH } from "./layout.js";

const LABEL_INTERVALS = [1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000];
const LABEL_OFFSET = BAND_WIDTH + 6;
const BAND_OFFSET = BAND_WIDTH + 2;

/** Paints both axes in the places that `box`, from layOut, gives them. */
export function paintAxes(context, box, scene) {
  context.font = LABEL_FONT;
  context.textBaseline = "middle";
  context.fillStyle = scene.palette[scene.theme].soft;
  paintRowLabels(context, box, scene);
  paintColumnLabels(context, box, scene);
  paintBands(context, box, scene);
  if (box.namesUnderCells) paintGroupNames(context, box, scene);
}

function paintRowLabels(context, box, scene) {
  context.textAlign = "right";
  for (const { text, at } of labelsInSight(context, box, scene, scene.viewport.row)) {
    context.fillText(text, box.left - LABEL_OFFSET, box.top + at);
  }
}

function paintColumnLabels(context, box, scene) {
  for (const { text, at } of labelsInSight(context, box, scene, scene.viewport.column)) {
    context.save();
    context.translate(box.left + at, box.top - LABEL_OFFSET);
    if (box.upright) {
      context.textAlign = "center";
      context.fillText(text, 0, -5);
    } else {
      context.textAlign = "left";
      context.rotate(-Math.PI / 2);
      context.fillText(text, 0, 0);
    }
    context.restore();
  }
}

// The labels that have room, on an axis that begins at the place `start`. `at` is in pixels along the axis.
// At an interval of 10 those are the 10th, 20th and so on (places 9, 19), and the first if it is clear of the 10th.
function labelsInSight(context, box, { axes, viewport }, start) {
  const cellSize = box.side / viewport.span;
  let room = 16;
  if (box.upright) room = box.labelWidth + 12;
  const interval = LABEL_INTERVALS.find((cells) => cells * cellSize >= room) ?? LABEL_INTERVALS.at(-1);
  const firstHasRoom = (interval - 1) * cellSize >= room;

  const labels = [];
  for (let place = Math.ceil(start - 0.5); place + 0.5 < start + viewport.span; place++) {
    const isOnInterval = (place + 1) % interval === 0;
    if (isOnInterval || (place === 0 && firstHasRoom)) {
      const text = fitted(context, axes.labels[place], box.labelWidth);
      labels.push({ text, at: (place + 0.5 - start) * cellSize });
    }
  }
  return labels;
}

function paintBands(context, box, { axes, palette, viewport }) {
  for (const [from, to, group] of axes.bands) {
    context.fillStyle = palette.groups[group % palette.groups.length];
    const down = extentInSight(from - viewport.row, to - viewport.row, box, viewport);
    context.fillRect(box.left - BAND_OFFSET, box.top + down.start, BAND_WIDTH, down.length);
    const across = extentInSight(from - viewport.column, to - viewport.column, box, viewport);
    context.fillRect(box.left + across.start, box.top - BAND_OFFSET, across.length, BAND_WIDTH);
  }
}

function paintGroupNames(context, box, { axes, palette, theme, viewport }) {
  context.fillStyle = palette[theme].ink;
  context.textAlign = "center";
  for (const [from, to, group] of axes.bands) {
    const { start, length } = extentInSight(from - viewport.column, to - viewport.column, box, viewport);
    const name = axes.groups[group];
    const hasRoom = length > 12 && widthOf(context, name) < length - 2;
    if (hasRoom) context.fillText(name, box.left + start + length / 2, box.top + box.side + 10);
  }
}

// A run of cells, counted from the viewport's edge, as pixels. At 10 pixels a cell, -2 to 3 starts at 0 and is 30 long.
function extentInSight(from, to, box, viewport) {
  const cellSize = box.side / viewport.span;
  const start = clamp(from * cellSize, 0, box.side);
  const end = clamp(to * cellSize, 0, box.side);
  return { start, length: end - start };
}
