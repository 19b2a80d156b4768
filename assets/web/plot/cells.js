// Paints a heatmap's square of cells. plot.js says what a scene is, and render/picture.py what a frame is.

const FADED_STRENGTH = 0.1;
const LAST_SHADE = 255;
const SMALLEST_MARK = 11;

// Making a canvas takes longer than painting one, so every frame passes through this one.
const scratch = document.createElement("canvas");

/** A frame as Python sent it, with its base64 fields as bytes. */
export function decodeFrame(frame) {
  return { ...frame, cells: bytesOf(frame.cells), shades: bytesOf(frame.shades) };
}

/** Paints the part that is in sight on a square of `side` pixels, from the context's origin. */
export function paintCells(context, side, scene) {
  const cellSize = side / scene.viewport.span;
  const colours = coloursOfLevels(scene);
  context.imageSmoothingEnabled = false;
  paintFrame(context, scene.frame, colours, scene.viewport, cellSize);
  if (scene.detail) paintFrame(context, scene.detail, colours, scene.viewport, cellSize);

  // A pooled cell on the diagonal holds real pairs, which grey would hide.
  const finest = scene.detail ?? scene.frame;
  if (finest.step === 1) paintDiagonal(context, scene, cellSize);
  if (scene.selected) paintMark(context, scene, cellSize);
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
function paintFrame(context, frame, colours, viewport, cellSize) {
  const { cells, width, step } = frame;
  const height = cells.length / width;
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < pixels.length; i++) pixels[i] = colours[cells[i]];

  scratch.width = width;
  scratch.height = height;
  scratch.getContext("2d").putImageData(image, 0, 0);
  const x = (frame.column - viewport.column) * cellSize;
  const y = (frame.row - viewport.row) * cellSize;
  context.drawImage(scratch, x, y, width * step * cellSize, height * step * cellSize);
}

function paintDiagonal(context, { viewport, palette, theme }, cellSize) {
  context.fillStyle = palette[theme].diagonal;
  const first = Math.floor(Math.max(viewport.row, viewport.column));
  for (let place = first; place <= first + viewport.span; place++) {
    const x = (place - viewport.column) * cellSize;
    const y = (place - viewport.row) * cellSize;
    context.fillRect(x, y, cellSize, cellSize);
  }
}

function paintMark(context, { selected, viewport, palette, theme }, cellSize) {
  const size = Math.max(cellSize + 2, SMALLEST_MARK);
  const centreX = (selected.column + 0.5 - viewport.column) * cellSize;
  const centreY = (selected.row + 0.5 - viewport.row) * cellSize;
  context.strokeStyle = palette[theme].mark;
  context.lineWidth = 2;
  context.strokeRect(centreX - size / 2, centreY - size / 2, size, size);
}
