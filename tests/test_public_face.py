"""What a notebook user meets: the public names, their help, and a corpus that stays as it is."""

import copy
import doctest
import pickle
import re

import pytest

import simcore
from tests.serving import ROOT

CALLS = [name for name in vars(simcore.Analysis) if not name.startswith("_")]


def test_only_documented_names_are_public():
    manual = (ROOT / "docs" / "library.md").read_text("utf-8")
    assert [name for name in CALLS if not re.search(rf"`(analysis\.)?{name}[(`]", manual)] == []


@pytest.mark.parametrize("name", [name for name in CALLS if callable(getattr(simcore.Analysis, name))])
def test_each_call_s_help_has_an_example_that_holds(standard, name):
    [example] = doctest.DocTestFinder().find(getattr(simcore.Analysis, name), globs={"analysis": standard})
    assert doctest.DocTestRunner().run(example) == (0, 1)


def test_a_corpus_cannot_change_under_its_checksum():
    texts = ["red rose", "red wine"]
    corpus = simcore.Corpus(["a", "b"], texts, simcore.Corpus.from_texts(texts).metadata)
    checksum = corpus.checksum
    texts[0] = "changed"
    for change in (lambda: corpus.texts.__setitem__(0, "changed"), corpus.texts.reverse, corpus.ids.pop):
        with pytest.raises(TypeError, match="A corpus cannot be changed"):
            change()
    for again in (corpus, copy.deepcopy(corpus), pickle.loads(pickle.dumps(corpus))):
        assert again.texts == ["red rose", "red wine"]
        assert again.take([0, 1]).checksum == checksum


def test_stems_of_another_language_are_warned_of():
    texts = ["Le chat est dans la maison et il dort sur le lit de la fille.", "Nous avons vu les chats qui sont là."]
    corpus = simcore.Corpus.from_texts(texts)
    with pytest.warns(UserWarning, match='seem to be in French, but the stems and stop words are English.*"fr"'):
        simcore.analyze(corpus, "themes")
    assert simcore.analyze(corpus, "themes", language="fr").notes == simcore.analyze(corpus).notes == []


def test_an_analysis_can_go_to_another_process(standard):
    expected = standard.pairs(limit=5)
    assert pickle.loads(pickle.dumps(standard)).pairs(limit=5).equals(expected)
