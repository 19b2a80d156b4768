// The documents along a heatmap's two axes. render/picture.py says what Python sends of them.

export class Documents {
  /** `rows` and `columns` each have ids, labels and bands. They are the same unless one set is against another. */
  constructor(axes) {
    this.rows = axes;
    this.columns = axes.columns ?? axes;
    this.groups = axes.groups;
    this.groupTitle = axes.groupTitle;
    this.rowOfId = placesOf(this.rows.ids);
    this.columnOfId = placesOf(this.columns.ids);
  }

  /** Whether the rows and the columns are two sets, rather than one. */
  get areSets() {
    return this.rows !== this.columns;
  }

  /** How many documents the longer axis has. */
  get longest() {
    return Math.max(this.rows.ids.length, this.columns.ids.length);
  }

  /** The ids of a cell's row and column. */
  pairAt({ row, column }) {
    return [this.rows.ids[row], this.columns.ids[column]];
  }

  /** Whether a cell is a pair, and not a document against itself. */
  isPair(cell) {
    const [a, b] = this.pairAt(cell);
    return a !== b;
  }

  /** A pair's cell, in the row of `a` if there is one, or null if the heatmap lacks the pair. */
  cellOf(a, b) {
    return this.#cellAt(a, b) ?? this.#cellAt(b, a);
  }

  #cellAt(rowId, columnId) {
    if (!this.rowOfId.has(rowId) || !this.columnOfId.has(columnId)) return null;
    return { row: this.rowOfId.get(rowId), column: this.columnOfId.get(columnId) };
  }
}

function placesOf(ids) {
  return new Map(ids.map((id, place) => [id, place]));
}
