"""What a view needs computed. Pages and routes both come here, so they share the cache."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
import pandas as pd

from simcore.analysis import Analysis
from simcore.errors import SimcoreError
from simcore.explanation import Explanation
from simcore.passages import MIN_WORDS
from simcore.render.picture import Picture, default_group, order_by, slider_stops
from simcore.runtime.lazy import cached_property
from simcore.scoring.filters import pair_filter
from simcore.scoring.ranking import PairFilter
from simcore.scoring.survey import MAX_HEATMAP, Survey, survey
from simcore.ui.cache import remember
from simcore.ui.view import View
from simcore.words.stream import read_words
from simcore.words.terms import TermMaker

if TYPE_CHECKING:
    from simcore.structure.clusters import Tree

T = TypeVar("T")


class ModelMissing(SimcoreError):
    """The app downloads a model only when a visitor asks."""


class Work:
    def __init__(self, view: View) -> None:
        self.view = view

    @cached_property
    def _key(self) -> tuple[Hashable, ...]:
        return self.view.text("corpus"), self.view.options, self.view.only, self.view.distinct

    def remember(self, key: tuple[Hashable, ...], make: Callable[[], T]) -> T:
        """Cache something that depends on the view's corpus, options and filter, and on `key`."""
        return remember((*self._key, *key), make)

    @cached_property
    def analysis(self) -> Analysis:
        """Of the documents that pass the view's filter."""
        return self.remember(("analysis",), self._analyze)

    def _analyze(self) -> Analysis:
        view, options = self.view, self.view.options
        if view.distinct:
            return Work(view.but(distinct=None)).analysis.distinct()
        if view.only:
            return Work(view.but(only=None)).analysis.only(*view.only)
        if options.model and options.mix:
            from simcore.embedding import extra, hub

            extra.require_all()
            if not hub.is_ready(options.model):
                raise ModelMissing(f"Comparing by meaning needs the sentence model {options.model}.")
        rule = options.word_rules.tokenizer
        stream = remember((view.text("corpus"), "words", rule), lambda: read_words(view.corpus.texts, rule))
        return Analysis.build(view.corpus, options, stream)

    def check(self) -> None:
        """Raise for options, ids or a filter that cannot work, without doing the work."""
        view = self.view
        TermMaker(view.options.word_rules).keys(["word"])
        if view.options.model and view.options.mix:
            from simcore.embedding import extra

            extra.require_all()
        corpus = view.corpus.take(view.corpus.members(*view.only)) if view.only else view.corpus
        for name in filter(None, map(view.text, ("a", "b", "near"))):
            corpus.position(name)
        if len(corpus) == 1 < len(view.corpus):
            raise SimcoreError("That would leave one document, and so no pair. Filter by another value.")

    def cut(self, top_n: int | None) -> int | None:
        """None for any N that takes all words, so that those share their cache entries."""
        return top_n if top_n and top_n < self.stops[-1] else None

    @property
    def top_n(self) -> int | None:
        return self.cut(self.view.top_n)

    @cached_property
    def stops(self) -> list[int]:
        """A link's own N stays a stop, in `stop`, after the slider has left it."""
        return slider_stops(self.analysis, self.view.top_n, self.view.number("stop", None))

    def survey(self, top_n: int | None) -> Survey:
        top_n, limits = self.cut(top_n), self.view.pair_limits
        key = ("survey", top_n, *limits.items())
        return self.remember(key, lambda: survey(self.analysis.scorer(top_n), self._filter()))

    def _filter(self) -> PairFilter | None:
        limits = self.view.pair_limits
        return pair_filter(self.analysis.corpus, limits.get("across"), limits.get("within"))

    def passes(self, a: pd.Series, b: pd.Series) -> np.ndarray:
        """Which of these pairs of ids the view's `across` or `within` keeps."""
        keep, index = self._filter(), self.analysis.corpus.metadata.index
        return keep(index.get_indexer(pd.Index(a)), index.get_indexer(pd.Index(b))) if keep else np.ones(len(a), bool)

    def closest(self, most: int) -> pd.DataFrame:
        def make() -> pd.DataFrame:
            best = self.survey(self.top_n).best.take(slice(most))
            return self.analysis.pair_table(best, self.top_n, shared_words=4)

        return self.remember(("closest", self.top_n, most, *self.view.pair_limits.items()), make)

    @cached_property
    def pair(self) -> tuple[str, str]:
        """The view's pair. With one side given, the other is its nearest; with none, the closest pair."""
        ids, a, b = self.analysis.corpus.ids, self.view.text("a"), self.view.text("b")
        if len(ids) < 2:
            raise SimcoreError(
                "There is only one document here, so there is no pair. On the Corpus page, split it or add more."
            )
        if a or b:
            a = a or b
            return a, b if b and b != a else self.analysis.neighbors_of(a, self.top_n).neighbor[0]
        best = self.survey(self.top_n).best
        return (ids[best.first[0]], ids[best.second[0]]) if len(best.scores) else (ids[0], ids[1])

    def explanation(self) -> Explanation:
        return self.analysis.explain(*self.pair, self.top_n, self.view.number("min_words", MIN_WORDS, 1, 1000))

    def tree(self) -> "Tree":
        from simcore.structure.clusters import Tree

        return self.remember(("tree", self.top_n), lambda: Tree(self.analysis.scorer(self.top_n)))

    @property
    def group(self) -> str | None:
        """The metadata column that marks the axes, and whose groups are tested."""
        return self.view.text("group") or self.remember(("group",), lambda: default_group(self.analysis.corpus))

    @property
    def is_large(self) -> bool:
        return len(self.analysis.corpus) > MAX_HEATMAP

    @cached_property
    def drawn(self) -> "Work":
        """The work of the documents in the heatmap: all of them, or one's neighbourhood."""
        centre = self.view.text("near") or (self.pair[0] if self.is_large else None)
        if not centre:
            return self
        part = Work(self.view.but(across=None, within=None))
        part._key = (*self._key, "near", centre)
        part.analysis = self.remember(("near", centre), lambda: self.analysis.near(centre))
        part.stops = self.stops
        return part

    def picture(self) -> Picture:
        """Clusters are those at `order_n`, not at the slider's N, so the order holds still in a drag."""
        drawn, view = self.drawn, self.view
        order: Any = np.arange(len(drawn.analysis.corpus))
        if self.by_cluster:
            order = drawn.at(view.top_n_in("order_n")).tree().order
        elif column := view.text("order_by"):
            order = drawn.remember(("order", column), lambda: order_by(drawn.analysis.corpus, column))
        return Picture(drawn.analysis, order)

    @property
    def by_cluster(self) -> bool:
        return self.view.choice("order", ["sequence", "cluster"]) == "cluster"

    def at(self, top_n: int | None) -> "Work":
        """The same documents at another N."""
        other = Work(self.view.but(n=top_n or "all"))
        other._key, other.analysis, other.stops = self._key, self.analysis, self.stops
        return other
