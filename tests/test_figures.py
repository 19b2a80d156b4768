"""Saved figures show the selection, and say which it is."""

import io

import numpy as np
import pytest
from PIL import Image

import simcore
from simcore.options import Options
from simcore.render import palette
from simcore.render.figures.heatmap import heatmap_figure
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
    ids = list(selection.corpus.ids_at(selection.drawn_order))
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
    assert (f"One in {stride} is labelled" in prose_in(svg)) == (stride > 1)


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
