// Where a heatmap's parts go: labels and bands of groups at the top and left, the cells, the keys below.

import { LABEL_FONT, fitted, widthOf } from "./canvas.js";

export const BAND_WIDTH = 6;

const LINE_HEIGHT = 17;
const SCALE_KEY_HEIGHT = 42;
const WIDEST_LABEL = 84;
const WIDEST_UPRIGHT_LABEL = 34;
const WIDEST_GROUP_NAME = 150;
const SWATCH_AND_GAP = 26;
const TITLE_GAP = 10;
const ROOMY_CELL = 17;
const SHORTEST_AXIS = 96;

/**
 * The places, in pixels, of the parts of a picture of this width.
 * The cells start at `left` and `top`, and fill at most a square of `side`. `upright` says that the columns' labels
 * need no turning.
 */
export function layOut({ documents, palette }, width) {
  const context = document.createElement("canvas").getContext("2d");
  context.font = LABEL_FONT;

  const rowLabelWidth = widthOfLabels(context, documents.rows, width);
  const columnLabelWidth = widthOfLabels(context, documents.columns, width);
  const upright = columnLabelWidth < WIDEST_UPRIGHT_LABEL;
  const left = Math.round(rowLabelWidth + BAND_WIDTH + 8);
  let top = Math.round(columnLabelWidth + BAND_WIDTH + 8);
  if (upright) top = BAND_WIDTH + 22;

  const side = Math.floor(width - left - 2);
  const cellsWidth = lengthOfAxis(documents.columns, documents.longest, side);
  const cellsHeight = lengthOfAxis(documents.rows, documents.longest, side);

  // With more groups than colours a key would mislead, so their names go in a line under the cells.
  const namesUnderCells = documents.groups.length > palette.groups.length;
  let keysTop = top + cellsHeight + 10;
  let height = top + cellsHeight + SCALE_KEY_HEIGHT;
  let groupKey = null;
  if (namesUnderCells) {
    keysTop += LINE_HEIGHT;
    height += LINE_HEIGHT;
  } else if (documents.groups.length > 0) {
    groupKey = layOutGroupKey(context, documents, side + 12);
    height += groupKey.names.at(-1).y + LINE_HEIGHT;
  }

  const cells = { left, top, side, cellsWidth, cellsHeight };
  const labels = { rowLabelWidth, columnLabelWidth, upright };
  return { width, height, ...cells, ...labels, namesUnderCells, keysTop, groupKey };
}

// Cells are square, unless that would leave the shorter axis too thin to read.
// On a side of 500 and beside 250 columns, 100 rows take 500 pixels, 10 rows take 170, and one row takes 96.
function lengthOfAxis(axis, longest, side) {
  const count = axis.ids.length;
  const length = Math.max((side * count) / longest, count * ROOMY_CELL, SHORTEST_AXIS);
  return Math.round(Math.min(length, side));
}

function widthOfLabels(context, axis, pictureWidth) {
  let longest = "";
  for (const label of axis.labels) {
    if (label.length > longest.length) longest = label;
  }
  const neededWidth = Math.ceil(widthOf(context, longest)) + 4;
  return Math.min(neededWidth, WIDEST_LABEL, pictureWidth / 5);
}

// Sets the title and then the names side by side, in as many lines as they need.
function layOutGroupKey(context, { groupTitle, groups }, lineWidth) {
  const title = fitted(context, groupTitle, WIDEST_GROUP_NAME);
  const names = [];
  let x = widthOf(context, title) + TITLE_GAP;
  let y = 0;
  for (const name of groups) {
    const text = fitted(context, name, WIDEST_GROUP_NAME);
    const entryWidth = widthOf(context, text) + SWATCH_AND_GAP;
    if (x + entryWidth > lineWidth) {
      x = 0;
      y += LINE_HEIGHT;
    }
    names.push({ text, x, y });
    x += entryWidth;
  }
  return { title, names };
}
