"""Captions name all that a result depends on."""

import pytest

import simcore
from simcore.options import OPTION_NAMES, Options
from simcore.render.wording import departures, option_phrases
from simcore.ui import answers
from tests.pages import run_page, view_of

CHANGES = {
    "measure": "jaccard", "scope": "own", "tf": "count", "idf": "none", "words": "exact", "tokenizer": "sklearn",
    "language": "fr", "stop_words": True, "ignore": ["thou"], "merge": {"has": "have"}, "model": "some/model",
    "vectors": "words.vec", "mix": 0,
    "features": "chars:4", "culling": 50, "pronouns": False, "punctuation": True, "sample": 2000,
    "spelling": "early-modern", "template": ["Discuss the poem."], "skip_quotes": True,
}  # fmt: skip


@pytest.mark.parametrize("name", [name for name in OPTION_NAMES if name not in ("preset", "min_words")])
def test_each_changed_option_has_a_phrase(name):
    options = Options.create("meaning", **{name: CHANGES[name]})
    assert name in options.changes()
    assert option_phrases(options)[name] not in option_phrases(Options.create("meaning")).values()


def test_a_caption_names_the_shortest_passage(sonnets):
    assert "9 words" in simcore.histogram(simcore.analyze(sonnets, "reuse", min_words=9)).caption


@pytest.mark.filterwarnings("ignore:These texts seem to be in English")
@pytest.mark.parametrize(
    ("keywords", "phrases"),
    [
        ({"preset": "themes", "words": "exact", "stop_words": False}, ["Exact words", "Stop words kept"]),
        ({"language": "fr"}, ["Language: French"]),
        ({"language": "fr", "words": "stem"}, ["French stems"]),
        ({"preset": "meaning", "mix": 0}, ["English stems", "Meaning’s share 0"]),
    ],
)
def test_a_caption_names_what_is_turned_off(keywords, phrases, sonnets):
    assert departures(Options.create(**keywords)) == phrases
    assert "; ".join(phrases) in simcore.histogram(simcore.analyze(sonnets, **keywords)).caption


def test_the_chart_of_ranks_says_which_place_of_a_tie_it_shows(standard):
    assert "the last of the shared places" in simcore.pair_chart(standard, "46", "47", chart="ranks").caption
    page = run_page("compare", {"a": "46", "b": "47"})
    assert "the last of the shared places" in str([element.proto for element in page.main if hasattr(element, "proto")])


def test_the_saved_heatmap_is_named_for_its_settings():
    assert answers.image(view_of(n=9, format="svg"))["name"] == "heatmap-article-cosine-n9.svg"
