"""This set against that set, in the library, the commands and links."""

from base64 import b64decode

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import simcore
from simcore import selection
from simcore.calls import Call
from simcore.cli import main
from simcore.engine import sweep
from simcore.render import palette, picture
from simcore.render.script import command_words, python_script
from simcore.results import filters, pairs, survey
from simcore.results.levels import GRAINS, LEVEL_STARTS
from simcore.results.pair_limit import PairLimit
from simcore.results.sets import Sets, Side, choices
from simcore.results.values import as_ranges, ordered_values
from simcore.ui import answers
from simcore.ui.downloads import exports
from simcore.ui.params import Params
from simcore.ui.set_params import read_sets, set_params
from tests.figure_files import cell_colours, prose_in, texts_in
from tests.keeping import kept
from tests.pages import run_page, view_of
from tests.samples import compare, option_sets, top_ns, zipf_texts

pytestmark = pytest.mark.filterwarnings("ignore:.*scores 0 against")

# Each document is a row, a column, both or neither, and has a group or none.
layouts = st.lists(st.tuples(st.sampled_from("rcbn"), st.sampled_from(["x", "y", "z", ""])), max_size=20).flatmap(
    lambda more: st.permutations([("r", "x"), ("c", "y"), *more])
)


def laid_out(layout):
    ids = [f"d{number}" for number in range(len(layout))]
    corpus = simcore.Corpus(ids, zipf_texts(len(ids), 6), pd.DataFrame(layout, columns=["role", "group"]))
    rows = list(corpus.metadata.index[corpus.metadata.role.isin(["r", "b"])])
    columns = list(corpus.metadata.index[corpus.metadata.role.isin(["c", "b"])])
    return corpus, rows, columns


@given(layouts, option_sets, top_ns)
def test_the_answers_are_those_of_all_pairs_that_have_a_row_and_a_column(engine, layout, options, top_n):
    corpus, rows, columns = laid_out(layout)
    analysis = simcore.analyze(corpus, **options)
    narrowed = analysis.compare(rows, columns)
    every = analysis.pairs(top_n)
    is_upright = every.a.isin(rows) & every.b.isin(columns)
    is_wanted = is_upright | (every.b.isin(rows) & every.a.isin(columns))
    turned = every.assign(a=every.a.where(is_upright, every.b), b=every.b.where(is_upright, every.a))
    first, second = (corpus.metadata.group[every[side]].to_numpy() for side in "ab")
    have_groups = (first != "") & (second != "")
    limits = [
        ({}, True),
        ({"across": "group"}, have_groups & (first != second)),
        ({"within": "group"}, have_groups & (first == second)),
    ]
    near = analysis.neighbors(len(corpus), top_n)
    near = near[near.document.isin(rows) & near.neighbor.isin(columns)].groupby("document").head(2)
    near = near.assign(rank=near.groupby("document").cumcount() + 1).reset_index(drop=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sweep, "TILE_CELLS", 20)
        patch.setattr(sweep, "TILE_COLUMNS", 7)
        for limit, is_kept in limits:
            expected = turned[is_wanted & is_kept].reset_index(drop=True)
            pd.testing.assert_frame_equal(narrowed.pairs(top_n, **limit), expected, atol=1e-11)
        pd.testing.assert_frame_equal(narrowed.matrix(top_n), analysis.matrix(top_n).loc[rows, columns], atol=1e-11)
        pd.testing.assert_frame_equal(narrowed.neighbors(2, top_n), near, atol=1e-11)


@given(layouts, st.sampled_from(["", "across", "within"]))
def test_a_limit_keeps_the_pairs_of_its_region_and_of_its_batches(layout, kind):
    corpus, rows, columns = laid_out(layout)
    limit = PairLimit(kind, "group", Sets.of_arguments(corpus, rows, columns))
    region = limit.region(corpus)
    times_scored = np.zeros((len(corpus), len(corpus)), dtype=int)
    for column, start, stop in zip(region.columns, region.starts, region.stops, strict=True):
        times_scored[region.rows[start:stop], column] += 1
    assert np.array_equal(times_scored + times_scored.T, limit.keeps(corpus, *np.indices(times_scored.shape)))

    is_in_a_batch = np.zeros_like(times_scored)
    for documents, sides in limit.batches(corpus):
        is_in_a_batch[np.ix_(documents, documents)] |= sides[:, None] != sides
    assert np.array_equal(is_in_a_batch, times_scored + times_scored.T)


@pytest.fixture(scope="module")
def essays():
    """Six weeks, out of order, of 40 essays. The last of week 10 copies the first of week 2."""
    texts = zipf_texts(240)
    weeks = np.repeat(["2", "1", "3", "9", "11", "10"], 40)
    texts[-1] = texts[0]
    texts[-2] = texts[-3]
    texts[41] = texts[40]
    ids = [f"essay, {number}.txt" for number in range(240)]
    return simcore.Corpus(ids, texts, pd.DataFrame({"week": weeks, "desk": list("abcd") * 60}))


def test_new_against_new_is_kept_and_old_against_old_is_not(essays):
    analysis = simcore.analyze(essays)
    copies = analysis.compare({"week": 10}).duplicates(0.999)
    assert copies.document.tolist() == [essays.ids[number] for number in (0, 239, 237, 238)]
    assert len(analysis.compare({"week": 10}).pairs()) == 40 * 200 + 40 * 39 / 2
    only_new_against_old = analysis.compare({"week": 10}, "others").pairs(min_score=0.999)
    assert only_new_against_old[["a", "b"]].to_numpy().tolist() == [[essays.ids[239], essays.ids[0]]]


@pytest.mark.parametrize("keywords", [{}, {"across": "desk"}, {"within": "desk"}])
def test_the_cells_that_are_scored_are_few_more_than_those_wanted(keywords):
    metadata = pd.DataFrame({"desk": list("abcd") * 1500})
    corpus = simcore.Corpus([str(number) for number in range(6000)], ["word"] * 6000, metadata)
    limit = PairLimit.of(keywords.get("across"), keywords.get("within"), Sets.of_arguments(corpus, "100..139", "all"))
    job = compare(corpus).job(None, limit)
    cells = []
    sweep.sweep(job, [lambda tile: cells.append(tile.closeness.size)])
    assert job.region.pair_count <= sum(cells) < 1.6 * job.region.pair_count < 1.6 * 40 * 6000


def test_size_limits_go_by_the_cells(essays, monkeypatch):
    for module in (selection, survey):
        monkeypatch.setattr(module, "MAX_CELLS", 40 * 240)
    monkeypatch.setattr(pairs, "MAX_MATRIX", 100)
    token = kept(essays)
    assert view_of(corpus=token, these=10, these_in="week").selection.drawn_grid.shape == (40, 240)
    assert simcore.analyze(essays).compare({"week": 10}).matrix().shape == (40, 240)
    with pytest.raises(simcore.SimcoreError, match="A matrix of 80 by 240"):
        simcore.analyze(essays).compare({"week": "10..11"}).matrix()

    monkeypatch.setattr(filters, "NEIGHBORHOOD", 20)
    too_large = view_of(corpus=token, these="9..11", these_in="week", against="others").selection
    axes = picture.axes(too_large, None)
    assert (axes["ids"][0], axes["columns"]["ids"][0]) == (essays.ids[239], essays.ids[0])
    assert too_large.drawn_grid.shape == (20, 19)


@pytest.mark.parametrize(
    ("cells", "ordered"),
    [
        (["3", "", "10", "-1", "3"], ["-1", "3", "10"]),
        (["Week 10", "Week 9"], ["Week 9", "Week 10"]),
        (["2024-03-01", "2023-12-24"], ["2023-12-24", "2024-03-01"]),
        (["Ge", "Ge", "Exo", "1Sm", "1Sm"], ["Ge", "Exo", "1Sm"]),
        (["Sales", "IT", "finance"] * 3, ["finance", "IT", "Sales"]),
        (["", ""], []),
    ],
)
def test_the_order_of_a_column_s_values(cells, ordered):
    assert ordered_values(np.array(cells, dtype=object)) == ordered


awkward_names = st.lists(st.sampled_from(["a", ".", "..", ",", '"', "=", "\n", "all", "others"]), min_size=1).map(
    "".join
)


@given(st.lists(awkward_names, min_size=2, max_size=8, unique=True), st.data())
def test_any_names_survive_a_link_the_flags_and_a_script(names, data):
    corpus = simcore.Corpus(names, ["word"] * len(names), pd.DataFrame({"k=": names}))
    sides = []
    for _ in range(2):
        column = data.draw(st.sampled_from([None, "k="]))
        wanted = data.draw(st.sets(st.sampled_from(names), min_size=1))
        sides.append(Side.of(corpus, column, as_ranges(wanted, choices(corpus, column))))
        assert sides[-1].values == wanted
    sets = Sets(*sides)
    typed = {name: [text for flag, text in sets.flags() if flag == name] for name in ("these", "against")}
    for again in (
        read_sets(Params.of(set_params(sets)), corpus),
        Sets.of_flags(corpus, **typed),
        Sets.of_arguments(corpus, **sets.keywords()),
    ):
        assert [(side.column, side.values) for side in again] == [(side.column, side.values) for side in sets]


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda analysis: analysis.compare("155"), "There is no sonnet '155'"),
        (lambda analysis: analysis.compare({"group": "Cupid..Venus"}), "values run from 'Procreation' to 'Cupid'"),
        (lambda analysis: analysis.compare({"week": 1}), "no metadata column 'week'"),
        (lambda analysis: analysis.compare([]), "Give at least one"),
        (lambda analysis: analysis.compare({}), "by one column"),
        (lambda analysis: analysis.compare("18", "18"), "one and the same sonnet"),
        (lambda analysis: analysis.compare("1..154", "others"), "No sonnet is left for the columns"),
        (lambda analysis: analysis.compare("18").only("group", "Cupid").pairs(), "no sonnet in the rows"),
        (lambda analysis: analysis.compare("18", "19").neighbors_of("20"), "in neither"),
        (lambda analysis: analysis.compare("18").groups("group"), "needs every pair"),
        (lambda analysis: simcore.dendrogram(analysis.compare("18")), "needs every pair"),
    ],
)
def test_what_cannot_work_is_refused(standard, ask, message):
    with pytest.raises(simcore.SimcoreError, match=message):
        ask(standard)


@pytest.mark.parametrize("is_turned", [False, True])
def test_the_order_by_closest_match_groups_the_larger_set_under_the_smaller(standard, is_turned):
    sides = ["127..132", "1..60"]
    if is_turned:
        matrix = standard.compare(*sides[::-1]).matrix(order="cluster").T
    else:
        matrix = standard.compare(*sides).matrix(order="cluster")
    scores = matrix.to_numpy()
    places = list(zip(scores.argmax(axis=0), -scores.max(axis=0), strict=True))
    assert places == sorted(places) and scores[0, 0] == scores.max() and scores.shape == (6, 60)


DARK_LADY = {"these": "Dark Lady", "these_in": "group"}
LINKS = [
    DARK_LADY | {"order": "cluster", "min": 0.12, "across": "group"},
    {"these": "18", "against": "others", "order_by": "group"},
    DARK_LADY | {"against": "1..20,130", "near": 130, "zoom": "2,3,8"},
]


@pytest.mark.parametrize("link", LINKS)
def test_the_picture_the_count_and_the_tables_are_of_the_same_pairs(link):
    view = view_of(**link)
    axes = picture.axes(view.selection, None)
    matrix = view.selection.run(Call("matrix"))
    assert (list(matrix.index), list(matrix.columns)) == (axes["ids"], axes["columns"]["ids"])
    assert len(view.selection.run(Call("pairs"))) == view.selection.pair_count

    frame = picture.frame(view.selection, 640)
    levels = np.frombuffer(b64decode(frame["cells"]), np.uint8).reshape(matrix.shape)
    is_kept = np.array([[a != b and view.selection.keeps(a, b) for b in matrix.columns[:30]] for a in matrix.index])
    assert np.abs(LEVEL_STARTS[levels[:, :30]] / GRAINS - matrix.to_numpy()[:, :30] * is_kept).max() < 0.01


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize("label", ["Matrix", "Pairs", "Neighbours", "Report"])
def test_the_shown_command_and_script_make_the_export_again(link, label, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    export = exports(view_of(**link))[label]
    request = export.selection.request
    assert main(command_words(request, export.call, export.file_name)) == 0
    assert (tmp_path / export.file_name).read_bytes() == export.to_bytes()
    names = {}
    exec(python_script(request, export.call, export.file_name), names)
    if label == "Report":
        assert names["result"].html.encode() == export.to_bytes()
    else:
        pd.testing.assert_frame_equal(names["result"], export.selection.run(export.call))


def test_a_call_that_does_not_follow_the_sets_is_shown_and_run_without_them():
    selection = view_of(**DARK_LADY).selection
    call = Call("groups", ("group",))
    assert "compare" not in python_script(selection.request, call)
    assert selection.run(call)["size"].sum() == 154


def test_each_axis_is_pooled_by_its_own_step_and_a_cell_names_its_closest_pair(article):
    view = view_of(these="46..48", against="others")
    frame = picture.frame(view.selection, 16)
    assert (frame["rowStep"], frame["columnStep"], frame["width"]) == (1, 10, 16)
    scores = article.compare("46..48", "others").matrix(20)
    cell = answers.cell(view.but(row=1, column=20, rowStep=1, columnStep=10))
    assert cell["ids"] == ["47", scores.iloc[1, 20:30].idxmax()]
    assert view.but(zoom="2,200,40").zoom == (0, 111, 40)


def test_the_figure_has_the_rows_and_the_columns(standard):
    svg = simcore.heatmap(standard.compare("3..4", "1..5")).to_bytes("svg")
    assert texts_in(svg)[:7] == list("3412345")
    is_grey = (cell_colours(svg, 2, 5) == palette.channels(palette.THEMED["diagonal"].light)).all(axis=2)
    assert np.argwhere(is_grey).tolist() == [[0, 2], [1, 3]]
    assert "Only pairs of sonnet “3” to “4” against sonnet “1” to “5”." in prose_in(svg)


def test_the_bands_take_names_before_a_rating_and_their_key_is_titled_and_ordered():
    ratings = ["4", "1", "n/a", "5", "2"] * 6
    metadata = pd.DataFrame({"Rating": ratings, "Department": ["Sales", "IT", "Finance"] * 10})
    corpus = simcore.Corpus([f"d{number}" for number in range(30)], zipf_texts(30), metadata)
    analysis = simcore.analyze(corpus)
    assert "Department Finance IT Sales" in prose_in(simcore.heatmap(analysis).to_bytes("svg"))
    assert "Rating 1 2 4 5 n/a" in prose_in(simcore.heatmap(analysis, group_column="Rating").to_bytes("svg"))
    assert picture.default_group(simcore.Corpus(corpus.ids, corpus.texts, metadata[["Rating"]])) == "Rating"


def test_the_menu_takes_a_run_of_values_from_its_two_ends():
    app = run_page("compare", {"these_in": "group"})
    app.session_state["popover-Arrange"] = True
    app.run().multiselect("control-these").set_value(["Dark Lady", "Procreation"])
    app.session_state["popover-Arrange"] = True
    app.run().button("between-these").click().run()
    assert app.query_params["these"] == "Procreation..Dark Lady"


def test_new_sets_keep_the_open_pair_only_if_they_have_it():
    view = view_of(a=46, b=47, near=46, zoom="1,1,20", n=30)
    assert set(view.changed({"these": "47"}).params.texts) == {"a", "b", "n", "these"}
    assert set(view.changed({"these": "48"}).params.texts) == {"n", "these"}
