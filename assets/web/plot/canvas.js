// Small things that all the painting uses.

export const FONT_FAMILY = '"Source Sans", "Source Sans Pro", system-ui, sans-serif';
export const LABEL_FONT = `11.5px ${FONT_FAMILY}`;

const NARROWEST_LETTER = 4;

/** The value, or the nearer of the two limits if it lies outside them. */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** Sizes and clears a canvas. Its context takes CSS pixels, each `ratio` real pixels wide. */
export function blankContext(canvas, width, height, ratio) {
  const realWidth = Math.round(width * ratio);
  const realHeight = Math.round(height * ratio);
  if (canvas.width !== realWidth || canvas.height !== realHeight) {
    canvas.width = realWidth;
    canvas.height = realHeight;
  }
  const context = canvas.getContext("2d");
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

/** The width of the text in the context's font. */
export function widthOf(context, text) {
  return context.measureText(text).width;
}

/** The text, cut to fit in `room` pixels. Long ids tend to differ at their ends, so the middle goes. */
export function fitted(context, text, room) {
  if (widthOf(context, text) <= room) return text;
  const letters = [...text];
  let kept = Math.min(letters.length - 1, Math.ceil(room / NARROWEST_LETTER));
  while (kept > 2 && widthOf(context, withoutMiddle(letters, kept)) > room) kept -= 1;
  return withoutMiddle(letters, kept);
}

// Keeping 5 letters of "chapter-12" gives "ch…-12".
function withoutMiddle(letters, kept) {
  const head = letters.slice(0, Math.floor(kept / 2));
  const tail = letters.slice(letters.length - Math.ceil(kept / 2));
  return `${head.join("")}…${tail.join("")}`;
}
