// Where a heatmap's parts go: labels and bands of groups at the top and left, the square of cells, the keys below.

import { LABEL_FONT, fitted, widthOf } from "./canvas.js";

export const BAND_WIDTH = 6;

const LINE_HEIGHT = 17;
const SCALE_KEY_HEIGHT = 42;
const WIDEST_LABEL = 84;
const WIDEST_UPRIGHT_LABEL = 34;
const WIDEST_GROUP_NAME = 150;
const SWATCH_AND_GAP = 26;

/**
 * The places, in pixels, of the parts of a picture of this width.
 * `left`, `top` and `side` are the square of cells. `upright` says that the columns' labels need no turning.
 */
export function layOut({ axes, palette }, width) {
  const context = document.createElement("canvas").getContext("2d");
  context.font = LABEL_FONT;

  const neededWidth = Math.ceil(widthOf(context, longest(axes.labels))) + 4;
  const labelWidth = Math.min(neededWidth, WIDEST_LABEL, width / 5);
  const upright = labelWidth < WIDEST_UPRIGHT_LABEL;
  const left = Math.round(labelWidth + BAND_WIDTH + 8);
  const side = Math.floor(width - left - 2);
  let top = left;
  if (upright) top = BAND_WIDTH + 22;

  // With more groups than colours a key would mislead, so their names go in a line under the cells.
  const namesUnderCells = axes.groups.length > palette.groups.length;
  let keysTop = top + side + 10;
  let height = top + side + SCALE_KEY_HEIGHT;
  let groupKey = [];
  if (namesUnderCells) {
    keysTop += LINE_HEIGHT;
    height += LINE_HEIGHT;
  } else if (axes.groups.length > 0) {
    groupKey = flowNames(context, axes.groups, side + 12);
    height += groupKey.at(-1).y + LINE_HEIGHT;
  }
  return { width, height, left, top, side, labelWidth, upright, namesUnderCells, keysTop, groupKey };
}

function longest(labels) {
  let found = "";
  for (const label of labels) {
    if (label.length > found.length) found = label;
  }
  return found;
}

// Sets the names side by side, in as many lines as they need.
function flowNames(context, names, lineWidth) {
  const entries = [];
  let x = 0;
  let y = 0;
  for (const name of names) {
    const text = fitted(context, name, WIDEST_GROUP_NAME);
    const entryWidth = widthOf(context, text) + SWATCH_AND_GAP;
    if (x + entryWidth > lineWidth) {
      x = 0;
      y += LINE_HEIGHT;
    }
    entries.push({ text, x, y });
    x += entryWidth;
  }
  return entries;
}
