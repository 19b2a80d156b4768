"""Saved figures show the selection, and say which it is."""

import doctest
import io
from itertools import combinations, pairwise

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy.cluster import hierarchy

import simcore
from simcore.options import Options
from simcore.render import charts, palette
from simcore.render.colouring import Colouring
from simcore.render.figures.chart import chart_figure
from simcore.render.figures.dendrogram import dendrogram_figure
from simcore.render.figures.heatmap import heatmap_figure
from simcore.render.figures.network import network_figure
from simcore.render.network_shape import NetworkShape
from simcore.render.tree_shape import TreeShape
from simcore.request import Origin, Request
from simcore.selection import OneJobCache, Selection
from tests.figure_files import cell_colours, prose_in, texts_in
from tests.pages import view_of

DARK_LADY = {"only": "group", "is": "Dark Lady", "order": "cluster", "min": 0.12}


def selection_of(ids):
    texts = {name: f"red rose word{number} kind{number % 3}" for number, name in enumerate(ids)}
    return Selection(Request(Origin(None), Options.create()), simcore.Corpus.from_texts(texts), OneJobCache())


def test_the_heatmap_has_the_selection_s_order_fading_and_names(article):
    selection = view_of(**DARK_LADY).selection
    svg = heatmap_figure(selection, "My title").to_bytes("svg")
    ids = list(selection.corpus.ids_at(selection.drawn_grid.rows))
    assert texts_in(svg)[:52] == ids + ids != sorted(ids) * 2

    passes = article.matrix(20).loc[ids, ids].to_numpy() >= 0.12
    distance_from_palest = np.abs(cell_colours(svg, 26, 26) - palette.channels(palette.SCALE[0].light)).max(axis=2)
    assert np.array_equal(distance_from_palest > 30, passes)
    count = f"{np.triu(passes, 1).sum()} of 325 pairs"
    for phrase in ("My title", "26 of 154 sonnets", "“Dark Lady”", "article", "top 20 words", "clusters", count):
        assert phrase in prose_in(svg)


def test_a_window_keeps_its_cells_and_labels():
    selection = view_of(only="group", **{"is": "Dark Lady"}).selection
    whole = cell_colours(heatmap_figure(selection).to_bytes("svg"), 26, 26)
    svg = heatmap_figure(selection, rows=slice(2, 5), columns=slice(4, 9)).to_bytes("svg")
    assert np.array_equal(cell_colours(svg, 3, 5), whole[2:5, 4:9])
    assert texts_in(svg)[:8] == ["129", "130", "131", "131", "132", "133", "134", "135"]
    assert "rows 3 to 5 and columns 5 to 9, of 26" in prose_in(svg)


@pytest.mark.parametrize(("size", "stride"), [(200, 1), (300, 4)])
def test_every_row_is_labelled_where_there_is_room(size, stride):
    ids = [f"d{number}" for number in range(size)]
    svg = heatmap_figure(selection_of(ids)).to_bytes("svg")
    assert [text for text in texts_in(svg) if text in ids] == ids[::stride] * 2
    assert (f"One row in {stride} is labelled" in prose_in(svg)) == (stride > 1)


@pytest.mark.filterwarnings("error")
def test_ids_and_titles_stay_text():
    ids = ["$a_1$ and $\\frac", "<b>&amp;", "שיר השירים", "第一章", "bell\x07"]
    figure = heatmap_figure(selection_of(ids), "From $5 to $6")
    texts = texts_in(figure.to_bytes("svg"))
    assert texts[:5] == [*ids[:4], "bell"]
    assert "From $5 to $6" in texts


def test_a_character_that_no_font_has_is_named(tmp_path):
    figure = heatmap_figure(selection_of(["Ωμέγα", "unassigned \u0378"]))
    with pytest.warns(UserWarning, match=r"no installed font has \(U\+0378\)"):
        figure.save(tmp_path / "figure.png")
    assert figure.printed("svg").notes == []


def test_a_png_is_at_print_resolution_and_no_other_ending_is_taken(tmp_path):
    figure = heatmap_figure(selection_of("abc"))
    image = Image.open(io.BytesIO(figure.to_bytes("png")))
    assert round(image.info["dpi"][0]) == 300 and image.width > 2000
    with pytest.raises(simcore.SimcoreError, match=r"\.svg or \.png"):
        figure.save(tmp_path / "figure.jpg")


@pytest.mark.filterwarnings("error")
def test_users_words_stay_text_in_every_figure():
    ids = ["$a$", "<b>x</b>", "_low", "a\x07b"]
    selection = selection_of(ids).but(min_score=0.01)
    words = pd.DataFrame([[1, 2, 3, 4], [4, 3, 2, 1]], index=["A", "B"], columns=ids)
    for figure in (dendrogram_figure(selection), network_figure(selection), chart_figure(charts.vector_bars(words))):
        assert {*ids[:3], "a b"} <= set(texts_in(figure.to_bytes("svg")))


def test_the_dendrogram_has_scipy_s_branches_and_every_leaf():
    selection = view_of().selection
    shape = TreeShape.of(selection, Colouring.by_cluster(selection, 8, 1))
    expected = hierarchy.dendrogram(selection.tree.links, no_plot=True)
    theirs = []
    for places, heights in zip(expected["icoord"], expected["dcoord"], strict=True):
        theirs.append([*np.array(places) / 10, *shape.rises_of(np.array(heights))])
    ours = [np.array(branch.corners).T.ravel().tolist() for branch in shape.branches()]
    np.testing.assert_allclose(sorted(ours), sorted(theirs))
    cut_through = [branch for branch in shape.branches() if branch.corners[1][1] > shape.cut_rise]
    assert [branch.colour for branch in cut_through] == [-1] * 7

    svg = dendrogram_figure(selection, 8).to_bytes("svg")
    assert " ".join(str(leaf + 1) for leaf in expected["leaves"]) in prose_in(svg)
    assert "into 8 clusters" in prose_in(svg)


@pytest.mark.parametrize("k", [9, 20, 21, 60])
def test_neighbouring_clusters_differ_in_colour(k):
    selection = view_of().selection
    bands = TreeShape.of(selection, Colouring.by_cluster(selection, k, 1)).bands()
    colours = [palette.group_colour(band.colour) for band in bands]
    assert len(set(colours)) == min(k, 20)
    assert all(one != following for one, following in pairwise(colours))

    network = NetworkShape.of(selection.but(min_score=0.01), k=k)
    colouring = network.colouring
    for edge in network.edges:
        share_a_cluster = colouring.groups[edge.first] == colouring.groups[edge.second]
        assert (colouring.colour_of(edge.first) == colouring.colour_of(edge.second)) == share_a_cluster


def test_no_label_of_the_network_covers_another():
    shape = NetworkShape.of(view_of(min=0.05).selection)
    assert 100 < len(shape.label_of) < 154
    for one, other in combinations(shape.label_of.values(), 2):
        across, down = np.abs(np.subtract(one.centre, other.centre))
        assert down >= 10 or across >= 3 * (len(one.text) + len(other.text))


@pytest.mark.parametrize("texts", [["same"] * 3, ["red", "blue"]])
def test_figures_of_texts_with_nothing_to_tell_apart(texts):
    analysis = simcore.analyze(simcore.Corpus.from_texts(texts))
    figures = [make(analysis) for make in (simcore.heatmap, simcore.dendrogram, simcore.network, simcore.histogram)]
    figures += [simcore.pair_chart(analysis, "1", "2", chart=chart) for chart in ("words", "among", "scores", "ranks")]
    for figure in figures:
        svg = figure.to_bytes("svg")
        assert f"{len(texts)} documents" in prose_in(svg) and b"nan" not in svg.split(b"base64")[0]


@pytest.mark.parametrize(
    "name", ["heatmap", "dendrogram", "network", "histogram", "pair_chart", "pair_report", "report"]
)
def test_each_call_s_help_has_an_example_that_holds(standard, name):
    [example] = doctest.DocTestFinder().find(getattr(simcore, name), globs={"analysis": standard, "simcore": simcore})
    assert doctest.DocTestRunner().run(example) == (0, 1)


def test_every_cluster_is_named_however_small():
    selection = view_of().selection
    names = Colouring.by_cluster(selection, 80, 3).names
    assert set(names) <= set(texts_in(dendrogram_figure(selection, 80).to_bytes("svg")))
    assert "The 89 largest are named" in dendrogram_figure(selection, 120).caption


def test_a_neighbourhood_may_be_named_by_a_number(standard):
    assert "Sonnet 18 and its 99 nearest" in simcore.heatmap(standard, near=18).caption
    assert "Sonnet 18 and its 99 nearest" in simcore.report(standard, near=18, limit=1).html


@pytest.mark.parametrize("window", [(0, 20), 5, 500, "0:20", None, slice(0.5, 9), slice(0, 9, 0)])
def test_a_window_that_is_no_slice_of_places_is_refused(standard, window):
    with pytest.raises(simcore.SimcoreError, match="rows cannot be"):
        simcore.heatmap(standard, rows=window)
