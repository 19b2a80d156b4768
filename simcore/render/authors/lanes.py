"""Where the parts of a rolling view stand, on a page and in a file. Places along it are in words."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from simcore.corpus import Corpus
from simcore.render import palette
from simcore.results.values import ordered_groups
from simcore.selection import Selection

if TYPE_CHECKING:
    from simcore.results.attribution.rolling import Rolling

_USUAL_LANES = 5
PALE = 0.35


def rolling_of(
    selection: Selection, document: str, column: str, window: int | None, work_column: str | None, words_only: bool
) -> "Rolling":
    """`Analysis.rolling`, from the selection's cache."""
    from simcore.results.attribution.rolling import roll

    def make() -> "Rolling":
        return roll(selection.comparison, document, column, window, work_column, words_only=words_only)

    return selection.remember(("rolling", document, column, window, work_column, words_only), [], make)


class Lane(NamedTuple):
    """One label's chance in each window."""

    label: str
    colour: int
    chances: np.ndarray


@dataclass(frozen=True)
class Lanes:
    """Window i is drawn from `edges[i]` to `edges[i + 1]`: the words nearer to its middle than to another's."""

    rolling: "Rolling"
    lanes: list[Lane]
    edges: np.ndarray

    @classmethod
    def of(cls, rolling: "Rolling", corpus: Corpus) -> "Lanes":
        """A lane for each label that has a stretch, and for the likeliest of the others."""
        likeliest_first = rolling.chances.max().sort_values(ascending=False, kind="stable").index
        labels = list(dict.fromkeys([*rolling.stretches.label, *likeliest_first]))
        lane_count = max(_USUAL_LANES, rolling.stretches.label.nunique())
        labels = labels[:lane_count]
        lanes = []
        for label, colour in zip(labels, _colours(labels, corpus.column(rolling.column)), strict=True):
            lanes.append(Lane(label, colour, rolling.chances[label].to_numpy()))

        windows = rolling.windows
        middles = (windows.first_word.to_numpy() - 1 + windows.last_word.to_numpy()) / 2
        between = (middles[:-1] + middles[1:]) / 2
        return cls(rolling, lanes, np.concatenate([[0], between, [windows.last_word.max()]]))

    def colour_of(self, label: str) -> int:
        """That of a label which has a stretch."""
        return next(lane.colour for lane in self.lanes if lane.label == label)

    def remark(self) -> str:
        """A sentence, if some labels have no lane."""
        label_count = len(self.rolling.chances.columns)
        if len(self.lanes) == label_count:
            return ""
        return f"The likeliest {len(self.lanes)} of {label_count:,} are drawn."


def _colours(labels: list[str], cells: np.ndarray) -> list[int]:
    """Those that the labels have on the heatmap and the tree, unless two would then be the same."""
    _, names = ordered_groups(cells, cells)
    colours = [names.index(label) % len(palette.GROUPS) for label in labels if label in names]
    if len(set(colours)) == len(labels):
        return colours
    return [number % len(palette.GROUPS) for number in range(len(labels))]
