// Painting the map: its dots and labels on one canvas, and what follows the pointer on another.

import { clamp, fitted, FONT_FAMILY, widthOf } from "../plot/canvas.js";

const LIT_OPACITY = 210;
const FAINT_OPACITY = 40;
const LABEL_HEIGHT = 15;
const LABEL_LIFT = 8;
const WIDEST_LABEL = 190;

/** In CSS pixels. The more dots are in sight, the smaller they are. */
export function dotRadius(count, zoom) {
  return clamp((150 * Math.sqrt(zoom)) / Math.sqrt(count), 1, 5);
}

/** Writes the dots straight into an image: filling 30,000 circles would take a tenth of a second. */
export function paintDots(context, pixels, { colours, lit, palette }, radius) {
  const { width, height } = context.canvas;
  const ratio = context.getTransform().a;
  const image = context.createImageData(width, height);
  const cells = new Uint32Array(image.data.buffer);
  const reach = Math.ceil(radius * ratio);
  const disc = discOffsets(radius * ratio, width);

  for (const [isLit, opacity] of [[0, FAINT_OPACITY], [1, LIT_OPACITY]]) {
    const inks = palette.map((colour) => inkOf(colour, opacity));
    for (let dot = 0; dot < lit.length; dot += 1) {
      const column = Math.round(pixels[2 * dot] * ratio);
      const row = Math.round(pixels[2 * dot + 1] * ratio);
      const isInSight = column >= reach && column < width - reach && row >= reach && row < height - reach;
      if (lit[dot] !== isLit || !isInSight) continue;
      const ink = inks[colours[dot] + 1]; // The palette begins with the grey of colour -1.
      const centre = row * width + column;
      for (const offset of disc) cells[centre + offset] = ink;
    }
  }
  context.putImageData(image, 0, 0);
}

// In an image 100 wide, a radius of 1 gives -100, -1, 0, 1 and 100.
function discOffsets(radius, width) {
  const reach = Math.floor(radius);
  const offsets = [];
  for (let down = -reach; down <= reach; down += 1) {
    for (let across = -reach; across <= reach; across += 1) {
      if (Math.hypot(down, across) <= radius + 0.3) offsets.push(down * width + across);
    }
  }
  return Int32Array.from(offsets);
}

// A colour in hexadecimal as the four bytes of a pixel, read as one number.
function inkOf(colour, opacity) {
  const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...channels, opacity).buffer)[0];
}

/** Each label that does not cover an earlier one. The canvas's own style gives the ink and the paper. */
export function paintLabels(context, labels, sight) {
  const style = getComputedStyle(context.canvas);
  context.font = `600 12.5px ${FONT_FAMILY}`;
  context.textAlign = "center";
  context.lineJoin = "round";
  context.lineWidth = 4;
  context.strokeStyle = style.backgroundColor;
  context.fillStyle = style.color;

  const taken = [];
  for (const label of labels) {
    const text = fitted(context, label.text, WIDEST_LABEL);
    const [x, y] = sight.pixelOf([label.x, label.y]);
    const half = widthOf(context, text) / 2;
    const covers = (other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < LABEL_HEIGHT;
    if (taken.some(covers)) continue;
    taken.push({ x, y, half });
    context.strokeText(text, x, y - LABEL_LIFT);
    context.fillText(text, x, y - LABEL_LIFT);
  }
}

/** A ring round the dot under the pointer. */
export function paintRing(context, [x, y], radius) {
  context.beginPath();
  context.arc(x, y, radius + 3, 0, 2 * Math.PI);
  strokeInInk(context);
}

/** The lasso so far, closed. */
export function paintOutline(context, corners) {
  context.beginPath();
  for (const [x, y] of corners) context.lineTo(x, y);
  context.closePath();
  strokeInInk(context);
}

function strokeInInk(context) {
  context.strokeStyle = getComputedStyle(context.canvas).color;
  context.lineWidth = 1.5;
  context.stroke();
}
