"""What the browser needs to draw a heatmap: axes, and frames of colour levels.

The browser knows nothing of a measure's range or direction. It deals in two kinds of whole number:

- A *level*, from 0 to 255, is what a cell holds. A higher level is always more alike.
- A *slider step* is a position of the threshold slider, counted from 0 at its left end.

The slider is an <input type="range" data-part="threshold"> with `min`, `max` and `step` in the measure's own units,
and as its `value` the position at which nothing fades: `min` for a similarity, `max` for a distance. Slider step i
is the threshold min + i × step. The browser puts the slider's value in the URL as `min`, and leaves it out at rest.
The component's `state` has it as `threshold`, where None also means at rest.

A frame is a square of the heatmap at one N, as JSON:

    row, column   The places on the axes, from 0, of its first row and column.
    step          How many documents a cell spans each way. A cell has the highest level of its pairs.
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

All but the first five describe the whole heatmap, even in a frame of a part of it.
"""

import math
from base64 import b64encode
from itertools import pairwise
from typing import Any

import numpy as np

from simcore.corpus import Corpus, number_groups
from simcore.render import legend
from simcore.results.levels import pool
from simcore.selection import Selection

MAX_SIDE = 640
_LONGEST_LABEL = 60


def default_group(corpus: Corpus) -> str | None:
    """The first metadata column that sorts the documents into groups."""
    most_groups = min(len(corpus) - 1, max(len(corpus) // 3, 6), 100)
    for column in corpus.metadata:
        if 2 <= corpus.metadata[column].nunique() <= most_groups:
            return column
    return None


def axes(selection: Selection, group_column: str | None, label_column: str | None = None) -> dict[str, Any]:
    """The ids and labels from the top left, the groups' names, and their bands, each [start, end, group]."""
    corpus = selection.drawn.corpus
    order = selection.drawn_order
    ids = list(corpus.ids_at(order))
    if label_column:
        values = corpus.column(label_column)[order]
        labels = [value[:_LONGEST_LABEL] or name for value, name in zip(values, ids, strict=True)]
    else:
        labels = [corpus.short(name, _LONGEST_LABEL) for name in ids]

    bands = []
    group_names = []
    if group_column:
        groups, names = number_groups(corpus.column(group_column))
        bands = _bands(groups[order])
        group_names = [name[:_LONGEST_LABEL] for name in names]
    return {"ids": ids, "labels": labels, "bands": bands, "groups": group_names}


def _bands(groups: np.ndarray) -> list[list[int]]:
    """Groups 0 0 -1 1 give the bands [0, 2, 0] and [3, 4, 1]."""
    changes = np.flatnonzero(np.diff(groups)) + 1
    bands = []
    for start, end in pairwise([0, *changes.tolist(), len(groups)]):
        if groups[start] >= 0:
            bands.append([start, end, int(groups[start])])
    return bands


def frame(selection: Selection, side: int, row: int = 0, column: int = 0, span: int = 0) -> dict[str, Any]:
    """A square of `span` documents (by default, all) in at most `side` cells a side.

    Cells keep their borders as the square moves. With 1,000 documents on a side of 400, a cell spans 3, and a square
    that is asked for from row 10 starts at row 9.
    """
    survey = selection.drawn_survey
    assert survey.levels is not None
    order = selection.drawn_order
    span = span or len(order)
    step = math.ceil(span / min(side, MAX_SIDE))
    row -= row % step
    column -= column % step
    rows = order[row : row + span + step]
    columns = order[column : column + span + step]
    cells = pool(survey.levels, rows, columns, step)

    colour_range = legend.colour_range(survey.spread)
    return {
        "row": row,
        "column": column,
        "step": step,
        "width": cells.shape[1],
        "cells": _base64(cells),
        "shades": _base64(legend.shades(colour_range)),
        "pairs": survey.spread.pairs,
        "threshold": legend.threshold_steps(survey.spread),
        "key": legend.colour_key(survey.spread, colour_range),
    }


def _base64(values: np.ndarray) -> str:
    return b64encode(values.tobytes()).decode()
