"""Count, picture, list, rank and export describe the same pairs."""

import numpy as np
import pytest

from simcore.calls import Call
from simcore.errors import SimcoreError
from simcore.options import PRESETS, Options
from simcore.ui import answers
from simcore.ui.kinds import KINDS, Kind, kind_of
from tests.pages import run_page, view_of


@pytest.mark.parametrize("limit", [{"across": "group"}, {"within": "group"}])
def test_the_count_and_the_picture_are_of_the_kept_pairs(limit):
    selection = view_of(min=0.26, **limit).selection
    exported = selection.run(Call("pairs"))
    assert selection.survey.spread.reaching(0.26) == len(exported) < 23

    rows, columns = np.nonzero(selection.drawn_survey.levels[::9, ::9])
    ids = selection.corpus.ids[::9]
    assert len(rows) and all(selection.keeps(ids[row], ids[column]) for row, column in zip(rows, columns, strict=True))
    assert selection.keeps("1", "2") == ("within" in limit)


def test_a_pair_that_the_limit_leaves_out_has_no_rank():
    assert "Not ranked" in answers.ranks(view_of(a=46, b=47, across="group"))["rank"]
    assert "Rank 1 of" in answers.ranks(view_of(a=46, b=47, within="group"))["rank"]


def test_a_pooled_cell_names_the_kept_pair_whose_colour_it_has():
    square = {"row": 0, "column": 0, "rowStep": 20, "columnStep": 20}
    assert answers.cell(view_of(**square))["ids"] == ["13", "16"]
    view = view_of(across="group", **square)
    assert view.selection.keeps(*answers.cell(view)["ids"])


def test_the_list_ends_where_the_survey_does():
    found = answers.ranks(view_of(listed=1000))
    assert "1,000 of 11,781" in found["closest"] and "The list ends here" in found["closest"]
    assert "longer" not in found


@pytest.mark.parametrize(
    ("change", "dropped"),
    [
        ({"preset": "themes", "ignore": "eye"}, set()),
        ({"within": "group"}, set()),
        ({"across": "group"}, {"a", "b"}),
        ({"only": "group", "is": "Fair Youth"}, {"zoom"}),
        ({"only": "group", "is": "Dark Lady"}, {"a", "b", "zoom"}),
        ({"order": "cluster"}, {"zoom"}),
    ],
)
def test_a_change_drops_only_what_it_leaves_without_a_meaning(change, dropped):
    view = view_of(a=46, b=47, n=30, min=0.2, zoom="10,10,40")
    assert set(view.params.texts) - set(view.changed(change).params.texts) == dropped


def test_a_zoom_is_moved_inside_the_heatmap_and_nonsense_is_refused():
    assert view_of(zoom="150,0,20").zoom == (134, 0, 20)
    assert view_of(zoom="0,0,500").zoom is None
    for nonsense in ("1,2", "1,2,nan", "-1,2,3", "a,b,c"):
        with pytest.raises(SimcoreError, match="zoom cannot be"):
            _ = view_of(zoom=nonsense).zoom


def test_each_preset_belongs_to_one_kind_of_likeness():
    assert sorted(preset for kind in KINDS.values() for preset in kind.presets) == sorted(PRESETS)
    for name, kind in KINDS.items():
        assert {kind_of(Options.create(preset)) for preset in kind.presets} == {name}
    assert kind_of(Options.create("themes", vectors="words.vec")) == "meaning"


def test_a_third_kind_of_likeness_is_one_entry(monkeypatch):
    monkeypatch.setitem(PRESETS, "sets", {"measure": "jaccard"})
    monkeypatch.setitem(KINDS, "sets", Kind("Sets", "Do they have the same words?", ("sets",), ("jaccard",)))
    app = run_page("heatmap", {"measure": "count-cosine"})
    app.button_group("control-kind").set_value("sets").run()
    assert not app.exception and app.button_group("control-kind").value == "sets"
    assert "measure" not in app.query_params and "jaccard" not in KINDS["words"].measures()
