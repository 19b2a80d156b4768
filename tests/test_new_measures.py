"""A measure of any range and direction works everywhere, once it is registered."""

import base64
import json
import re

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

import simcore
from simcore.cli import main
from simcore.engine import sweep
from simcore.options import MEASURES
from simcore.results.survey import survey
from simcore.ui import answers
from tests.pages import alerts, run_page, view_of
from tests.planted import are_the_same_groups
from tests.samples import analyze, compare, zipf_texts
from tests.serving import ROOT
from tests.trial_measures import TRIALS

TEXTS = [" ".join(f"w{int(word[1:]) % 40}" for word in text.split()) for text in zipf_texts(230, 30)]
TEXTS += ["w1 " * 900, "w39 w38 w37"]
SIGNS = {"correlation": 1, "manhattan": -1}


@pytest.fixture(params=TRIALS)
def measure(request, monkeypatch):
    monkeypatch.setitem(MEASURES, request.param, TRIALS[request.param])
    return request.param


def expected_matrix(measure):
    counts = np.array([[text.split().count(f"w{n}") for n in range(40)] for text in TEXTS])
    return np.corrcoef(counts) if measure == "correlation" else cdist(counts, counts, "cityblock")


def expected_pairs(measure):
    """Every pair both ways round, closest first."""
    matrix = expected_matrix(measure)
    i, j = np.nonzero(~np.eye(len(matrix), dtype=bool))
    table = pd.DataFrame({"i": i, "j": j, "a": (i + 1).astype(str), "b": (j + 1).astype(str), "score": matrix[i, j]})
    table["closeness"] = SIGNS[measure] * table.score.round(6)
    return table.sort_values(["closeness", "i", "j"], ascending=[False, True, True])


def test_no_pair_vanishes_and_the_closest_come_first(engine, measure, monkeypatch):
    monkeypatch.setattr(sweep, "TILE_CELLS", 5000)
    analysis = analyze(TEXTS, measure=measure)
    np.testing.assert_allclose(analysis.matrix(), expected_matrix(measure), atol=1e-9)

    both_ways = expected_pairs(measure)
    pairs = both_ways[both_ways.i < both_ways.j]
    assert pairs.score.min() < 0 or pairs.score.max() > 900
    assert analysis.pairs()[["a", "b"]].to_numpy().tolist() == pairs[["a", "b"]].to_numpy().tolist()
    assert analysis.pairs(limit=40).b.tolist() == pairs.b[:40].tolist()
    for place in (100, len(pairs) - 30):
        threshold = pairs.iloc[place]
        assert len(analysis.pairs(min_score=threshold.score)) == (pairs.closeness >= threshold.closeness).sum()

    nearest = both_ways.groupby("i").head(5).sort_values("i", kind="stable")
    assert analysis.neighbors(5).neighbor.tolist() == nearest.b.tolist()
    np.testing.assert_allclose(analysis.neighbors(5).score, nearest.score, atol=1e-9)
    assert analysis.neighbors_of("232").neighbor.tolist() == both_ways.b[both_ways.a == "232"].tolist()
    assert analysis.search(TEXTS[8], 1).document[0] == "9"


def test_ranks_are_exact_past_the_end_of_the_scale(engine, measure):
    found = survey(compare(TEXTS, measure=measure), None)
    pairs = expected_pairs(measure).query("i < j")
    assert found.spread.pairs == len(pairs) == found.spread.histogram(50, 0.5)[1].sum()
    for place in (0, 5000, len(pairs) - 1):
        pair = pairs.iloc[place]
        assert found.spread.rank(pair.score) == (pairs.closeness > pair.closeness).sum() + 1
        assert found.spread.score_at(place + 1) == pytest.approx(pair.score, abs=1e-6)
    assert (np.diff(found.levels[pairs.i, pairs.j].astype(int)) <= 0).all()


def test_reasons_add_up_whatever_their_signs(measure):
    why = analyze(TEXTS, measure=measure).explain("231", "232")
    assert why.score == pytest.approx(expected_matrix(measure)[230, 231])
    assert why.terms.contribution.sum() == pytest.approx(why.score)


def test_clusters_groups_and_duplicates_follow_the_direction(measure):
    texts = [f"a a a b c{n}" for n in range(6)] + [f"x x x y z{n}" for n in range(6)] + ["p q r s t u v w"] * 2
    corpus = simcore.load(pd.DataFrame({"text": texts, "kind": list("aaaaaaxxxxxxpp")}))
    analysis = simcore.analyze(corpus, measure=measure)
    for method in ("kmeans", "ward"):
        assert are_the_same_groups(analysis.clusters(3, method=method).cluster, corpus.column("kind"))
    assert (analysis.groups("kind").p[:2] < 0.01).all()
    assert analysis.duplicates({"correlation": 0.99, "manhattan": 1}[measure]).document.tolist() == ["13", "14"]
    assert analysis.duplicates().set.nunique() == 3


def test_every_command_takes_it(measure, capsys, tmp_path):
    lines = ["matrix", "pairs --limit 9 --shared-words 2", "neighbors", "duplicates", "clusters", "groups group"]
    lines += ["explain 46 47", "terms 1", "search rose", "report"]
    for line in lines:
        command, *rest = line.split()
        assert main([command, "sonnets", *rest, "--measure", measure]) == 0
        printed = capsys.readouterr().out
    assert "The score is the" in printed
    main(["explain", "sonnets", "46", "47", "--measure", measure, "--format", "json"])
    expected = simcore.analyze(simcore.sonnets(), measure=measure).matrix()["46"]["47"]
    assert json.loads(capsys.readouterr().out)["score"] == pytest.approx(expected)


@pytest.mark.parametrize("page", ["heatmap", "compare", "document", "clusters", "map", "tree", "network", "groups"])
def test_every_page_takes_it(measure, page):
    params = {"measure": measure, "n": "3", "only": "group", "is": "Dark Lady"}
    if page in ("clusters", "map", "tree", "network", "groups"):
        page, params = "structure", params | {"show": page}
    app = run_page(page, params)
    assert not app.exception and not alerts(app)
    assert any(f"<span>{measure}</span>" in element.proto.body for element in app.get("html"))


def test_the_heatmap_fades_exactly_the_pairs_that_it_does_not_count(measure):
    frame = answers.frames(view_of(measure=measure, stops=10))["frames"][0]
    levels = np.frombuffer(base64.b64decode(frame["cells"]), np.uint8).reshape(154, 154)[np.triu_indices(154, 1)]
    analysis = simcore.analyze(simcore.sonnets(), "article", measure=measure)
    steps = frame["threshold"]
    assert len(set(steps["pairs"])) > 10
    for step in range(1, 100, 7):
        passing = len(analysis.pairs(10, min_score=float(steps["labels"][step])))
        assert steps["pairs"][step] == passing == (levels >= steps["fadeBelow"][step]).sum()


def test_meaning_is_not_blended_with_another_scale(measure):
    with pytest.raises(simcore.SimcoreError, match="Meaning blends with scores from 0 to 1"):
        analyze(TEXTS, "meaning", measure=measure)


def test_the_manual_s_example_of_a_new_measure(tmp_path, monkeypatch):
    manual = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    (tmp_path / "dice.py").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(MEASURES, "dice", "dice:Dice")
    why = analyze(["a b c", "b c d e"], measure="dice").explain("1", "2")
    assert why.terms.contribution.tolist() == pytest.approx([2 / 7, 2 / 7])
