// Saves a heatmap as a figure for print: light, at three times the screen's resolution, under its caption.

import { paintAxes } from "./axes.js";
import { FONT_FAMILY, blankContext } from "./canvas.js";
import { paintCells } from "./cells.js";
import { paintKeys } from "./keys.js";
import { layOut } from "./layout.js";

const WIDTH = 720;
const WIDEST_LABEL = 140;
const RESOLUTION = 3;
const MARGIN = 20;
const LINE_HEIGHT = 18;

/** Downloads the part of the scene that is in sight, as heatmap.png. */
export function saveFigure(scene, caption) {
  const canvas = paintFigure({ ...scene, theme: "light", selected: null }, caption);
  const link = document.createElement("a");
  link.href = canvas.toDataURL("image/png");
  link.download = "heatmap.png";
  link.click();
}

function paintFigure(scene, caption) {
  const box = layOut(scene, WIDTH, WIDEST_LABEL);
  const lines = linesOf(caption);
  const captionHeight = LINE_HEIGHT * lines.length;
  const width = box.width + 2 * MARGIN;
  const height = box.height + captionHeight + 2 * MARGIN;

  const canvas = document.createElement("canvas");
  const context = blankContext(canvas, width, height, RESOLUTION);
  context.fillStyle = scene.palette.printPaper;
  context.fillRect(0, 0, width, height);

  context.translate(MARGIN, MARGIN);
  context.fillStyle = scene.palette.light.ink;
  context.font = `14px ${FONT_FAMILY}`;
  lines.forEach((line, i) => context.fillText(line, box.left, 6 + LINE_HEIGHT * i, box.side));

  context.translate(0, captionHeight + 2);
  paintAxes(context, box, scene);
  paintKeys(context, box, scene);

  context.translate(box.left, box.top);
  context.rect(0, 0, box.side, box.side);
  context.clip();
  paintCells(context, box.side, scene);
  return canvas;
}

// Lines of up to 100 characters, broken at a " · " where there is one.
function linesOf(caption) {
  const lines = caption.match(/.{1,100}(?= · |$)|.{1,100}/g);
  return lines.map((line) => line.replace(/^ · /, ""));
}
