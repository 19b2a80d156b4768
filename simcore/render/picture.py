"""What the browser needs to draw a heatmap: slider stops, axes, and frames of colour levels."""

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
        axes: dict[str, Any] = {"ids": ids, "bands": [], "groups": [], "edges": (LEVEL_EDGES / STEPS).tolist()}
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
        return {
            "row": row,
            "column": column,
            "step": step,
            "width": cells.shape[1],
            "cells": b64encode(cells.tobytes()).decode(),
            "scale": colour_range(survey.spread),
            "reaching": survey.spread.reaching(np.arange(0, STEPS + 1, STEPS // 100)).tolist(),
        }


def colour_range(spread: Spread) -> tuple[float, float]:
    """The legend's ends, in hundredths. Neither the diagonal nor a few outliers wash out the rest."""
    low = min(np.floor(100 * spread.score_at(spread.pairs - spread.pairs // 100)), 99)
    high = np.ceil(100 * spread.score_at(int(spread.reaching(1)) // 400 + 1))
    return (low if low >= high / 4 else 0) / 100, max(high, low + 1) / 100
