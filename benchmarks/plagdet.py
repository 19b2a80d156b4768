"""PAN's measure of text alignment (Potthast and others, 2010), with each case and each detection weighing the same."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

# The start and end in one text, then those in the other.
Span = Sequence[int]


class Plagdet(NamedTuple):
    plagdet: float
    precision: float
    recall: float
    granularity: float

    def __str__(self) -> str:
        return "  ".join(f"{name} {value:.3f}" for name, value in self._asdict().items())


def plagdet(pairs: Iterable[tuple[list[Span], list[Span]]]) -> Plagdet:
    """From the true cases and the detections of each pair of texts."""
    recalls = []
    precisions = []
    pieces = []
    for cases, detections in pairs:
        for case in cases:
            found = _overlapping(case, detections)
            recalls.append(_covered_share(case, found))
            if found:
                pieces.append(len(found))
        precisions += [_covered_share(detection, _overlapping(detection, cases)) for detection in detections]

    if not pieces:
        return Plagdet(0, 0, 0, 1)
    precision = fmean(precisions)
    recall = fmean(recalls)
    granularity = fmean(pieces)
    harmonic_mean = 2 * precision * recall / (precision + recall)
    return Plagdet(harmonic_mean / math.log2(1 + granularity), precision, recall, granularity)


def _overlapping(span: Span, others: list[Span]) -> list[Span]:
    """Those that overlap it in both texts."""
    return [other for other in others if all(span[k] < other[k + 1] and other[k] < span[k + 1] for k in (0, 2))]


def _covered_share(span: Span, others: list[Span]) -> float:
    covered = 0
    for side in (0, 2):
        reached = span[side]
        for start, end in sorted((other[side], min(other[side + 1], span[side + 1])) for other in others):
            covered += max(end - max(start, reached), 0)
            reached = max(reached, end)
    return covered / (span[1] - span[0] + span[3] - span[2])
