// Paints a heatmap's cells. plot.js says what a scene is, and render/picture.py what a frame is.

import { pixelsTo } from "./sight.js";

const FADED_STRENGTH = 0.1;
const LAST_SHADE = 255;
const SMALLEST_MARK = 11;

// Making a canvas takes longer than painting one, so every frame passes through this one.
const scratch = document.createElement("canvas");

/** A frame as Python sent it, with its base64 fields as bytes. */
export function decodeFrame(frame) {
  return { ...frame, cells: bytesOf(frame.cells), shades: bytesOf(frame.shades) };
}

/** Whether a frame's cells, or one such cell, span more than one pair. */
export function isPooled({ rowStep, columnStep }) {
  return rowStep > 1 || columnStep > 1;
}

/** Paints the part that is in sight, from the context's origin. `sight` is from inSight. */
export function paintCells(context, sight, scene) {
  const colours = coloursOfLevels(scene);
  context.imageSmoothingEnabled = false;
  paintFrame(context, scene.frame, colours, sight);
  if (scene.detail) paintFrame(context, scene.detail, colours, sight);

  // A pooled cell where a document meets itself holds real pairs too, which grey would hide.
  if (!isPooled(scene.detail ?? scene.frame)) paintDiagonal(context, sight, scene);
  if (scene.selected) paintMark(context, sight, scene);
}

/** The bytes that a base64 text stands for. */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

// One pixel for each level: its red, green, blue and alpha bytes, read as one number.
function coloursOfLevels({ frame, palette, theme, fadeBelow }) {
  const { scale } = palette[theme];
  const channels = new Uint8ClampedArray(4 * frame.shades.length);
  frame.shades.forEach((shade, level) => {
    let colour = colourOfShade(scale, shade);
    if (level < fadeBelow) colour = mix(scale[0], colour, FADED_STRENGTH);
    channels.set([...colour, 255], 4 * level);
  });
  return new Uint32Array(channels.buffer);
}

// On a scale of 6 colours, shade 102 of 255 is at place 2.0, the third colour, and shade 255 is at 5.0, the last.
function colourOfShade(scale, shade) {
  const place = (shade / LAST_SHADE) * (scale.length - 1);
  const below = Math.min(Math.floor(place), scale.length - 2);
  return mix(scale[below], scale[below + 1], place - below);
}

function mix(from, to, share) {
  return from.map((start, channel) => start + (to[channel] - start) * share);
}

// Makes an image with one pixel for each cell, then stretches it into place.
function paintFrame(context, frame, colours, { rows, columns }) {
  const { cells, width, rowStep, columnStep } = frame;
  const height = cells.length / width;
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < pixels.length; i++) pixels[i] = colours[cells[i]];

  scratch.width = width;
  scratch.height = height;
  scratch.getContext("2d").putImageData(image, 0, 0);
  const x = pixelsTo(frame.column, columns);
  const y = pixelsTo(frame.row, rows);
  context.drawImage(scratch, x, y, width * columnStep * columns.cellSize, height * rowStep * rows.cellSize);
}

// The cells where a document meets itself. With two sets they may be anywhere, or nowhere.
function paintDiagonal(context, { rows, columns }, { documents, palette, theme }) {
  context.fillStyle = palette[theme].diagonal;
  for (let row = Math.floor(rows.start); row < rows.start + rows.span; row++) {
    const column = documents.columnOfId.get(documents.rows.ids[row]);
    if (column === undefined) continue;
    context.fillRect(pixelsTo(column, columns), pixelsTo(row, rows), columns.cellSize, rows.cellSize);
  }
}

function paintMark(context, { rows, columns }, { selected, palette, theme }) {
  const width = Math.max(columns.cellSize + 2, SMALLEST_MARK);
  const height = Math.max(rows.cellSize + 2, SMALLEST_MARK);
  const centreX = pixelsTo(selected.column + 0.5, columns);
  const centreY = pixelsTo(selected.row + 0.5, rows);
  context.strokeStyle = palette[theme].mark;
  context.lineWidth = 2;
  context.strokeRect(centreX - width / 2, centreY - height / 2, width, height);
}
