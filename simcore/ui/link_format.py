"""A request as the parameters of a link, and back."""

import math
from collections.abc import Iterable
from itertools import count
from typing import Any, NamedTuple

from simcore.corpus import Corpus
from simcore.measures import measure_class
from simcore.measures.coverage import ShortestPassage
from simcore.measures.sliders import TopWords
from simcore.options import ALL_WORDS, CHOICES, MEANING_SOURCES, Options
from simcore.request import Only, Order, Origin, Request
from simcore.results.mapping.picking import ids_in_code
from simcore.results.pair_limit import PairLimit
from simcore.ui import template_store
from simcore.ui.launch import Launch
from simcore.ui.params import Params
from simcore.ui.set_params import read_sets
from simcore.word_lists import parse_merges, parse_words

SONNETS_PRESET = "article"
SONNETS_TOP_N = 20


class Zoom(NamedTuple):
    """Up to `span` documents each way, from a row and a column of the heatmap. They need not be whole."""

    row: float
    column: float
    span: float

    def places_from(self, start: float) -> slice:
        """The documents along an axis that are at least half in sight. From 40.7, a span of 20 has 41 to 60."""
        return slice(math.ceil(start - 0.5), math.ceil(start + self.span - 0.5))


def read_request(params: Params, launch: Launch) -> Request:
    """What a link asks for."""
    token = params.text("corpus")
    source = launch.find_source(token)
    options = _read_options(params, usual_preset(source.corpus), launch)
    usual_top_n = None
    if source.corpus.has_sonnets and isinstance(measure_class(options.measure).slider, TopWords):
        usual_top_n = SONNETS_TOP_N

    return Request(
        origin=Origin(source.path, token, source.loading, source.revision),
        options=options,
        only=read_filters(params),
        distinct=bool(params.switch("distinct")),
        pair_limit=PairLimit.of(
            params.texts.get("across"), params.texts.get("within"), read_sets(params, source.corpus)
        ),
        top_n=read_top_n(params, "n", usual_top_n),
        min_score=_read_threshold(params, options),
        order=_read_order(params, usual_top_n),
        near=params.texts.get("near"),
        picked=ids_in_code(source.corpus, params.text("pick")),
    )


def usual_preset(corpus: Corpus) -> str:
    """The preset of a link that names none."""
    if corpus.has_sonnets:
        return SONNETS_PRESET
    return "standard"


def read_zoom(params: Params, shape: tuple[int, int]) -> Zoom | None:
    """What zoom=ROW,COLUMN,SPAN leaves in sight of a heatmap of this shape, moved to lie inside it. None for all."""
    numbers = params.numbers("zoom", 3, "a row, a column and a span, like 40,40,20")
    if numbers is None:
        return None
    row, column, span = numbers
    span = max(span, 1)
    if span >= max(shape):
        return None
    last_row, last_column = (max(size - span, 0) for size in shape)
    return Zoom(min(row, last_row), min(column, last_column), span)


def option_params(options: Options) -> dict[str, Any]:
    """The parameters that give these options. A link names no model or file: it gets the launch's by its mix."""
    params = options.keywords()
    for name in MEANING_SOURCES:
        if params.pop(name, None):
            params["mix"] = options.mix
    if options.template:
        params["template"] = template_store.keep(options.template)
    if options.min_words and isinstance(measure_class(options.measure).slider, ShortestPassage):
        params["n"] = max(params.pop("min_words"), ShortestPassage.lowest)
    return params


def filter_params(filters: Iterable[Only], replaced: Params) -> dict[str, str | None]:
    """The changes that put these filters in the place of those in `replaced`."""
    changes: dict[str, str | None] = {}
    for number in range(len(read_filters(replaced))):
        changes |= dict.fromkeys(_filter_names(number))
    for number, only in enumerate(filters):
        column_name, value_name = _filter_names(number)
        changes[column_name] = only.column
        changes[value_name] = only.value
    return changes


def _filter_names(number: int) -> tuple[str, str]:
    """The first filter is only=COLUMN&is=VALUE, the second only2 and is2, and so on."""
    if number == 0:
        return "only", "is"
    return f"only{number + 1}", f"is{number + 1}"


def read_filters(params: Params) -> tuple[Only, ...]:
    """The filters that a link names."""
    filters = []
    for number in count():
        column_name, value_name = _filter_names(number)
        if not params.text(column_name):
            break
        filters.append(Only(params.text(column_name), params.text(value_name)))
    return tuple(filters)


def _read_options(params: Params, preset: str, launch: Launch) -> Options:
    keywords: dict[str, Any] = {name: params.texts.get(name) for name in (*CHOICES, "features", "language")}
    keywords["preset"] = params.text("preset") or preset
    keywords["stop_words"] = params.switch("stop_words")
    keywords["pronouns"] = params.switch("pronouns")
    keywords["punctuation"] = params.switch("punctuation")
    keywords["culling"] = params.number("culling", None, 0, 100)
    keywords["sample"] = params.whole_number("sample", None)
    keywords["ignore"] = parse_words(params.text("ignore"))
    keywords["merge"] = parse_merges(params.text("merge"))
    keywords["template"] = template_store.find(params.text("template"))
    keywords["skip_quotes"] = params.switch("skip_quotes")
    keywords["mix"] = params.number("mix", None, 0, 1)
    if keywords["preset"] == "meaning" or keywords["mix"]:
        keywords |= launch.meaning_source()
    return Options.create(**keywords)


def read_top_n(params: Params, name: str, usual: int | None) -> int | None:
    """A value of the measure's slider, where None takes its usual one."""
    if params.text(name) == ALL_WORDS:
        return None
    return params.whole_number(name, usual)


def _read_threshold(params: Params, options: Options) -> float | None:
    """The nearest hundredth of the measure's scale, as the slider has it; None where that lets every pair pass."""
    scale = measure_class(options.measure).scale
    threshold = params.number("min", scale.farthest, scale.low, scale.high)
    share = round(scale.share_at(threshold), 2)
    if share == 0:
        return None
    return scale.score_at(share)


def _read_order(params: Params, usual_top_n: int | None) -> Order:
    if params.choice("order", ["sequence", "cluster"]) == "cluster":
        return Order(by_cluster=True, cluster_top_n=read_top_n(params, "order_n", usual_top_n))
    return Order(column=params.texts.get("order_by"))
