"""One request gives the link, the command, the script and the cache key."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simcore
from simcore.calls import Call
from simcore.cli import flags
from simcore.cli.parser import build_parser
from simcore.options import CHOICES, Options
from simcore.render import picture
from simcore.render.script import command_words, python_script
from simcore.ui.launch import Launch
from simcore.ui.link_format import option_params
from simcore.ui.store import Source
from tests.pages import view_of

GROUPS = ["Procreation", "Dark Lady", "Cupid"]
links = st.fixed_dictionaries(
    {},
    optional={
        "preset": st.sampled_from(["standard", "article", "themes", "sklearn"]),
        **{name: st.sampled_from(list(CHOICES[name])) for name in ("measure", "scope", "tf", "idf", "tokenizer")},
        "stop_words": st.booleans(),
        "ignore": st.sampled_from(["love", "-thy Eyes"]),
        "merge": st.just("hath=have, eye=eyes"),
        "n": st.sampled_from([3, 20, "all"]),
        "min": st.sampled_from([0, 0.05, 0.12]),
        "distinct": st.booleans(),
    },
)
limits = st.sampled_from([{}, {"across": "group"}, {"within": "group"}])
filters = st.lists(st.sampled_from(GROUPS), min_size=1, max_size=3, unique=True)


def filter_link(groups):
    params = {}
    for suffix, group in zip(["", "2", "3"], groups, strict=False):
        params |= {f"only{suffix}": "group", f"is{suffix}": group}
    return params


@settings(max_examples=25)
@given(links, limits, filters)
def test_the_shown_command_and_script_ask_what_the_link_does(link, limit, groups):
    view = view_of(**link, **limit, **filter_link(groups))
    call = Call("pairs", own_keywords={"limit": 30})
    parsed = build_parser().parse_args(command_words(view.request, call))
    assert flags.request_of(parsed, view.whole_corpus) == view.request
    assert flags.call_of(parsed) == call

    variables = {"print": lambda result: None}
    exec(python_script(view.request, call), variables)
    pd.testing.assert_frame_equal(variables["result"], view.selection.run(call))
    assert set(variables["analysis"].corpus.column("group")) == set(groups)


@given(links)
def test_options_survive_a_link(link):
    options = view_of(**link).request.options
    assert view_of(**option_params(options)).request.options == options


def test_the_app_opens_on_the_launch_s_options_and_a_link_names_no_file(sonnets):
    launch = Launch(Source(sonnets, "poems/"), Options.create("themes", vectors="glove.txt", mix=0.3))
    assert view_of(launch).request.options == launch.options
    assert view_of(launch, preset="standard", vectors="other.txt").request.options == Options.create()
    assert view_of(launch, mix=1, vectors="other.txt").request.options.vectors == "glove.txt"


def test_results_are_shared_only_where_the_request_allows():
    plain = view_of(n=20).selection
    assert view_of(n=20, min=0.3, order="cluster", near="3", a=5).selection.survey is plain.survey
    assert view_of(n=92).selection.survey is view_of(n="all").selection.survey
    for change in [{"n": 19}, {"tf": "log"}, {"only": "group", "is": "Cupid"}, {"distinct": 1}]:
        assert view_of(**{"n": 20} | change).selection.survey is not plain.survey
    around = view_of(near="46").selection
    assert (around.drawn_survey.spread.pairs, around.survey.spread.pairs) == (4950, 11781)
    assert view_of(near="1").selection.drawn_survey is not around.drawn_survey


def test_values_of_one_column_mean_either_and_two_columns_both():
    table = pd.DataFrame({"text": list("uvwxyz"), "book": list("aabbcc"), "side": list("lrlrll")})
    launch = Launch(Source(simcore.load(table), "books.csv"))
    view = view_of(launch, only="book", only2="side", is2="l", only3="book", is3="b", **{"is": "a"})
    assert view.selection.corpus.ids == ["1", "3"]
    assert simcore.analyze(launch.source.corpus).only("book", ["a", "b"]).only("side", "l").corpus.ids == ["1", "3"]
    with pytest.raises(simcore.SimcoreError, match="No document passes the filters on book and side together"):
        view_of(launch, only="book", only2="side", is2="r", **{"is": "c"}).check()


def test_the_heatmap_is_ordered_by_a_column_or_by_the_clusters_at_their_own_n(article):
    by_column = picture.axes(view_of(order_by="group").selection, "group")
    assert by_column["ids"][:3] == ["153", "154", "127"]
    assert by_column["bands"][:2] == [[0, 2, 4], [2, 28, 3]]

    ids = picture.axes(view_of(order="cluster", order_n=10, n=50).selection, None)["ids"]
    clusters = article.clusters(12, 10, method="ward").set_index("document").cluster[ids]
    assert (clusters.diff() != 0).sum() == 12


@pytest.mark.parametrize("kind", ["across", "within"])
def test_passages_follow_the_pair_limit(kind):
    texts = ["a b c d e f", "p a b c d e q r s", "z a b c d e f", "a b c d e q r s", "a b c d e f q r s"]
    corpus = simcore.load(pd.DataFrame({"text": texts, "room": ["x", "y", "x", "y", ""]}))
    found = simcore.analyze(corpus).passages(5, **{kind: "room"})
    if kind == "within":
        assert found[["a", "b", "words"]].to_numpy().tolist() == [["2", "4", 8], ["1", "3", 6]]
    else:
        room = corpus.metadata.room
        assert set(found.text) == {"a b c d e"} and {*found.a, *found.b} == {"1", "2", "3", "4"}
        assert (room[found.a].to_numpy() != room[found.b].to_numpy()).all()
    assert simcore.analyze(corpus.take([4])).passages(5, **{kind: "room"}).empty
