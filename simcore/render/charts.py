"""Charts, described once. plotted.py draws them on a page, and figures/chart.py in a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from simcore.render.legend import score_noun
from simcore.render.palette import FIRST_SERIES, QUIET_SERIES, SECOND_SERIES
from simcore.results.spread import Spread

_BINS = 50
_LEAST_RANKS_SHOWN = 10
# On a log scale, this factor leaves a margin past the first and the last value.
_LOG_MARGIN = 1.25


class Axis(NamedTuple):
    """`ends` are the values at its start and at its end, where they are not left to the data."""

    title: str = ""
    is_log: bool = False
    ends: tuple[float, float] | None = None
    has_words: bool = False


class Series(NamedTuple):
    """`tooltip` is a Plotly template, in which %{x} and %{y} stand for a point's values."""

    x: list
    y: list[float]
    tooltip: str
    name: str = ""
    colour: str = FIRST_SERIES
    is_dashed: bool = False
    has_dots: bool = False


class Mark(NamedTuple):
    """A line across the chart, at this value of x."""

    at: float
    label: str = ""


@dataclass(frozen=True)
class Chart:
    """Lines or bars. A page shows neither `title` nor `caption`, which are for a saved figure."""

    title: str
    series: list[Series]
    x: Axis
    y: Axis
    has_bars: bool = False
    mark: Mark | None = None
    caption: str = ""


def histogram(spread: Spread, mark: Mark | None) -> Chart:
    """How many pairs have each score."""
    including = spread.scale.farthest
    if mark:
        including = mark.at
    middles, counts = spread.histogram(_BINS, including)
    noun = score_noun(spread.scale)
    bars = Series(middles.tolist(), counts.tolist(), "%{y:,} pairs near %{x:.3f}")
    # The axis starts below 1, so that a single pair has a bar.
    heights = Axis("Pairs (log scale)", is_log=True, ends=(0.5, _LOG_MARGIN * max(int(counts.max()), 1)))
    return Chart(f"How many pairs have each {noun}", [bars], Axis(noun.capitalize()), heights, has_bars=True, mark=mark)


def scores_over_n(stops: Sequence[int], scores: Sequence[float], top_n: int, slider: str) -> Chart:
    """A pair's score at each stop of the slider with this label."""
    line = Series(list(stops), list(scores), "Score %{y:.4f} at %{x}")
    lowest = min(0, *scores)
    highest = max(0, *scores)
    margin = 0.05 * (highest - lowest) or 1
    heights = Axis("Score", ends=(lowest, highest + margin))
    return Chart("Score as N grows", [line], _slider_axis(stops, slider), heights, mark=_slider_mark(top_n))


def ranks_over_n(stops: Sequence[int], ranks: Sequence[int], top_n: int, slider: str) -> Chart:
    """A pair's rank at each stop, with the first rank at the top."""
    line = Series(list(stops), list(ranks), "Rank %{y:,} at %{x}")
    last_rank = max(_LEAST_RANKS_SHOWN, *ranks)
    heights = Axis("Rank (log scale)", is_log=True, ends=(last_rank * _LOG_MARGIN, 1 / _LOG_MARGIN))
    return Chart("Rank as N grows", [line], _slider_axis(stops, slider), heights, mark=_slider_mark(top_n))


def _slider_axis(stops: Sequence[int], slider: str) -> Axis:
    skips_values = stops[-1] > 2 * len(stops)
    return Axis(slider, is_log=skips_values)


def _slider_mark(top_n: int) -> Mark:
    return Mark(top_n, f"N = {top_n:,}")


def term_bars(terms: pd.DataFrame) -> Chart:
    """What each of these rows of an explanation's terms adds to the score."""
    bars = Series(terms.term.tolist(), terms.contribution.tolist(), "%{x}: %{y:.4f}")
    return Chart("What each word adds", [bars], Axis(has_words=True), Axis("Adds to the score"), has_bars=True)


def vector_bars(vectors: pd.DataFrame) -> Chart:
    """Two texts' vectors, word by word. Rows are texts."""
    series = []
    for name, colour in zip(vectors.index, (FIRST_SERIES, SECOND_SERIES), strict=True):
        series.append(Series(vectors.columns.tolist(), vectors.loc[name].tolist(), "%{x}: %{y:.3f}", str(name), colour))
    caption = "Each bar is a word’s count in a text, divided by the length of that text’s vector."
    words = Axis(has_words=True)
    return Chart("Two texts as vectors", series, words, Axis("Count ÷ length"), has_bars=True, caption=caption)


def repetition(scores: pd.DataFrame, at: int) -> Chart:
    """Two measures (the columns) as a word's count (the index) grows."""
    first, second = scores.columns
    counts = scores.index.tolist()
    series = [
        Series(counts, scores[first].tolist(), "%{y:.3f}", first),
        Series(counts, scores[second].tolist(), "%{y:.3f}", second, QUIET_SERIES, is_dashed=True),
    ]
    caption = "The score of two texts as one word of the first is repeated."
    times = Axis("Times in the first text")
    return Chart("Repeating a word", series, times, Axis("Score", ends=(0, 1.02)), mark=Mark(at), caption=caption)
