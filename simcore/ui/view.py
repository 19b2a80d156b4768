"""What a visitor is looking at. The URL holds all of it, so every view has a link."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.measures import measure_class, measure_for
from simcore.options import ALL_WORDS, Options
from simcore.render.picture import default_group
from simcore.render.wording import filter_phrases
from simcore.request import Request
from simcore.results.explanation import Explanation
from simcore.results.filters import passing_positions
from simcore.results.grouping import column_choices
from simcore.results.mapping.picking import picked_positions
from simcore.results.neighbors import nearest_kept
from simcore.results.passages import MIN_WORDS
from simcore.runtime.lazy import cached_property
from simcore.selection import Selection
from simcore.ui.cache import remember
from simcore.ui.launch import Launch
from simcore.ui.link_format import Zoom, read_request, read_zoom
from simcore.ui.link_settings import completed
from simcore.ui.params import Params
from simcore.words.terms import TermMaker

MOST_MIN_WORDS = 1000
_DOCUMENT_NAMES = ("a", "b", "near")


class ModelMissing(SimcoreError):
    """The app downloads a model only when a visitor asks."""


@dataclass(frozen=True, eq=False)
class View:
    """A link holds a request, and beside it what only a page needs, such as the open pair."""

    params: Params
    launch: Launch

    @classmethod
    def of(cls, query: Mapping[str, str], launch: Launch) -> "View":
        """What a link leaves open is filled in, from the launch and from the corpus's saved settings."""
        return cls(completed(query, launch), launch)

    def but(self, **changes: Any) -> "View":
        """The view with these parameters changed. None removes one."""
        return View(self.params.but(**changes), self.launch)

    def changed(self, changes: Mapping[str, Any]) -> "View":
        """The view after a visitor's change. All else stays, unless the change leaves it without a meaning."""
        view = View(self.params.but(**changes), self.launch)
        try:
            outdated = view._outdated_since(self)
        except SimcoreError:
            return view  # Whoever checks or draws it will say what is wrong.
        return view.but(**{name: None for name in outdated if name not in changes})

    def _outdated_since(self, earlier: "View") -> list[str]:
        """The parameters that held in the earlier view and do not in this one."""
        old, new = earlier.request, self.request
        outdated = []
        old_measure = measure_class(old.options.measure)
        new_measure = measure_class(new.options.measure)
        if old_measure.scale != new_measure.scale:
            outdated.append("min")
        if type(old_measure.slider) is not type(new_measure.slider):
            outdated += ["n", "stop", "order_n", "min"]
        if (old.order, old.near) != (new.order, new.near):
            outdated.append("zoom")
        if (old.only, old.distinct) != (new.only, new.distinct):
            outdated.append("k")
        if (old.only, old.distinct, old.picked) != (new.only, new.distinct, new.picked):
            corpus = self._kept_documents()
            outdated.append("zoom")
            outdated += [name for name in _DOCUMENT_NAMES if not corpus.has(self.params.text(name))]
        if old.sets != new.sets:
            outdated += ["near", "zoom"]
        if old.sets != new.sets and not self.params.text("a"):  # A link that closes the pair may not know of b.
            outdated.append("b")
        if old.pair_limit != new.pair_limit and not self._keeps_named_pair():
            outdated += ["a", "b"]
            if self.selection.is_too_large_to_draw:  # The window moves to the closest pair that is kept.
                outdated += ["near", "zoom"]
        return outdated

    def _kept_documents(self) -> Corpus:
        """The selection's corpus, found without weighing any word."""
        corpus = self.whole_corpus
        request = self.request
        if not request.is_filtered:
            return corpus
        kept = corpus.take(passing_positions(corpus, request.filters(), is_distinct=request.distinct))
        if request.picked:
            return kept.take(picked_positions(kept, request.picked, corpus))
        return kept

    def _keeps_named_pair(self) -> bool:
        a, b = self.params.text("a"), self.params.text("b")
        return not (a and b) or self.selection.keeps(a, b)

    def with_own_stop(self) -> "View":
        """The view with its N as `stop`, if that is not among the slider's usual stops."""
        top_n = self.selection.top_n
        if top_n is None or top_n in self.but(n=ALL_WORDS).stops:
            return self
        return self.but(stop=top_n)

    def link(self, page: str, /, **changes: Any) -> str:
        """The address of a page, with these changes to the view."""
        return self.params.link(page, **changes)

    @cached_property
    def request(self) -> Request:
        """What the link asks for."""
        return read_request(self.params, self.launch)

    @property
    def whole_corpus(self) -> Corpus:
        """The corpus that the link names, before any filter."""
        return self.launch.find_source(self.params.text("corpus")).corpus

    @cached_property
    def selection(self) -> Selection:
        """The request's results, from the cache that all visitors share."""
        options = self.request.options
        if options.model and options.mix:
            remember(("model is here", options.model), lambda: _require_model(options))
        return Selection(self.request, self.whole_corpus, remember)

    def check(self) -> None:
        """Raise for options, ids or a filter that cannot work, without doing the work."""
        request = self.request
        measure_for(request.options)
        TermMaker(request.options.word_rules).keys(["word"])
        if request.options.model and request.options.mix:
            from simcore.embedding import extra

            extra.require_all()

        corpus = self._kept_documents()
        for name in _DOCUMENT_NAMES:
            if self.params.text(name):
                corpus.position(self.params.text(name))
        if request.sets is not None:
            request.sets.grid(corpus)
        if len(corpus) == 1 < len(self.whole_corpus):
            raise SimcoreError("That would leave one document, and so no pair. Keep more values, or others.")

    @cached_property
    def stops(self) -> list[int]:
        """The slider's stops. A link's own N stays one, in `stop`, after the slider has left it."""
        comparison = self.selection.comparison
        wanted = [self.request.top_n, self.params.whole_number("stop", None)]
        return comparison.measure.slider.stops(comparison.documents, *wanted)

    @cached_property
    def pair(self) -> tuple[str, str]:
        """The open pair: by default a named document and its nearest in a kept pair, or else the closest pair."""
        selection = self.selection
        ids = selection.corpus.ids
        if len(ids) < 2:
            raise SimcoreError(self.why_no_pair())
        a = self.params.text("a") or self.params.text("b") or self.params.text("near")
        b = self.params.text("b")
        if a and b and a != b:
            return a, b
        if a:
            return a, nearest_kept(selection.comparison, a, selection.top_n, self.request.pair_limit)
        best = selection.best_pairs
        if not len(best.scores):
            return ids[0], ids[1]
        return ids[best.first[0]], ids[best.second[0]]

    def why_no_pair(self) -> str:
        """What to tell a visitor who has only one document in view."""
        if len(self.whole_corpus) == 1:
            return "There is only one document here, so there is no pair. On the Corpus page, split it or add more."
        filters = "; ".join(filter_phrases(self.request))
        return f"{filters}: that leaves one {self.whole_corpus.noun}, and so no pair. Drop the filter, or keep more."

    def explanation(self) -> Explanation:
        """Of the open pair."""
        a, b = self.pair
        return self.selection.explain(a, b, self.params.whole_number("min_words", MIN_WORDS, 1, MOST_MIN_WORDS))

    @property
    def zoom(self) -> Zoom | None:
        """The part of the heatmap that is in sight, or None for all of it."""
        return read_zoom(self.params, self.selection.drawn_grid.shape)

    @property
    def columns(self) -> dict[str, str]:
        """The name and label of each column that can group the documents, with dates and numbers in bins too."""
        return remember((self.request.origin, "columns"), lambda: column_choices(self.whole_corpus))

    @property
    def group_column(self) -> str | None:
        """The metadata column that marks the axes, and whose groups are tested."""
        selection = self.selection
        return self.params.text("group") or selection.remember("group", [], lambda: default_group(selection.corpus))


def _require_model(options: Options) -> None:
    from simcore.embedding import extra, hub

    extra.require_all()
    if not hub.is_ready(str(options.model)):
        raise ModelMissing(f"Comparing by meaning needs the sentence model {options.model}.")
