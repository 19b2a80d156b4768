import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simcore
from simcore.analysis import source_of
from simcore.results import edits
from simcore.results.edits import Edit, Words, word_edits


def words_of(first, second, **options):
    analysis = simcore.analyze(simcore.Corpus.from_texts([first, second]), **options)
    features = source_of(analysis).comparison.features
    return Words.of(features, first, [(0, len(first))]), Words.of(features, second, [(0, len(second))])


def initials(first, second, **options):
    """K for a kept word, C for a changed one, and so on."""
    sides = word_edits(*words_of(first, second, **options))
    return ["".join(Edit(edit).name[0] for edit in side) for side in sides]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("The tide came in, slowly.", "the tide came in slowly", ["KKKKK", "KKKKK"]),
        ("the old mill stood idle", "the mill stood quite idle", ["KDKKK", "KKKAK"]),
        ("the mill stood idle", "the mill was left idle", ["KKCK", "KKCCK"]),
        ("mill stood idle", "mill by then had long been left idle", ["KDK", "KAAAAAAK"]),
        ("старая мельница стояла пустой", "старая мельница осталась пустой", ["KKCK", "KKCK"]),
        ("الطاحونة القديمة بقيت فارغة", "الطاحونة بقيت فارغة", ["KDKK", "KKK"]),
    ],
)
def test_each_word_is_kept_changed_dropped_or_added(first, second, expected):
    assert initials(first, second) == expected


def test_an_inflected_word_is_paired_by_its_stem_and_counts_as_changed():
    texts = "mill turned", "mills of the valley had always turned"
    assert initials(*texts, words="stem") == ["CK", "CAAAAAK"]
    assert initials(*texts) == ["DK", "AAAAAAK"]


def test_words_that_are_left_out_are_paired_by_their_spelling():
    assert initials("grain of the mill", "grain the mill", stop_words=True) == ["KDKK", "KKK"]


def test_a_long_passage_gets_the_same_edits(monkeypatch):
    monkeypatch.setattr(edits, "_MOST_WORD_PAIRS", 0)
    assert initials("the old mill stood there idle", "the mill stood there quite idle") == ["KDKKKK", "KKKKAK"]


sentences = st.lists(st.sampled_from(["ash", "elm", "oak", "yew"]), min_size=1, max_size=12).map(" ".join)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(sentences, sentences)
def test_the_kept_words_read_the_same_on_both_sides(first, second):
    first_words, second_words = words_of(first, second)
    first_edits, second_edits = word_edits(first_words, second_words)
    kept = first_words.spellings[first_edits == Edit.KEPT]
    assert np.array_equal(kept, second_words.spellings[second_edits == Edit.KEPT])
    assert bool(len(kept)) == bool(set(first.split()) & set(second.split()))
