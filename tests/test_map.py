"""The map, and the documents that its lasso picks."""

import csv
import subprocess
import sys
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

import simcore
from simcore.calls import Call
from simcore.cli import main
from simcore.render.publishing import Publication
from simcore.render.script import command_words, python_script
from simcore.results.mapping.picking import code_of, ids_in_code, parse_ids, typed_ids
from simcore.results.mapping.regions import heart_of, inside_outline
from simcore.ui.map_answers import dot
from simcore.ui.structure.cluster_choices import linked_keywords, names_parameter
from tests.figure_files import prose_in
from tests.pages import alerts, run_page, view_of
from tests.planted import planted
from tests.serving import ROOT

SONNETS = simcore.sonnets()
PICKED = ["18", "46", "47", "130"]


def nearest_on(table, count):
    places = table[["x", "y"]].to_numpy()
    return np.argsort(cdist(places, places), axis=1)[:, 1 : count + 1]


@pytest.mark.parametrize("missing", [[], ["openTSNE"]])
def test_each_text_lies_among_those_of_its_topic(missing, monkeypatch):
    for module in missing:
        monkeypatch.setitem(sys.modules, module, None)
    corpus = planted([15] * 4, common=6)
    topics = corpus.column("topic")
    assert (topics[nearest_on(simcore.analyze(corpus).map(), 5)] == topics[:, None]).mean() > 0.98


def test_the_share_of_neighbours_kept_is_measured_and_the_order_changes_nothing(standard):
    table = standard.map()
    by_score = standard.neighbors(10).neighbor.to_numpy().reshape(154, 10)
    on_the_map = table.document.to_numpy()[nearest_on(table, 10)]
    kept = np.mean([len(set(one) & set(other)) / 10 for one, other in zip(by_score, on_the_map, strict=True)])
    assert table.attrs["neighbors_kept"] == pytest.approx(kept, abs=0.002) and kept > 0.25
    assert "approximate" in table.attrs["notes"][0]

    backwards = simcore.analyze(SONNETS.take(range(153, -1, -1))).map()
    assert backwards[::-1].reset_index(drop=True).equals(table)


def test_under_style_it_is_the_principal_components_of_the_z_scores():
    random = np.random.default_rng(0)
    counts = random.integers(20, 30, size=(12, 5))
    counts[:6, :2] += [40, -15]
    words = ["upon", "on", "the", "of", "and"]
    with warnings.catch_warnings(action="ignore"):
        table = simcore.analyze(
            simcore.Corpus.from_texts(" ".join(np.repeat(words, row)) for row in counts), "style"
        ).map()

    shares = counts / counts.sum(axis=1, keepdims=True)
    left, strengths, _ = np.linalg.svd((shares - shares.mean(axis=0)) / shares.std(axis=0, ddof=1))
    assert np.abs(table[["x", "y"]].to_numpy()) == pytest.approx(np.abs(left[:, :2] * strengths[:2]), abs=1e-3)
    end = "up" if table.x[0] > 0 else "down"
    assert f"Pulling it {end}: upon." in table.attrs["notes"][2]


@settings(max_examples=15, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from("abcde"), max_size=3).map(" ".join), min_size=1, max_size=7),
    st.sampled_from(["standard", "article", "style", "reuse"]),
)
def test_any_texts_have_places(texts, preset):
    with warnings.catch_warnings(action="ignore"):
        analysis = simcore.analyze(simcore.Corpus.from_texts(texts), preset)
    assert np.isfinite(analysis.map()[["x", "y"]].to_numpy()).sum() == 2 * len(texts)


def test_the_first_page_waits_for_neither_library():
    script = """
import sys
from tests.pages import run_page
assert not run_page("heatmap", {}).exception
assert not {"sklearn", "openTSNE"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def test_an_outline_holds_what_it_goes_round_and_a_label_stands_in_the_crowd():
    places = np.array([[1, 1], [3, 1], [1, 3], [3, 3], [5, 1]])
    letter_l = np.array([[0, 0], [4, 0], [4, 2], [2, 2], [2, 4], [0, 4]])
    assert inside_outline(places, letter_l).tolist() == [0, 1, 2]
    two_parts = np.array([[0, step / 10] for step in range(6)] + [[100, step] for step in range(6)])
    assert heart_of(two_parts)[0] == 0


@settings(max_examples=30, derandomize=True)
@given(st.sets(st.sampled_from(SONNETS.ids), min_size=1), st.lists(st.text('a," \n-', min_size=1), min_size=1))
def test_links_and_flags_give_back_the_ids(picked, odd_ids):
    assert set(ids_in_code(SONNETS, code_of(SONNETS, list(picked)))) == picked
    assert parse_ids([typed_ids(odd_ids)]) == tuple(odd_ids)


def test_a_lasso_is_not_read_against_other_documents_or_in_part():
    code = code_of(SONNETS, PICKED)
    with pytest.raises(simcore.SimcoreError, match="added, removed or renamed"):
        ids_in_code(SONNETS.take([1, 0, *range(2, 154)]), code)
    for damaged in (code[:12], "é", "x"):
        with pytest.raises(simcore.SimcoreError, match="Draw"):
            ids_in_code(SONNETS, damaged)


@pytest.mark.parametrize(
    "call", [Call("map"), Call("pairs"), Call("clusters", own_keywords={"k": 2, "names": {1: "-a b"}})]
)
def test_the_app_the_script_and_the_command_keep_to_the_lasso(call, capsys):
    view = view_of(pick=code_of(SONNETS, PICKED))
    table = view.selection.run(call)
    assert set(table.iloc[:, 0]) <= set(PICKED) and len(table) in (4, 6)

    script = {}
    exec(python_script(view.request, call), script)
    assert script["result"].equals(table)
    capsys.readouterr()
    assert main([*command_words(view.request, call), "--format", "csv"]) == 0
    assert [row[0] for row in csv.reader(capsys.readouterr().out.splitlines()[1:])] == table.iloc[:, 0].tolist()


def test_picking_moves_no_dot_and_the_figure_says_what_is_faint(article):
    picked = article.pick(PICKED)
    assert picked.map(20).set_index("document").equals(article.map(20).set_index("document").loc[PICKED])
    figure = simcore.scatter(picked, 20, k=3, names={1: "$x$ & <y>"})
    words = prose_in(figure.to_bytes("svg"))
    assert "1: $x$ & <y>" in words and "4 of 154 sonnets" in words and "not picked" in words
    selection = view_of(pick=code_of(SONNETS, PICKED)).selection
    assert Publication("scatter", own_keywords={"k": 3}).make(selection).caption == figure.caption


def test_opening_a_dot_outside_the_lasso_drops_the_lasso():
    view = view_of(pick=code_of(SONNETS, PICKED))
    assert dot(view.but(at=17))["changes"] == {"a": "18", "b": None}
    assert dot(view.but(at=18))["changes"] == {"a": "19", "b": None, "pick": None}


def test_a_dot_s_card_names_its_cluster():
    view = view_of(k=4)
    clusters = view.selection.clusters(4)
    number = clusters.numbers[17]
    view = view.but(at=17, names=names_parameter({clusters.names[number - 1]: "<Mine>"}))
    assert f"Cluster {number}: &lt;Mine&gt;" in dot(view)["html"]


def test_a_name_stays_with_its_own_cluster():
    view = view_of(k=4)
    view = view.but(names=names_parameter({view.selection.clusters(4).names[2]: "Mine"}))
    assert linked_keywords(view, view.selection) == {"k": 4, "names": {3: "Mine"}}
    other = view.but(preset="style")
    assert linked_keywords(other, other.selection) == {"k": 4}


@pytest.mark.parametrize("show", ["clusters", "map"])
@pytest.mark.parametrize(
    "params",
    [{"k": "999", "only": "group", "is": "Dark Lady"}, {"preset": "style", "colour": "group"}, {"preset": "reuse"}],
)
def test_the_pages_draw(show, params):
    page = run_page("structure", {"show": show, **params})
    assert not page.exception and not alerts(page)
