// Paints the documents' labels, and the bands of their groups, along the top and the left of the cells.

import { LABEL_FONT, clamp, fitted, widthOf } from "./canvas.js";
import { BAND_WIDTH } from "./layout.js";
import { pixelsTo } from "./sight.js";

const LABEL_INTERVALS = [1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500];
const LABEL_HEIGHT = 16;
const LABEL_OFFSET = BAND_WIDTH + 6;
const BAND_OFFSET = BAND_WIDTH + 2;

/** Paints both axes in the places that `box`, from layOut, gives them. `sight` is from inSight. */
export function paintAxes(context, box, sight, scene) {
  context.font = LABEL_FONT;
  context.textBaseline = "middle";
  context.fillStyle = scene.palette[scene.theme].soft;
  paintRowLabels(context, box, sight, scene);
  paintColumnLabels(context, box, sight, scene);
  paintBands(context, box, sight, scene);
  if (box.namesUnderCells) paintGroupNames(context, box, sight, scene);
}

function paintRowLabels(context, box, sight, { documents }) {
  context.textAlign = "right";
  let room = LABEL_HEIGHT;
  if (!documents.areSets) room = roomOfColumnLabel(box); // Both axes then label the same documents.
  for (const place of labelledPlaces(sight.rows, room)) {
    const text = fitted(context, documents.rows.labels[place], box.rowLabelWidth);
    context.fillText(text, box.left - LABEL_OFFSET, box.top + pixelsTo(place + 0.5, sight.rows));
  }
}

function paintColumnLabels(context, box, sight, { documents }) {
  for (const place of labelledPlaces(sight.columns, roomOfColumnLabel(box))) {
    const text = fitted(context, documents.columns.labels[place], box.columnLabelWidth);
    context.save();
    context.translate(box.left + pixelsTo(place + 0.5, sight.columns), box.top - LABEL_OFFSET);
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

function roomOfColumnLabel(box) {
  if (box.upright) return box.columnLabelWidth + 12;
  return LABEL_HEIGHT;
}

// The places in sight that get a label, where each needs `room` pixels.
// At an interval of 10 those are the 10th, 20th and so on (places 9, 19), and the first if it is clear of the 10th.
function labelledPlaces({ start, span, cellSize }, room) {
  const thousands = 1000 * Math.ceil(room / cellSize / 1000);
  const interval = LABEL_INTERVALS.find((cells) => cells * cellSize >= room) ?? thousands;
  const first = Math.ceil(start - 0.5);

  const places = [];
  if (first === 0 && (interval - 1) * cellSize >= room) places.push(0);
  const firstOnInterval = Math.ceil((first + 1) / interval) * interval - 1;
  for (let place = firstOnInterval; place + 0.5 < start + span; place += interval) places.push(place);
  return places;
}

function paintBands(context, box, sight, { documents, palette }) {
  const colourOf = (group) => palette.groups[group % palette.groups.length];
  for (const { start, length, group } of bandsInSight(documents.rows, sight.rows)) {
    context.fillStyle = colourOf(group);
    context.fillRect(box.left - BAND_OFFSET, box.top + start, BAND_WIDTH, length);
  }
  for (const { start, length, group } of bandsInSight(documents.columns, sight.columns)) {
    context.fillStyle = colourOf(group);
    context.fillRect(box.left + start, box.top - BAND_OFFSET, length, BAND_WIDTH);
  }
}

function paintGroupNames(context, box, sight, { documents, palette, theme }) {
  const y = box.top + box.cellsHeight + 13;
  context.fillStyle = palette[theme].soft;
  context.textAlign = "right";
  context.fillText(fitted(context, documents.groupTitle, box.left - BAND_OFFSET), box.left - BAND_OFFSET, y);

  context.fillStyle = palette[theme].ink;
  context.textAlign = "center";
  for (const { start, length, group } of bandsInSight(documents.columns, sight.columns)) {
    const name = documents.groups[group];
    const hasRoom = length > 12 && widthOf(context, name) < length - 2;
    if (hasRoom) context.fillText(name, box.left + start + length / 2, y);
  }
}

// An axis's bands in pixels. At 10 pixels a cell and from place 2, the band 0 to 5 starts at 0 and is 30 long.
function bandsInSight(axis, along) {
  const bands = [];
  for (const [from, to, group] of axis.bands) {
    const start = clamp(pixelsTo(from, along), 0, along.length);
    const end = clamp(pixelsTo(to, along), 0, along.length);
    if (start < end) bands.push({ start, length: end - start, group });
  }
  return bands;
}
