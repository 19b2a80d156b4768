// What a viewport leaves in sight along each axis.
//
// A viewport's span counts along the longer axis, and the shorter shows as much as it has. So zooming 30 rows by
// 3,000 columns narrows only the columns, until 30 of them are left.

/** For `rows` and for `columns`: the `start` and `span` in places, and the `length` and `cellSize` in pixels. */
export function inSight({ documents, viewport }, box) {
  return {
    rows: along(documents.rows, viewport.row, viewport.span, box.cellsHeight),
    columns: along(documents.columns, viewport.column, viewport.span, box.cellsWidth),
  };
}

/** How many of an axis's documents a viewport with this span shows. */
export function spanAlong(axis, span) {
  return Math.min(span, axis.ids.length);
}

/** Where a place is, in pixels from the start of the cells. */
export function pixelsTo(place, { start, cellSize }) {
  return (place - start) * cellSize;
}

function along(axis, start, viewportSpan, length) {
  const span = spanAlong(axis, viewportSpan);
  return { start, span, length, cellSize: length / span };
}
