"""Passages, alignments and coverage keep to one set against another."""

import pandas as pd
import pytest

import simcore

FIRST = "the lighthouse keeper counted seventeen herons wading beyond the saltmarsh before dawn broke over grey water"
SECOND = "nobody in the village remembered who had planted those crooked walnut trees beside the abandoned tannery wall"
THIRD = "her telescope showed four small moons circling steadily while the astronomer scribbled figures onto damp paper"


@pytest.fixture(scope="module")
def analysis():
    """Documents 0 to 3 are old, and 4 to 6 new. Old copies old, new copies old, and new copies new."""
    shared = [FIRST, FIRST, SECOND, "", SECOND, THIRD, THIRD]
    texts = [f"{passage} only{number} alone{number}" for number, passage in enumerate(shared)]
    ids = [str(number) for number in range(7)]
    metadata = pd.DataFrame({"week": list("1111222"), "student": list("abcdeff")})
    return simcore.analyze(simcore.Corpus(ids, texts, metadata), "reuse")


@pytest.mark.parametrize("call", ["passages", "alignments", "pairs"])
@pytest.mark.parametrize(
    ("against", "keywords", "expected"),
    [
        ("all", {}, ["24", "56"]),
        ("others", {}, ["24"]),
        ("all", {"across": "student"}, ["24"]),
        ("all", {"within": "student"}, ["56"]),
    ],
)
def test_only_the_wanted_pairs_are_found(analysis, call, against, keywords, expected):
    if call == "pairs":
        keywords = keywords | {"min_score": 0.5}
    found = getattr(analysis.compare({"week": 2}, against), call)(**keywords)
    assert sorted("".join(sorted(pair)) for pair in zip(found.a, found.b, strict=True)) == expected


def test_no_coverage_changes(analysis):
    narrowed = analysis.compare({"week": 2})
    pd.testing.assert_frame_equal(narrowed.matrix(), analysis.matrix().loc[["4", "5", "6"]])
    assert narrowed.neighbors(1).neighbor.tolist() == ["2", "6", "5"]
