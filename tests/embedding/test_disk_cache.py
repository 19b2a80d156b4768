"""Documents' embeddings outlast the process, and go when they are forgotten."""

import numpy as np
import pytest

import simcore
from simcore.embedding import disk_cache
from simcore.embedding.files import locate
from simcore.embedding.graph import Graph
from simcore.embedding.model import SentenceModel, load_model
from simcore.options import DEFAULT_MODEL

TEXTS = ["The doctor bought a car.", "A heron stood in the shallows.", "Prices rose again."]


@pytest.fixture
def new_model():
    load_model(DEFAULT_MODEL)
    return lambda: SentenceModel(locate(DEFAULT_MODEL))


def test_another_process_gets_the_same_vectors_without_running_the_model(new_model, monkeypatch):
    expected = new_model().embed_documents(TEXTS)
    later = new_model()
    monkeypatch.setattr(Graph, "pool", None)
    np.testing.assert_array_equal(later.embed_documents(TEXTS), expected)


def test_an_analysis_keeps_its_documents_but_no_search_and_no_text(new_model, home):
    simcore.analyze(simcore.Corpus.from_texts(TEXTS), "meaning").search("a private worry")
    kept = (home / disk_cache.FILE_NAME).read_bytes()
    assert disk_cache.checksum(TEXTS[1]) in kept
    assert disk_cache.checksum("a private worry") not in kept
    assert b"heron" not in kept


def test_forgetting_erases_those_texts_from_the_file_under_every_model(home):
    disk_cache.keep(b"one model", {"gone": b"first secret", "stays": b"kept"})
    disk_cache.keep(b"another", {"gone": b"second secret"})
    disk_cache.forget(["gone"])
    assert b"secret" not in (home / disk_cache.FILE_NAME).read_bytes()
    assert disk_cache.recall(b"one model", ["gone", "stays"]) == {"stays": b"kept"}
    assert disk_cache.recall(b"another", ["stays"]) == {}


def test_the_oldest_go_when_it_is_full(monkeypatch):
    monkeypatch.setattr(disk_cache, "MOST_ENTRIES", 2)
    for text in "abc":
        disk_cache.keep(b"model", {text: b"numbers"})
    assert list(disk_cache.recall(b"model", "abc")) == ["b", "c"]


def test_a_damaged_file_is_replaced(home):
    home.mkdir()
    (home / disk_cache.FILE_NAME).write_bytes(b"not a database" * 100)
    assert disk_cache.recall(b"model", ["a"]) == {}
    disk_cache.keep(b"model", {"a": b"numbers"})
    assert disk_cache.recall(b"model", ["a"]) == {"a": b"numbers"}


def test_a_folder_that_cannot_be_made_stops_nothing(new_model, home):
    home.write_text("a file is in the way")
    assert new_model().embed_documents(TEXTS).shape == (3, 384)
