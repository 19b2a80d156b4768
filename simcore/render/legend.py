"""The heatmap's colour key and threshold slider, for a scale of any range and direction.

A *share* is a place on a scale, from 0 at its farthest end to 1 at its closest.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from simcore.measures import Scale
from simcore.results.levels import GRAINS, LEVEL_STARTS
from simcore.results.spread import Spread

_SLIDER_STEPS = 100
LAST_SHADE = 255
_MOST_TICKS = 5


class ColourRange(NamedTuple):
    """The shares that get the palest and the strongest colour."""

    low: float
    high: float


def score_noun(scale: Scale) -> str:
    """What a value on this scale is called."""
    if scale.is_distance:
        return "distance"
    return "score"


def threshold_name(scale: Scale) -> str:
    """The label of the slider that fades the less alike pairs."""
    if scale.is_distance:
        return "Maximum distance"
    return "Minimum score"


def threshold_phrase(scale: Scale, score: float) -> str:
    """Which scores pass a threshold: "0.10 or more". One between the slider's steps keeps its decimals."""
    label = threshold_label(scale, score)
    if float(label) != score:
        label = f"{score:g}"
    if scale.is_distance:
        return f"{label} or less"
    return f"{label} or more"


def threshold_label(scale: Scale, score: float) -> str:
    """A threshold, with the decimals that tell the slider's steps apart."""
    step = threshold_step(scale)
    decimals = next((places for places in range(2, 6) if round(step, places) == step), 6)
    return f"{score:.{decimals}f}"


def threshold_step(scale: Scale) -> float:
    """The threshold moves by a hundredth of the scale."""
    return round((scale.high - scale.low) / _SLIDER_STEPS, 9)


def threshold_slider(scale: Scale) -> dict[str, float]:
    """The attributes of the slider's <input>."""
    return {"min": scale.low, "max": scale.high, "step": threshold_step(scale), "value": scale.farthest}


def threshold_steps(spread: Spread) -> dict[str, Any]:
    """The `threshold` of a frame; see picture.py."""
    scale = spread.scale
    hundredths = np.arange(_SLIDER_STEPS + 1)
    at_rest = 0
    if scale.is_distance:
        hundredths = hundredths[::-1]
        at_rest = -1

    thresholds = np.array([scale.score_at(each / _SLIDER_STEPS) for each in hundredths.tolist()])
    pairs = spread.reaching_each(thresholds)
    pairs[at_rest] = spread.pairs  # With those beyond the end of an open scale.
    return {
        "labels": [threshold_label(scale, threshold) for threshold in thresholds.tolist()],
        "pairs": pairs.tolist(),
        "fadeBelow": np.searchsorted(LEVEL_STARTS, hundredths * GRAINS // _SLIDER_STEPS).tolist(),
    }


def colour_range(spread: Spread, pairs_in_a_cell: int = 1) -> ColourRange:
    """In whole hundredths. Neither the diagonal nor a few outliers wash out the rest.

    A cell that shows the closest of many pairs is darker than most of them, so fewer pairs get the strongest colour.
    """
    scale = spread.scale
    near_the_last = spread.score_at(spread.pairs - spread.pairs // 100)
    near_the_first = spread.score_at(spread.beating(scale.farthest) // (400 * pairs_in_a_cell) + 1)
    low = min(max(math.floor(100 * scale.share_at(near_the_last)), 0), 99)
    high = min(max(math.ceil(100 * scale.share_at(near_the_first)), low + 1), 100)
    if low < high / 4:
        low = 0
    return ColourRange(low / 100, high / 100)


def shades(colours: ColourRange) -> np.ndarray:
    """Each level's place among the colours. With a range from 0 to 0.5, the level of 0.1 has shade 51."""
    places = (LEVEL_STARTS / GRAINS - colours.low) / (colours.high - colours.low)
    return np.rint(np.clip(places, 0, 1) * LAST_SHADE).astype(np.uint8)


def colour_key(spread: Spread, colours: ColourRange) -> dict[str, Any]:
    """The `key` of a frame. An end that is not the scale's own stands for all the scores beyond it."""
    scale = spread.scale
    left = scale.score_at(colours.low)
    right = scale.score_at(colours.high)
    beyond_left, beyond_right = "≤", "≥"
    if scale.is_distance:
        beyond_left, beyond_right = "≥", "≤"

    ends = [f"{left:g}", f"{right:g}"]
    if colours.low > 0 or scale.is_open:
        ends[0] = f"{beyond_left} {threshold_label(scale, left)}"
    if colours.high < 1 or scale.is_open:
        ends[1] = f"{beyond_right} {threshold_label(scale, right)}"

    ticks = []
    round_scores = _round_numbers_between(min(left, right), max(left, right))
    for score in sorted(round_scores, reverse=scale.is_distance):
        ticks.append({"at": round((score - left) / (right - left), 4), "label": f"{score:g}"})
    return {"title": score_noun(scale).capitalize(), "ends": ends, "ticks": ticks}


def _round_numbers_between(low: float, high: float) -> list[float]:
    """Between 0 and 0.21 they are 0.05, 0.1, 0.15 and 0.2."""
    least_interval = (high - low) / _MOST_TICKS
    power = 10 ** math.floor(math.log10(least_interval))
    interval = next(factor * power for factor in (1, 2, 2.5, 5, 10) if factor * power >= least_interval * 0.999)
    multiples = range(math.floor(low / interval), math.ceil(high / interval) + 1)
    numbers = [round(multiple * interval, 9) for multiple in multiples]
    return [number for number in numbers if low < number < high]
