"""The results of one request. Pages, routes, commands and the report all come here, so they agree."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import numpy as np
import pandas as pd

from simcore.analysis import Analysis
from simcore.calls import Call
from simcore.corpus import Corpus
from simcore.features.meaning import VectorFile
from simcore.request import Request
from simcore.results import filters
from simcore.results.comparison import Comparison
from simcore.results.explanation import Explanation, explain
from simcore.results.levels import MAX_CELLS, MAX_HEATMAP
from simcore.results.mapping.picking import picked_positions
from simcore.results.pairs import Pairs, pair_table
from simcore.results.sets import Grid, grid_of
from simcore.results.survey import Survey, survey
from simcore.runtime.lazy import cached_property, weakly_cached_property
from simcore.words.stream import read_words

if TYPE_CHECKING:
    from simcore.results.clustering.found import Clusters
    from simcore.results.clusters import Tree
    from simcore.results.mapping.places import Map

T = TypeVar("T")


class Cache(Protocol):
    """Gives what is kept under a key, making it first if need be."""

    def __call__(self, key: Hashable, make: Callable[[], T]) -> T: ...


class OneJobCache:
    """A cache for a process that answers one request and ends."""

    def __init__(self) -> None:
        self._entries: dict[Hashable, Any] = {}

    def __call__(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._entries:
            self._entries[key] = make()
        return self._entries[key]


@dataclass(frozen=True, eq=False)
class Selection:
    """`whole_corpus` is the one that the request's origin names, before any filter."""

    request: Request
    whole_corpus: Corpus
    cache: Cache
    is_for_one_job: bool = False

    @classmethod
    def of_comparison(cls, request: Request, whole_corpus: Corpus, comparison: Comparison) -> "Selection":
        """For a caller that has already chosen and weighed the request's documents."""
        selection = cls(request, whole_corpus, OneJobCache())
        selection.remember("comparison", [], lambda: comparison)
        return selection

    def but(self, **changes: Any) -> "Selection":
        """The results of the request with these parts changed."""
        return replace(self, request=replace(self.request, **changes))

    def remember(self, name: Hashable, parts: list[str], make: Callable[[], T]) -> T:
        """Cache a result that depends on the selected documents, these further parts of the request, and `name`."""
        request = self.request.narrowed(*parts)
        if "top_n" in parts:
            request = replace(request, top_n=self.top_n)
        return self.cache((request, self._vector_file, name), make)

    @cached_property
    def _vector_file(self) -> VectorFile | None:
        """The one thing outside a request that its results depend on."""
        path = self.request.options.vectors
        if path is None:
            return None
        return VectorFile.at(path)

    # The documents

    @weakly_cached_property
    def comparison(self) -> Comparison:
        """The documents that pass the request's filters, under its options."""
        return self.remember("comparison", [], self._compare)

    def _compare(self) -> Comparison:
        request = self.request
        if request.picked:
            around = self.unpicked.comparison
            return around.take(picked_positions(around.corpus, request.picked, self.whole_corpus))
        if request.is_filtered:
            positions = filters.passing_positions(self.whole_corpus, request.filters(), is_distinct=request.distinct)
            return self.but(only=(), distinct=False).comparison.take(positions)

        # Cutting the texts into words is most of the work, and few options change it.
        tokenizer = request.options.word_rules.tokenizer
        stream = self.cache((request.origin, tokenizer), lambda: read_words(self.whole_corpus.texts, tokenizer))
        return Comparison.build(self.whole_corpus, request.options, stream, is_for_one_job=self.is_for_one_job)

    @property
    def unpicked(self) -> "Selection":
        """The documents that the request's were picked from. The map shows all of these."""
        return self.but(picked=())

    @property
    def corpus(self) -> Corpus:
        """The selected documents."""
        return self.comparison.corpus

    @property
    def top_n(self) -> int | None:
        """The request's N, or None for any that takes all words, so that those share their cache entries."""
        return self.comparison.checked_top_n(self.request.top_n)

    def run(self, call: Call) -> Any:
        """The answer of a call of the library, as the shown script gives it."""
        analysis = Analysis(self.unpicked.comparison, call.followed(self.request).sets)
        if self.request.picked:
            analysis = analysis.pick(self.corpus.ids)
        return call.run(analysis, self.request)

    def answer(self, call: Call) -> Any:
        """The same, cached, for a call that no threshold, order or pair limit affects."""
        return self.remember(str(call), ["top_n"], lambda: self.run(call))

    # Their pairs

    @property
    def survey(self) -> Survey:
        """Of all the pairs that the request's pair limit keeps. Counts, ranks and the picture come from it."""
        limit = self.request.pair_limit
        return self.remember("survey", ["top_n", "pair_limit"], lambda: survey(self.comparison, self.top_n, limit))

    @property
    def best_pairs(self) -> Pairs:
        """The closest of those pairs, up to BEST_PAIRS."""
        return self.survey.best

    def keeps(self, a: str, b: str) -> bool:
        """Whether the request's pair limit keeps this pair. One that it leaves out has no rank."""
        limit = self.request.pair_limit
        if limit is None:
            return True
        pair = self.corpus.take([self.corpus.position(a), self.corpus.position(b)])
        return bool(limit.keeps(pair, np.array(0), np.array(1)))

    @property
    def pair_count(self) -> int:
        """How many of the kept pairs pass the request's threshold: the rows of its table of pairs."""
        return self.survey.spread.reaching(self.request.min_score)

    def closest(self, most: int, shared_words: int) -> pd.DataFrame:
        """a, b, score, shared_words: the first of `best_pairs`, as far as they pass the request's threshold."""

        def make() -> pd.DataFrame:
            return pair_table(self.comparison, self.best_pairs.take(slice(most)), self.top_n, shared_words)

        table = self.remember(("closest", most, shared_words), ["top_n", "pair_limit"], make)
        return table[: self.pair_count]

    def explain(self, a: str, b: str, min_words: int | None = None) -> Explanation:
        """Why one pair scores as it does."""
        return explain(self.comparison, a, b, self.top_n, min_words)

    def scores_at(self, a: str, b: str, stops: list[int]) -> list[float]:
        """One pair's score at each of these values of the slider."""

        def make() -> list[float]:
            pair = self.explain(a, b).pair
            return [Explanation(pair, stop).score for stop in stops]

        return self.remember(("scores at", a, b, *stops), [], make)

    def ranks_at(self, a: str, b: str, stops: list[int]) -> list[int]:
        """Its rank at each. That is the last place of a tie, so that a score of 0 does not look like a good one."""
        ranks = []
        for stop, score in zip(stops, self.scores_at(a, b, stops), strict=True):
            spread = self.but(top_n=stop).survey.spread
            ranks.append(max(spread.reaching(score), 1))
        return ranks

    @property
    def is_too_large_for_all_pairs(self) -> bool:
        """Whether work on every pair of the documents, whatever the sets, is too slow to do unasked."""
        return len(self.corpus) > MAX_HEATMAP

    @property
    def tree(self) -> "Tree":
        """The dendrogram."""
        from simcore.results.clusters import grow_tree

        return self.remember("tree", ["top_n"], lambda: grow_tree(self.comparison, self.top_n))

    def clusters(self, k: int | None) -> "Clusters":
        """k clusters, or as many as the documents fall into."""
        from simcore.results.clustering.found import find_clusters

        return self.remember(("clusters", k), ["top_n"], lambda: find_clusters(self.comparison, k, self.top_n))

    @property
    def map(self) -> "Map":
        """Each document's place on a plane."""
        from simcore.results.mapping.places import draw_map

        return self.remember("map", ["top_n"], lambda: draw_map(self.comparison, self.top_n))

    # The heatmap

    @property
    def grid(self) -> Grid:
        """The rows and the columns that are asked for, in the corpus's order."""
        sets = self.request.sets
        return self.remember(("grid", sets), [], lambda: grid_of(self.corpus, sets))

    def row_first(self, a: str, b: str) -> tuple[str, str]:
        """The pair, turned if need be so that its first document is a row and its second a column."""
        grid = self.grid
        first, second = self.corpus.position(a), self.corpus.position(b)
        if not grid.has_cell(first, second) and grid.has_cell(second, first):
            return b, a
        return a, b

    @property
    def is_too_large_to_draw(self) -> bool:
        """Whether the heatmap can show only a neighbourhood."""
        return self.grid.cell_count > MAX_CELLS

    @cached_property
    def centre(self) -> str | None:
        """The document whose neighbourhood is drawn, if any: the request's, or the first of the closest pair."""
        if self.request.near or not self.is_too_large_to_draw:
            return self.request.near
        firsts = self.best_pairs.first
        if len(firsts):
            return self.corpus.ids[firsts[0]]
        return self.corpus.ids[self.grid.rows[0]]

    @weakly_cached_property
    def drawn(self) -> Comparison:
        """The documents in the heatmap."""
        centre = self.centre
        if centre is None:
            return self.comparison
        sets = self.request.sets

        def make() -> Comparison:
            return filters.neighborhood(self.comparison, centre, sets)

        return self.remember(("neighborhood", centre, sets), [], make)

    @property
    def drawn_survey(self) -> Survey:
        """Of the pairs in the heatmap. Those that the pair limit leaves out are at level 0."""
        if self.centre is None:
            return self.survey

        def make() -> Survey:
            return survey(self.drawn, self.top_n, self.request.pair_limit)

        return self.remember(("drawn survey", self.centre), ["top_n", "pair_limit"], make)

    @cached_property
    def drawn_grid(self) -> Grid:
        """The heatmap's rows from the top and its columns from the left, as positions in `drawn`."""
        return self.remember(("order", self.centre, self.request.sets), ["order"], self._arrange)

    def _arrange(self) -> Grid:
        order = self.request.order
        sets = self.request.sets
        if order.by_cluster and self.centre is None and sets is None:
            return Grid.square(self.but(top_n=order.cluster_top_n).tree.order)
        return order.arrange(self.drawn, sets)
