"""The smaller figures of pages and tables, each against the matrix that it comes from."""

import numpy as np
import pytest

from simcore.engine.scale import Scale
from simcore.render import legend
from simcore.results.cells import strongest_pair
from simcore.results.groups import compare_groups
from simcore.results.neighbors import rank_among_neighbors
from simcore.results.network import Network
from simcore.results.spread import Spread
from simcore.results.survey import survey
from tests.pages import view_of
from tests.samples import analyze, compare


def test_neighbours_are_ranked_from_one(standard):
    assert standard.neighbors(3)["rank"][:4].tolist() == [1, 2, 3, 1]
    assert standard.neighbors_of("1")["rank"].tolist() == list(range(1, 154))


def test_a_text_s_place_among_another_s_neighbours(standard, sonnets):
    matrix = standard.matrix()
    places = [rank_among_neighbors(compare(sonnets), a, b, None) for a, b in [("1", "18"), ("18", "1")]]
    assert places == [(matrix[b] > matrix[b][a]).sum() for a, b in [("1", "18"), ("18", "1")]]
    assert places[0] != places[1]


def test_duplicates_begin_at_nine_tenths():
    words = [f"w{number}" for number in range(100)]
    others = [word.replace("w", "x") for word in words]
    texts = [" ".join(each) for each in (words, words[:90], others, others[:89])]
    assert analyze(texts, measure="jaccard").duplicates().document.tolist() == ["1", "2"]


def test_a_pooled_cell_stands_for_its_strongest_pair(standard, sonnets):
    rows, columns = np.arange(40, 50), np.arange(44, 54)
    scores = standard.matrix().to_numpy() - np.eye(154)
    cell = strongest_pair(compare(sonnets), rows, columns, None)
    assert cell.score == scores[np.ix_(rows, columns)].max() == scores[cell.row, cell.column]
    assert strongest_pair(compare(sonnets), rows[:1], rows[:1], None) is None


def test_a_pair_that_scores_0_ranks_last_as_n_grows(article):
    selection = view_of().selection
    scores = selection.scores_at("1", "18", [1, 50])
    assert scores == pytest.approx([0, article.matrix(50)["1"]["18"]])
    assert selection.ranks_at("1", "18", [1, 50]) == [11781, len(article.pairs(50, min_score=scores[1]))]


def test_the_network_draws_a_pair_that_just_reaches_the_threshold():
    comparison = compare(["a b", "a b c d", "a x y z"], measure="jaccard")
    network = Network.of(comparison, survey(comparison, None).best, None, None)
    assert network.edges(0.5).scores.tolist() == [0.5]
    assert network.edges(0.2).scores.tolist() == [0.5, 0.2]


def test_the_means_between_groups(standard, sonnets):
    group = sonnets.metadata.group
    means = compare_groups(compare(sonnets), sonnets.column("group"), None).means
    between = standard.matrix().loc[group == "Procreation", group == "Dark Lady"]
    assert means.loc["Procreation", "Dark Lady"] == pytest.approx(between.to_numpy().mean(), abs=1e-6)


@pytest.mark.parametrize(
    ("scale", "ends"), [(Scale(0, 1), ["≤ 0.20", "≥ 0.60"]), (Scale(0, 1, is_distance=True), ["≥ 0.80", "≤ 0.40"])]
)
def test_each_end_of_the_colour_key_stands_for_the_scores_beyond_it(scale, ends):
    spread = Spread.of(scale, np.array([0]), np.array([1]))
    assert legend.colour_key(spread, legend.ColourRange(0.2, 0.6))["ends"] == ends


def test_a_word_that_the_corpus_lacks_weighs_as_its_rarest(tmp_path):
    (tmp_path / "v.txt").write_text("doctor 1 0\ncar 0 1\nphysician 1 0\n")
    analysis = analyze(["doctor", "car", "car", "car"], vectors=tmp_path / "v.txt")
    assert analysis.search("physician car").equals(analysis.search("doctor car"))
