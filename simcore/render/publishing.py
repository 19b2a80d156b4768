"""The public calls that make figures and reports of an analysis. Each result has a method `save(path)`.

Their keywords are those of the calls of `Analysis`. `title` takes the place of a figure's own, and "" leaves it out.
"""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from simcore.analysis import Analysis, source_of
from simcore.calls import Call
from simcore.errors import SimcoreError
from simcore.render import report as reports
from simcore.render.figures.chart import histogram_figure, pair_figure
from simcore.render.figures.dendrogram import dendrogram_figure
from simcore.render.figures.figure import Figure
from simcore.render.figures.heatmap import heatmap_figure
from simcore.render.figures.network import network_figure
from simcore.render.figures.rolling import rolling_figure
from simcore.render.figures.scatter import scatter_figure
from simcore.render.figures.trend import trend_figure
from simcore.request import Only, Origin, Request
from simcore.results.grouping import CLUSTERS
from simcore.results.order import Order
from simcore.results.pair_limit import PairLimit
from simcore.results.sets import refuse_sets
from simcore.selection import Selection


def heatmap(
    analysis: Analysis,
    top_n: int | None = None,
    min_score: float | None = None,
    *,
    across: str | None = None,
    within: str | None = None,
    order: str | None = None,
    order_by: str | None = None,
    order_top_n: int | str | None = None,
    near: str | int | None = None,
    group_column: str | None = None,
    label_column: str | None = None,
    rows: slice = slice(None),
    columns: slice = slice(None),
    title: str | None = None,
) -> Figure:
    """The heatmap of `Analysis.matrix`, in which pairs less alike than `min_score` fade.

    `group_column` gives the coloured bands along the axes, and `label_column` labels other than the ids.
    `rows` and `columns` keep a window, by places from 0.

    >>> simcore.heatmap(analysis, top_n=20, order="cluster").caption[:60]
    '154 sonnets. Preset standard, cosine on the top 20 words. Or'
    """
    selection = _arranged(_selection(analysis, top_n, across, within, min_score), order, order_by, order_top_n, near)
    return heatmap_figure(selection, title, rows, columns, group_column, label_column)


def dendrogram(
    analysis: Analysis,
    k: int | None = None,
    top_n: int | None = None,
    *,
    group_column: str | None = None,
    title: str | None = None,
) -> Figure:
    """The tree behind `Analysis.clusters(method="ward")`, with each cluster coloured and named.

    `group_column` colours the leaves instead. Under style, each branch says how stable it is: see `Analysis.branches`.

    >>> simcore.dendrogram(analysis, k=8).title
    'Clusters of sonnets'
    """
    selection = _selection(analysis, top_n)
    refuse_sets(selection.request.sets, "dendrogram")
    return dendrogram_figure(selection, k, title, group_column)


def scatter(
    analysis: Analysis,
    top_n: int | None = None,
    *,
    group_column: str | None = None,
    k: int | None = None,
    names: Mapping[int, str] | None = None,
    title: str | None = None,
) -> Figure:
    """`Analysis.map` as a picture. Dots have the colours of `group_column` or, without one, of the clusters.

    >>> simcore.scatter(analysis, group_column="group").title
    'A map of the sonnets'
    """
    selection = _selection(analysis, top_n)
    refuse_sets(selection.request.sets, "scatter")
    return scatter_figure(selection, group_column, k, names, title)


def network(
    analysis: Analysis,
    top_n: int | None = None,
    min_score: float | None = None,
    *,
    across: str | None = None,
    within: str | None = None,
    group_column: str | None = None,
    k: int | None = None,
    title: str | None = None,
) -> Figure:
    """The pairs as alike as `min_score`, up to the strongest 1,000. The default gives about one for each document.

    Dots have the colours of `group_column` or, without one, of k clusters.

    >>> "1 pair at 0.20 or more" in simcore.network(analysis, min_score=0.2).caption
    True
    """
    selection = _selection(analysis, top_n, across, within, min_score)
    return network_figure(selection, group_column, k, title)


def histogram(
    analysis: Analysis,
    top_n: int | None = None,
    min_score: float | None = None,
    *,
    across: str | None = None,
    within: str | None = None,
    title: str | None = None,
) -> Figure:
    """How many pairs have each score, with `min_score` marked.

    >>> simcore.histogram(analysis).caption[-23:]
    'There are 11,781 pairs.'
    """
    return histogram_figure(_selection(analysis, top_n, across, within, min_score), title)


def trend_chart(
    analysis: Analysis,
    terms: str | Iterable[str] | None = None,
    along: str | None = None,
    *,
    share_of: str = CLUSTERS,
    k: int | None = None,
    top_n: int | None = None,
    names: Mapping[int, str] | None = None,
    title: str | None = None,
) -> Figure:
    """The shares that `Analysis.trend` gives, as lines.

    >>> simcore.trend_chart(analysis, "love").title
    'Uses in 10,000 words: In the order of the corpus'
    """
    return trend_figure(
        _selection(analysis, top_n), title, terms=terms, along=along, share_of=share_of, k=k, names=names
    )


def pair_chart(
    analysis: Analysis,
    a: str,
    b: str,
    top_n: int | None = None,
    *,
    chart: str = "words",
    across: str | None = None,
    within: str | None = None,
    title: str | None = None,
) -> Figure:
    """A chart of one pair: what its "words" add, its score "among" all pairs, or its "scores" or "ranks" at each N.

    "places" is the dot plot of where its passages lie.

    >>> simcore.pair_chart(analysis, "46", "47", chart="ranks").title
    'Rank as N grows: Sonnet 46 and Sonnet 47'
    """
    return pair_figure(_selection(analysis, top_n, across, within), a, b, chart, title)


def rolling_chart(
    analysis: Analysis,
    document: str,
    column: str,
    window: int | None = None,
    *,
    work_column: str | None = None,
    words_only: bool = False,
    title: str | None = None,
) -> Figure:
    """`Analysis.rolling` as a picture: each likely value's chance along the document.

    >>> simcore.rolling_chart(analysis, "18", "group").title
    'The likeliest group along Sonnet 18'
    """
    return rolling_figure(_selection(analysis, None), document, column, window, work_column, words_only, title)


def pair_report(
    analysis: Analysis, a: str, b: str, top_n: int | None = None, min_words: int | None = None
) -> reports.Report:
    """`Analysis.explain` as one HTML file: the two texts side by side, the reasons, and the method.

    >>> "0.1854" in simcore.pair_report(analysis, "46", "47").html
    True
    """
    return reports.pair_report(_selection(analysis, top_n), a, b, min_words)


def report(
    analysis: Analysis,
    a: str | None = None,
    b: str | None = None,
    *,
    top_n: int | None = None,
    limit: int = reports.USUAL_PAIRS,
    min_score: float | None = None,
    across: str | None = None,
    within: str | None = None,
    order: str | None = None,
    order_by: str | None = None,
    order_top_n: int | str | None = None,
    near: str | int | None = None,
    group_column: str | None = None,
    label_column: str | None = None,
    min_words: int | None = None,
) -> reports.Report:
    """One HTML file: the heatmap, the pair a and b if given, the `limit` closest pairs, and the method.

    >>> "Sonnet 131" in simcore.report(analysis, "131", "133", limit=1).html
    True
    """
    selection = _arranged(_selection(analysis, top_n, across, within, min_score), order, order_by, order_top_n, near)
    return reports.report(selection, a, b, limit, group_column, label_column, min_words)


def _arranged(
    selection: Selection, order: str | None, order_by: str | None, order_top_n: int | str | None, near: str | int | None
) -> Selection:
    """The selection, with what only a heatmap has."""
    row_order = Order.of(order, order_by, order_top_n, selection.request.top_n)
    if near is not None:
        near = str(near)
    return selection.but(order=row_order, near=near)


def _selection(
    analysis: Analysis,
    top_n: int | None,
    across: str | None = None,
    within: str | None = None,
    min_score: float | None = None,
) -> Selection:
    if not isinstance(analysis, Analysis):
        raise SimcoreError("Figures and reports are made of an Analysis. Make one with simcore.analyze.")
    source = source_of(analysis)
    only = []
    for column, values in source.values_kept.items():
        only += [Only(column, value) for value in values]
    request = Request(
        origin=Origin(None),
        options=source.comparison.options,
        only=tuple(only),
        distinct=source.is_distinct,
        pair_limit=PairLimit.of(across, within, source.sets),
        top_n=top_n,
        min_score=min_score,
    )
    return Selection.of_comparison(request, source.whole_corpus, source.comparison).but(picked=source.picked)


class _Kind(NamedTuple):
    """The public call, the function of a selection behind it, and the command that it belongs to."""

    public: Callable[..., Any]
    of_selection: Callable[..., Any]
    command: str


_KINDS = {
    "heatmap": _Kind(heatmap, heatmap_figure, "matrix"),
    "dendrogram": _Kind(dendrogram, dendrogram_figure, "clusters"),
    "scatter": _Kind(scatter, scatter_figure, "map"),
    "network": _Kind(network, network_figure, "pairs"),
    "histogram": _Kind(histogram, histogram_figure, "histogram"),
    "trend_chart": _Kind(trend_chart, trend_figure, "trend"),
    "pair_chart": _Kind(pair_chart, pair_figure, "explain"),
    "rolling_chart": _Kind(rolling_chart, rolling_figure, "rolling"),
    "pair_report": _Kind(pair_report, reports.pair_report, "explain"),
    "report": _Kind(report, reports.report, "report"),
}


@dataclass(frozen=True)
class Publication(Call):
    """One of the calls of this module, as the app and the command make it."""

    is_publication = True

    @property
    def parameters(self) -> Collection[str]:
        """See `Call`."""
        return inspect.signature(_KINDS[self.name].public).parameters

    @property
    def command(self) -> str:
        """See `Call`."""
        return _KINDS[self.name].command

    def make(self, selection: Selection) -> Any:
        """The figure or the report, from the selection's cached results."""
        return _KINDS[self.name].of_selection(selection, *self.arguments, **self.own_keywords)
