"""These run the real default model, and download it if need be."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from simcore.corpus import sonnets
from simcore.embedding import model as model_module
from simcore.embedding.files import locate
from simcore.embedding.graph import Graph
from simcore.embedding.model import SentenceModel, load_model
from simcore.embedding.settings import POOLING, parse_settings
from simcore.errors import SimcoreError
from simcore.runtime.progress import listening
from tests import needs

NAME = "Xenova/all-MiniLM-L6-v2"
POEMS = sonnets().texts
DOCTOR = "The doctor bought a car."
# The first three numbers from sentence-transformers 6.3 for DOCTOR and for sonnet 18, which has 155 tokens.
REFERENCE = {
    "mean": [[-0.042927, 0.137355, 0.002912], [0.005182, 0.057611, 0.091573]],
    "cls": [[-0.013591, 0.042632, 0.032356], [0.02778, 0.028054, 0.05068]],
    "max": [[0.000857, 0.089904, 0.024108], [0.029656, 0.043504, 0.045903]],
}


@pytest.fixture(scope="module")
def files():
    load_model(NAME)
    return locate(NAME)


@pytest.fixture
def model(files):
    return SentenceModel(files)


@pytest.fixture
def folder(files, tmp_path):
    """Makes a copy of the default model with the given JSON files added or replaced."""

    def folder(changes):
        shutil.copy(files.graph, tmp_path / "model.onnx")
        for name in ("tokenizer.json", "config.json"):
            shutil.copy(files.tokenizer.with_name(name), tmp_path)
        for name, content in changes.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
        return str(tmp_path)

    yield folder
    (tmp_path / "model.onnx").unlink(missing_ok=True)


@pytest.fixture
def rows_run(model, monkeypatch):
    rows, pool = [], Graph.pool
    monkeypatch.setattr(Graph, "pool", lambda self, ids: rows.extend(ids.tolist()) or pool(self, ids))
    return rows


def test_the_default_agrees_with_sentence_transformers(model):
    vectors = model.embed([DOCTOR, POEMS[17], "A physician purchased an automobile."])
    np.testing.assert_allclose(vectors[:2, :3], REFERENCE["mean"], atol=5e-6)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-6)
    assert vectors.dtype == np.float32
    assert vectors[0] @ vectors[2] > 0.8


@pytest.mark.parametrize(
    ("pooling", "changes"),
    [
        ("mean", {}),
        ("cls", {POOLING: {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}}),
        ("max", {POOLING: {"pooling_mode": "max"}}),
    ],
)
def test_a_folder_is_pooled_as_it_says(folder, pooling, changes):
    vectors = load_model(folder(changes)).embed([DOCTOR, POEMS[17]])
    np.testing.assert_allclose(vectors[:, :3], REFERENCE[pooling], atol=5e-6)


def test_prompt_lower_casing_and_truncated_dimensions(files, folder, model):
    cased = json.loads(files.tokenizer.read_bytes())
    cased["normalizer"]["lowercase"] = False
    general = {"prompts": {"q": "Query: "}, "default_prompt_name": "q", "truncate_dim": 100}
    changes = {
        "tokenizer.json": cased,
        POOLING: {},
        "sentence_bert_config.json": {"do_lower_case": True},
        "config_sentence_transformers.json": general,
    }
    vector, blank = load_model(folder(changes)).embed([DOCTOR, " "])
    expected = model.embed(["query: " + DOCTOR])[0, :100]
    np.testing.assert_allclose(vector, expected / np.linalg.norm(expected), atol=1e-6)
    assert not blank.any()


def test_blank_texts_are_zero_and_odd_ones_are_not(model):
    vectors = model.embed(["", " \n", "\u200b", "half \ud83d emoji", "?", "x" * 20_000, "中" * 600])
    assert vectors.any(axis=1).tolist() == [False] * 3 + [True] * 4
    assert model.embed([]).shape == (0, 384)


def test_a_vector_does_not_depend_on_the_batch(files, model):
    texts = [*POEMS[0].splitlines(), *POEMS[1].splitlines(), POEMS[2], "\n".join(POEMS[3:6])]
    together = SentenceModel(files).embed(texts)
    np.testing.assert_allclose([model.embed([text])[0] for text in texts], together, atol=1e-6)


def test_a_long_text_is_read_to_its_end(model, rows_run):
    model.embed(POEMS[:6])
    tokens = sorted(token for row in rows_run for token in row[1:-1])
    rows_run.clear()
    model.embed(["\n".join(POEMS[:6])])
    assert sorted(token for row in rows_run for token in row[1:-1]) == tokens
    assert all(len(row) <= 256 and (row[0], row[-1]) == (101, 102) for row in rows_run)


@pytest.mark.parametrize(("words", "lengths"), [(254, [256]), (255, [129, 130])])
def test_cutting_starts_just_past_the_limit(model, rows_run, words, lengths):
    model.embed(["cat " * words])
    assert sorted(map(len, rows_run)) == lengths


def test_pieces_count_by_their_length(model):
    first, second = "Cat " + "cat " * 198 + "!", "Tax " + "tax " * 98 + "!"
    vectors = model.embed([first, second, f"{first} {second}"])
    expected = 200 * vectors[0] + 100 * vectors[1]
    np.testing.assert_allclose(vectors[2], expected / np.linalg.norm(expected), atol=1e-6)


def test_each_text_is_embedded_once(model, rows_run):
    first = model.embed(["cat", "dog", "cat"])
    expected = first.copy()
    first[:] = 0
    np.testing.assert_array_equal(model.embed(["cat", "dog", "cat", "eel"])[:3], expected)
    assert len(rows_run) == 3
    assert expected[2].any()


def test_the_cache_is_bounded(files, rows_run):
    small = SentenceModel(files, cache_bytes=4000)
    rows_run.clear()
    for _ in range(2):
        small.embed(["cat", "dog", "eel"])
    assert len(rows_run) == 4


def test_progress_rises_to_one_across_rounds(files, model, monkeypatch):
    expected = SentenceModel(files).embed(POEMS[:6])
    monkeypatch.setattr(model_module, "_ROUND_CHARACTERS", 1000)
    fractions = []
    with listening(lambda task, fraction: fractions.append(fraction)):
        np.testing.assert_allclose(model.embed(POEMS[:6]), expected, atol=1e-6)
    assert fractions == sorted(fractions) and (fractions[0], fractions[-1]) == (0, 1)


def test_an_interruption_stops_the_work_and_keeps_what_is_done(model, rows_run, monkeypatch):
    def interrupt(task, fraction):
        if fraction > 0:
            raise KeyboardInterrupt

    monkeypatch.setattr(model_module, "thread_count", lambda: 2)
    with pytest.raises(KeyboardInterrupt), listening(interrupt):
        model.embed(POEMS)
    stopped_at = len(rows_run)
    assert stopped_at < len(POEMS)
    model.embed(POEMS[:1])
    assert len(rows_run) == stopped_at


def test_threads_share_one_model(folder, model):
    name = folder({})
    with ThreadPoolExecutor(4) as pool:
        models = list(pool.map(load_model, [name] * 4))
        vectors = list(pool.map(lambda poem: models[0].embed([poem])[0], POEMS[:4]))
    assert len(set(models)) == 1
    np.testing.assert_allclose(vectors, model.embed(POEMS[:4]), atol=1e-6)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"model.onnx": "version https://git-lfs"}, r"model\.onnx is damaged"),
        ({"tokenizer.json": "{"}, r"tokenizer\.json is damaged"),
        ({POOLING: "{"}, r"config\.json cannot be read"),
        ({POOLING: []}, "malformed"),
        ({"config.json": {}}, "does not say how to pool"),
        ({"modules.json": [{"type": "sentence_transformers.models.Dense"}]}, "has a Dense module"),
        ({POOLING: {"pooling_mode_lasttoken": True}}, "pools by lasttoken"),
        ({POOLING: {"pooling_mode": ["cls", "mean"]}}, "pools by cls and mean"),
        ({"sentence_bert_config.json": {"max_seq_length": 2}}, "no room for text"),
        ({"sentence_bert_config.json": {"max_seq_length": 600}}, "failed on a text of 552 tokens"),
    ],
)
def test_what_cannot_be_honoured_is_refused(folder, changes, message):
    with pytest.raises(SimcoreError, match=message):
        load_model(folder(changes)).embed(["cat " * 550])


def test_a_folder_without_onnx_is_explained(tmp_path):
    needs.model()
    with pytest.raises(SimcoreError, match="has no ONNX file"):
        load_model(str(tmp_path))


@pytest.mark.parametrize(("stated", "limit"), [(512, 512), (1e30, 514)])
def test_without_its_own_limit_a_model_has_the_encoders(stated, limit):
    files = {"tokenizer_config.json": {"model_max_length": stated}, "config.json": {"max_position_embeddings": 514}}
    assert parse_settings("model", files | {POOLING: {}}).max_tokens == limit
