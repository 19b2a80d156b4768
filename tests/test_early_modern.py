"""Old spellings count as the modern words that they stand for."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import simcore
from simcore.words.early_modern import modern_spellings
from simcore.words.respelling import respell

OLD = "Vpon my selfe I doe thinke, and haue neuer giuen ouer the faire loue of musicke."
MODERN = "Upon myself I do think, and have never given over the fair love of music."
OTHER = "Cattle graze beside the river."


def analyze(texts, **options):
    return simcore.analyze(
        simcore.Corpus.from_texts(dict(zip("abc", texts, strict=True))), spelling="early-modern", **options
    )


@pytest.mark.parametrize(
    "pair",
    """haue=have vpon=upon vvhich=which iudge=judge doe=do bee=be hee=he ayre=air starre=star sonnes=sons wil=will
    beautie=beauty musicke=music goodnesse=goodness daunce=dance vertue=virtue beleeue=believe stopt=stopped whē=when
    frō=from lou'd=loved giueth=giveth greene=green countrey=country þe=the heau'n=heaven glasse=glass""".split(),
)
def test_an_old_spelling_leads_to_its_word(pair):
    old, modern = pair.split("=")
    assert modern_spellings([old]) == [modern]


def test_modern_words_stay_apart():
    words = """of off the thee to too hat hate her here on one not note us use hop hope bit bite red reed made mad
    hast haste wast waste an anne rome roam glass glasses 1609 любовь""".split()
    assert modern_spellings(words) == words


def test_the_spellings_of_a_word_that_no_list_has_meet():
    assert len(set(modern_spellings(["hobbinoll", "hobbinol", "hobynoll"]))) == 1


@given(st.lists(st.text("aeiuvyjlnst'ē", min_size=1, max_size=9)))
def test_a_word_is_respelled_the_same_among_any_others(words):
    assert modern_spellings(words) == [modern_spellings([word])[0] for word in words]


@pytest.mark.parametrize("options", [{}, {"preset": "themes"}, {"words": "lemma"}, {"preset": "meaning"}])
def test_a_text_scores_one_against_its_modern_edition(options):
    analysis = analyze([OLD, MODERN.replace("myself", "my self"), OTHER], **options)
    why = analysis.explain("a", "b")
    assert why.score == pytest.approx(1, abs=1e-5)
    assert why.terms.contribution.sum() == pytest.approx(why.score)
    assert analysis.corpus.texts[0] == OLD


def test_ignored_merged_and_stop_words_take_their_old_spellings_with_them():
    analysis = analyze([OLD, OTHER, OTHER], stop_words=True, ignore=["love"], merge={"music": "song"})
    terms = set(analysis.terms("a").term)
    assert {"song", "thinke"} <= terms
    assert not terms & {"loue", "haue", "vpon", "musicke"}


def test_places_follow_a_respelled_text():
    (respelled,) = respell(["Haue my selfe, Hobbinoll, doe"])
    assert respelled.text == "Have my self, Hobbinoll, do"
    spans = respelled.moved(np.array([[5, 7], [8, 13], [15, 24], [26, 29]]))
    assert [respelled.text[start:end] for start, end in spans] == ["my", "self", "Hobbinoll", "do"]


def test_it_is_offered_for_an_old_corpus_only(sonnets):
    with pytest.warns(UserWarning, match="early-modern"):
        simcore.analyze(simcore.Corpus.from_texts([OLD, OTHER]))
    assert simcore.analyze(sonnets).notes == []
    assert analyze([OLD, MODERN, OTHER]).notes == []


def test_another_language_is_refused():
    with pytest.raises(simcore.SimcoreError, match="for English"):
        analyze([OLD, MODERN, OTHER], language="fr")
