// Paints the keys under the cells: what the colours of the cells mean, and which group each band is.

import { LABEL_FONT, widthOf } from "./canvas.js";

const SWATCH = 9;
const TICK_GAP = 8;

/** Paints both keys in the places that `box`, from layOut, gives them. */
export function paintKeys(context, box, scene) {
  context.font = LABEL_FONT;
  context.textBaseline = "middle";
  context.textAlign = "left";
  paintScaleKey(context, box, scene);
  if (box.groupKey) paintGroupKey(context, box, scene);
}

function paintScaleKey(context, box, { frame, palette, theme }) {
  const { scale, soft } = palette[theme];
  const titleWidth = Math.ceil(widthOf(context, frame.key.title)) + 10;
  const bar = { left: box.left + titleWidth, width: box.side - titleWidth };

  const gradient = context.createLinearGradient(bar.left, 0, bar.left + bar.width, 0);
  scale.forEach((colour, i) => gradient.addColorStop(i / (scale.length - 1), `rgb(${colour.join()})`));
  context.fillStyle = gradient;
  context.fillRect(bar.left, box.keysTop, bar.width, SWATCH);

  context.fillStyle = soft;
  context.fillText(frame.key.title, box.left, box.keysTop + 5);
  paintTicks(context, frame.key, bar, box.keysTop + 19);
}

// The labels of the two ends are always painted, and each tick between them if it touches no other.
function paintTicks(context, key, bar, y) {
  const [firstLabel, lastLabel] = key.ends;
  const lastLabelLeft = bar.left + bar.width - widthOf(context, lastLabel);
  context.fillText(firstLabel, bar.left, y);
  context.fillText(lastLabel, lastLabelLeft, y);

  let takenUpTo = bar.left + widthOf(context, firstLabel);
  for (const { at, label } of key.ticks) {
    const width = widthOf(context, label);
    const left = bar.left + at * bar.width - width / 2;
    const hasRoom = left >= takenUpTo + TICK_GAP && left + width <= lastLabelLeft - TICK_GAP;
    if (!hasRoom) continue;
    context.fillText(label, left, y);
    takenUpTo = left + width;
  }
}

function paintGroupKey(context, box, { palette, theme }) {
  const keyTop = box.keysTop + 33;
  context.fillStyle = palette[theme].soft;
  context.fillText(box.groupKey.title, box.left, keyTop + 5);
  box.groupKey.names.forEach(({ text, x, y }, group) => {
    const left = box.left + x;
    const top = keyTop + y;
    context.fillStyle = palette.groups[group];
    context.fillRect(left, top, SWATCH, SWATCH);
    context.fillStyle = palette[theme].ink;
    context.fillText(text, left + SWATCH + 4, top + 5);
  });
}
