"""What the browser needs to draw a heatmap: slider stops, axes, and frames of colour levels.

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
    threshold     Three lists, each with an item for every slider step, and a phrase:
        labels      The threshold as text, such as "0.25".
        pairs       How many pairs pass it.
        fadeBelow   The lowest level that passes it. Cells of lower levels fade; 0 fades none.
        phrase      What goes before a label in a saved image's caption, such as "faded below".
    key           The colour key:
        title       Such as "Score".
        ends        The labels of its left and right ends, such as ["0", "≥ 0.21"].
        ticks       From left to right, each {"at": share of the key's width, "label": text}.
                    The browser leaves out any that would touch another label.

All but the first five describe the whole heatmap, even in a frame of a part of it.
"""

from base64 import b64encode
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from natsort import index_natsorted

from simcore.analysis import Analysis
from simcore.corpus import Corpus
from simcore.scoring.filters import group_numbers
from simcore.scoring.formulas import STEPS
from simcore.scoring.survey import LEVEL_EDGES, Spread, Survey, pool

MAX_SIDE = 640
THRESHOLD_SLIDER = {"min": 0, "max": 1, "step": 0.01, "value": 0}
_THRESHOLDS = np.arange(0, STEPS + 1, STEPS // 100)  # That of each slider step, in millionths.
_LAST_SHADE = 255
_TICK_INTERVALS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5)
_ROUND_STOPS = [1, 2, 3, *(int(m * 10**e) for e in range(6) for m in (5, 7, 10, 15, 20, 30))]


def slider_stops(analysis: Analysis, *wanted: int | None) -> list[int]:
    """Every N where that is cheap, else round numbers. The last is all words; those `wanted` are there."""
    longest, size = max(analysis.weights.longest, 1), len(analysis.corpus)
    if analysis.options.model and analysis.options.mix == 1:
        return [longest]
    if longest <= 120 and size <= 400:
        return list(range(1, longest + 1))
    stops = [n for n in _ROUND_STOPS if n < longest and (size <= 2_000 or str(n).rstrip("0") in ("1", "2", "5"))]
    return sorted({*stops, longest, *(n for n in wanted if n and n < longest)})


def default_group(corpus: Corpus) -> str | None:
    """The first metadata column that sorts the documents into groups."""
    most = min(len(corpus) - 1, max(len(corpus) // 3, 6), 100)
    return next((name for name in corpus.metadata if 2 <= corpus.metadata[name].nunique() <= most), None)


def order_by(corpus: Corpus, column: str) -> np.ndarray:
    return np.array(index_natsorted(corpus.column(column)))


@dataclass(frozen=True)
class Picture:
    """The documents of a heatmap. `order` holds their positions, from the top left."""

    analysis: Analysis
    order: np.ndarray

    def axes(self, groups: np.ndarray | None, labels: np.ndarray | None) -> dict[str, Any]:
        """`groups` and `labels` have a value for each document. A band is [start, end, group]."""
        ids = list(self.analysis.corpus.ids_at(self.order))
        axes: dict[str, Any] = {"ids": ids, "bands": [], "groups": []}
        axes["labels"] = [self.analysis.corpus.short(name, 60) for name in ids]
        if labels is not None:
            axes["labels"] = [label[:60] or name for label, name in zip(labels[self.order], ids, strict=True)]
        if groups is not None:
            numbers, names = group_numbers(groups)
            numbers = numbers[self.order]
            cuts = [0, *(np.flatnonzero(np.diff(numbers)) + 1).tolist(), len(numbers)]
            axes["bands"] = [[i, j, int(numbers[i])] for i, j in pairwise(cuts) if numbers[i] >= 0]
            axes["groups"] = [name[:60] for name in names]
        return axes

    def frame(self, survey: Survey, side: int, row: int = 0, column: int = 0, span: int = 0) -> dict[str, Any]:
        """A square of `span` documents (by default, all) in at most `side` cells a side."""
        assert survey.levels is not None
        span = span or len(self.order)
        step = -(-span // min(side, MAX_SIDE))
        row, column = row - row % step, column - column % step
        rows, columns = (self.order[start : start + span + step] for start in (row, column))
        cells = pool(survey.levels, rows, columns, step)
        low, high = colour_range(survey.spread)
        return {
            "row": row,
            "column": column,
            "step": step,
            "width": cells.shape[1],
            "cells": _base64(cells),
            "shades": _base64(_shades(low, high)),
            "pairs": survey.spread.pairs,
            "threshold": _threshold_steps(survey.spread),
            "key": _colour_key(low, high),
        }


def colour_range(spread: Spread) -> tuple[float, float]:
    """The legend's ends, in hundredths. Neither the diagonal nor a few outliers wash out the rest."""
    low = min(np.floor(100 * spread.score_at(spread.pairs - spread.pairs // 100)), 99)
    high = np.ceil(100 * spread.score_at(int(spread.reaching(1)) // 400 + 1))
    return (low if low >= high / 4 else 0) / 100, max(high, low + 1) / 100


def _shades(low: float, high: float) -> np.ndarray:
    """Each level's place on a colour scale from `low` to `high`. From 0 to 0.5, the level of 0.1 has shade 51."""
    scores = LEVEL_EDGES / STEPS
    shares = np.clip((scores - low) / (high - low), 0, 1)
    return np.rint(shares * _LAST_SHADE).astype(np.uint8)


def _threshold_steps(spread: Spread) -> dict[str, Any]:
    return {
        "labels": [f"{threshold / STEPS:.2f}" for threshold in _THRESHOLDS.tolist()],
        "pairs": spread.reaching(_THRESHOLDS).tolist(),
        "fadeBelow": np.searchsorted(LEVEL_EDGES, _THRESHOLDS).tolist(),
        "phrase": "faded below",
    }


def _colour_key(low: float, high: float) -> dict[str, Any]:
    """Up to five ticks at round scores. An end that is not the measure's own stands for all scores beyond it."""
    ends = ["0", "1"]
    if low > 0:
        ends[0] = f"≤ {low:.2f}"
    if high < 1:
        ends[1] = f"≥ {high:.2f}"

    extent = high - low
    interval = next(interval for interval in _TICK_INTERVALS if interval >= extent / 5)
    round_scores = np.arange(0, high, interval).round(3).tolist()
    inside = [score for score in round_scores if low < score < high]
    ticks = [{"at": round((score - low) / extent, 4), "label": f"{score:g}"} for score in inside]
    return {"title": "Score", "ends": ends, "ticks": ticks}


def _base64(values: np.ndarray) -> str:
    return b64encode(values.tobytes()).decode()
