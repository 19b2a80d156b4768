"""What the browser needs to draw a heatmap: axes, and frames of colour levels.

The browser knows nothing of a measure's range or direction. It deals in two kinds of whole number:

- A *level*, from 0 to 255, is what a cell holds. A higher level is always more alike.
- A *slider step* is a position of the threshold slider, counted from 0 at its left end.

The slider is an <input type="range" data-part="threshold"> with `min`, `max` and `step` in the measure's own units,
and as its `value` the position at which nothing fades: `min` for a similarity, `max` for a distance. Slider step i
is the threshold min + i × step. The browser puts the slider's value in the URL as `min`, and leaves it out at rest.
The component's `state` has it as `threshold`, where None also means at rest.

The axes are JSON:

    ids, labels   Of the rows, from the top.
    bands         The runs of rows that are in one group, each [start, end, group].
    columns       The same three for the columns, from the left. It is left out where they are the rows.
    groups        The groups' names, in the order of their key.
    groupTitle    The metadata column that they are the values of.

A frame is the heatmap at one N, or a part of it, as JSON:

    row, column   The places on the axes, from 0, of its first row and column.
    rowStep       How many rows a cell spans. A cell has the highest level of its pairs.
    columnStep    How many columns.
    width         Cells in a row.
    cells         Base64 of one byte a cell, row by row: its level.
    shades        Base64 of one byte for each level in use, from level 0: the level's place on the colour
                  scale, from 0 (the left of the key, least alike) to 255 (the right).
    pairs         How many pairs the whole heatmap has.
    threshold     Three lists, each with an item for every slider step:
        labels      The threshold as text, such as "0.25".
        pairs       How many pairs pass it.
        fadeBelow   The lowest level that passes it. Cells of lower levels fade; 0 fades none.
    key           The colour key:
        title       Such as "Score".
        ends        The labels of its left and right ends, such as ["0", "≥ 0.21"].
        ticks       From left to right, each {"at": share of the key's width, "label": text}.
                    The browser leaves out any that would touch another label.

All but the first six describe the whole heatmap, even in a frame of a part of it.
"""

import math
import re
from base64 import b64encode
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from simcore.corpus import Corpus
from simcore.render import legend
from simcore.results.alignments import scores_by_passages
from simcore.results.values import ordered_groups
from simcore.selection import Selection

MAX_SIDE = 640
_MOST_UNPOOLED_PASSAGES = 256
_SIDE_OF_POOLED_PASSAGES = 150
_LONGEST_LABEL = 60
# As in "4", "-1", "4/5", "4 - Good" and "2024-03-01", but not in "1Sa" or "7B".
_STARTS_WITH_A_NUMBER = re.compile(r"\s*[-+]?\d+\b")


def default_group(corpus: Corpus) -> str | None:
    """The first metadata column that sorts the documents into groups by name or, failing that, by number.

    A number, such as a rating, is more often something measured of a document than the group that it is from.
    """
    most_groups = min(len(corpus) - 1, max(len(corpus) // 3, 6), 100)
    numbered = []
    for column in corpus.metadata:
        values = set(corpus.column(column)) - {""}
        if not 2 <= len(values) <= most_groups:
            continue
        starting_with_a_number = sum(bool(_STARTS_WITH_A_NUMBER.match(value)) for value in values)
        if starting_with_a_number <= len(values) / 2:
            return column
        numbered.append(column)
    return next(iter(numbered), None)


def axes(selection: Selection, group_column: str | None, label_column: str | None = None) -> dict[str, Any]:
    """The documents along both axes, and their groups."""
    corpus = selection.drawn.corpus
    grid = selection.drawn_grid
    groups = np.full(len(corpus), -1)
    group_names: list[str] = []
    if group_column:
        cells = corpus.column(group_column)[grid.documents]
        groups[grid.documents], group_names = ordered_groups(cells, selection.corpus.column(group_column))

    found = _axis(corpus, grid.rows, groups, label_column)
    if selection.request.sets is not None:
        found["columns"] = _axis(corpus, grid.columns, groups, label_column)
    found["groups"] = [name[:_LONGEST_LABEL] for name in group_names]
    found["groupTitle"] = (group_column or "")[:_LONGEST_LABEL]
    return found


def columns_of(both_axes: dict[str, Any]) -> dict[str, Any]:
    """The ids, labels and bands of the columns."""
    return both_axes.get("columns", both_axes)


def cell_of(both_axes: dict[str, Any], a: str, b: str) -> dict[str, int] | None:
    """The `row` and `column` of a pair's cell, if it has one. That is in the row of a, if a has a row."""
    row_ids = both_axes["ids"]
    column_ids = columns_of(both_axes)["ids"]
    for row, column in ((a, b), (b, a)):
        if row in row_ids and column in column_ids:
            return {"row": row_ids.index(row), "column": column_ids.index(column)}
    return None


def _axis(corpus: Corpus, order: np.ndarray, groups: np.ndarray, label_column: str | None) -> dict[str, Any]:
    ids = list(corpus.ids_at(order))
    if label_column:
        values = corpus.column(label_column)[order]
        labels = [value[:_LONGEST_LABEL] or name for value, name in zip(values, ids, strict=True)]
    else:
        labels = [corpus.short(name, _LONGEST_LABEL) for name in ids]
    return {"ids": ids, "labels": labels, "bands": _bands(groups[order])}


def _bands(groups: np.ndarray) -> list[list[int]]:
    """Groups 0 0 -1 1 give the bands [0, 2, 0] and [3, 4, 1]."""
    changes = np.flatnonzero(np.diff(groups)) + 1
    bands = []
    for start, end in pairwise([0, *changes.tolist(), len(groups)]):
        if groups[start] >= 0:
            bands.append([start, end, int(groups[start])])
    return bands


def colour_range(selection: Selection) -> legend.ColourRange:
    """The same at any zoom, on the page and in a figure.

    A few rows against an archive pool dozens of pairs into each cell, and the few close ones must still stand out.
    """
    pairs_in_a_cell = 1
    if selection.request.sets is not None:
        pairs_in_a_cell = math.prod(math.ceil(size / MAX_SIDE) for size in selection.drawn_grid.shape)
    return legend.colour_range(selection.drawn_survey.spread, pairs_in_a_cell)


class _Stretch(NamedTuple):
    """A frame's part of one axis: its first place, how many documents a cell spans, and their positions."""

    start: int
    step: int
    documents: np.ndarray

    @classmethod
    def of(cls, axis: np.ndarray, start: int, span: int, side: int) -> "_Stretch":
        """Cells keep their borders as the stretch moves.

        With 1,000 documents on a side of 400, a cell spans 3, and a stretch that is asked for from 10 starts at 9.
        """
        span = min(span or len(axis), len(axis))
        step = math.ceil(span / side)
        start = min(start, len(axis) - 1)
        start -= start % step
        return cls(start, step, axis[start : start + span + step])


def frame(selection: Selection, side: int, row: int = 0, column: int = 0, span: int = 0) -> dict[str, Any]:
    """Up to `span` documents each way (by default, all), in at most `side` cells a side."""
    survey = selection.drawn_survey
    grid = selection.drawn_grid
    side = min(side, _finest_side(selection, span))
    rows = _Stretch.of(grid.rows, row, span, side)
    columns = _Stretch.of(grid.columns, column, span, side)
    cells = survey.pooled_levels(rows.documents, columns.documents, rows.step, columns.step)

    colours = colour_range(selection)
    return {
        "row": rows.start,
        "column": columns.start,
        "rowStep": rows.step,
        "columnStep": columns.step,
        "width": cells.shape[1],
        "cells": _base64(cells),
        "shades": _base64(legend.shades(colours)),
        "pairs": survey.spread.pairs,
        "threshold": legend.threshold_steps(survey.spread),
        "key": legend.colour_key(survey.spread, colours),
    }


def _finest_side(selection: Selection, span: int) -> int:
    """Few pairs share passages. Among many documents, a pixel for each could be neither seen nor clicked."""
    longest = max(selection.drawn_grid.shape)
    in_sight = min(span or longest, longest)
    if scores_by_passages(selection.comparison) and in_sight > _MOST_UNPOOLED_PASSAGES:
        return _SIDE_OF_POOLED_PASSAGES
    return MAX_SIDE


def _base64(values: np.ndarray) -> str:
    return b64encode(values.tobytes()).decode()
