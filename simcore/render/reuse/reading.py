"""How a pair and a document are read by their passages."""

from dataclasses import replace

import pandas as pd
from markupsafe import Markup

from simcore.render.found import span_of_link
from simcore.render.html import Linker, join, link, note, scroller, tag
from simcore.render.reading import LONGEST_IN_A_LINK, Reading
from simcore.render.reuse import lists
from simcore.render.reuse.dot_plot import HOW_TO_READ, dot_plot
from simcore.render.reuse.evidence import WHAT_IT_SHOWS, evidence
from simcore.render.reuse.excerpts import excerpts
from simcore.render.reuse.looks import key, left_out_entries, left_out_looks, outside
from simcore.render.reuse.passages import numbered
from simcore.render.reuse.shares import both_shares
from simcore.render.reuse.texts import aligned_texts, named_spans
from simcore.render.reuse.widespread import CROWD, about_widespread, closest_beyond_widespread, widespread
from simcore.render.reuse.witnesses import witnesses
from simcore.render.text import Marking, Opening, Span
from simcore.render.wording import pair_limit_suffix
from simcore.results.alignments import document_alignments, source_table
from simcore.results.edits import merged, spans_of
from simcore.results.explanation import Explanation
from simcore.results.terms import document_terms

# Beside the heatmap, texts of up to this many characters are shown whole. Of longer ones, only the passages are.
_LONGEST_WHOLE = 60_000
# The characters of passages that are shown there, and in a report of several pairs.
_ROOM_AMONG_OTHERS = 6_000


class PassageReading(Reading):
    """See `Reading`."""

    def summary(self, why: Explanation) -> Markup:
        """See `Reading`."""
        return both_shares(why)

    def texts(self, why: Explanation, opening: int | None = None) -> Markup:
        """See `Reading`."""
        if self.linker is None:
            return join([key(why), excerpts(why, _ROOM_AMONG_OTHERS)])
        if opening is None or max(map(len, why.pair.corpus.texts)) <= _LONGEST_WHOLE:
            return aligned_texts(why, self.linker, self.passage)

        whole_texts = link("Compare the whole texts.", self.linker("compare", a=why.a, b=why.b))
        about = note("These texts are long, so only their shared passages are shown. ", whole_texts)
        if why.alignments.empty:
            return about
        return join([scroller("The passages", excerpts(why, _ROOM_AMONG_OTHERS)), key(why), about])

    def hint(self, why: Explanation) -> None:
        """The key stands under the texts."""

    def onward(self, why: Explanation) -> list[Markup]:
        """A pair that shares nothing leads to one that does, since most cells are empty."""
        corpus = self.selection.corpus
        name = corpus.short(why.a, LONGEST_IN_A_LINK)
        to_the_total = link(f"All that {name} shares", self.address("document", a=why.a))
        if why.score > 0:
            return [link("Dot plot and report", self.address("compare")), to_the_total]
        if self.listed_count() == 0:
            return [to_the_total]
        best = self.selection.best_pairs
        a, b = self.selection.row_first(corpus.ids[best.first[0]], corpus.ids[best.second[0]])
        return [link("Read the pair that shares most", self.address("", a=a, b=b)), to_the_total]

    def listed_count(self) -> int:
        """Pairs that share no passage are not close, whatever their rank."""
        return min(self.selection.pair_count, self.selection.survey.spread.beating(0))

    def pair_list(self, pairs: pd.DataFrame, linker: Linker, page: str = "compare") -> Markup:
        """See `Reading`."""
        return lists.sharing_pairs(pairs, self.selection.corpus, linker, page)

    def under_texts(self, why: Explanation) -> Markup:
        """See `Reading`."""
        swap = link("Swap the sides.", self.address("compare", a=why.b, b=why.a))
        if why.alignments.empty:
            return note("Drag “Shortest passage” to the left to look for shorter ones.")
        return note("Edits are read from left to right; that does not say which text came first. ", swap)

    def reasons(self, why: Explanation) -> Markup:
        """See `Reading`."""
        assert self.linker is not None
        if why.alignments.empty:
            return join([self.ignored_words()])
        parts = [
            tag("h3", "Where they lie"),
            dot_plot(why),
            note(f"{HOW_TO_READ} Click one to read it."),
            tag("h3", "Passages"),
            self.ignored_words(),
            lists.pair_passages(why, self.linker),
        ]
        return join(parts)

    def afterword(self, why: Explanation) -> None:
        """Other measures say nothing of passages."""

    def brief_reasons(self, why: Explanation) -> Markup:
        """The passages are the reasons."""
        return Markup()

    def on_paper(self, why: Explanation) -> None:
        """The excerpts are short already."""

    def cautions_of_report(self) -> list[Markup]:
        """See `Reading`."""
        cautions = [tag("p.scope", WHAT_IT_SHOWS)]
        if self._has_crowd:
            unlisted = " Pairs that share nothing else are not listed."
            cautions.append(tag("p.scope", about_widespread(self.selection), unlisted))
        return cautions

    def pairs_to_report(self, most: int, shared_words: int) -> pd.DataFrame:
        """A prompt that a whole class repeats must neither name a pair, nor push a real one off the list."""
        if self._has_crowd:
            return closest_beyond_widespread(self.selection, most, shared_words)
        return super().pairs_to_report(most, shared_words)

    def own_report(self, why: Explanation) -> Markup:
        """See `Reading`."""
        return tag("div.evidence", *evidence(self.selection, why))

    def above_document(self, document: str) -> Markup | None:
        """The witnesses of the link's passage."""
        assert self.linker is not None
        passage = span_of_link(self.passage, document)
        if passage is None:
            return None
        return witnesses(self.selection, document, passage, self.linker)

    def marking(self, document: str) -> Marking:
        """Its shared passages, and what is left out."""
        alignments = self._alignments_of(document)
        left_out = left_out_looks(self.selection.comparison, document)
        shared = [Span(start, end, "shared") for start, end in merged(spans_of(alignments, "a"))]
        looks = [*outside(shared, left_out), *left_out]
        marking = Marking({}, named_spans(numbered(alignments), "a"), looks=looks)
        passage = span_of_link(self.passage, document)
        if passage is None:
            return marking
        return replace(marking, opening=Opening(passage.start))

    def profile(self, document: str) -> Markup:
        """Its total, by source."""
        assert self.linker is not None
        selection = self.selection
        corpus = selection.corpus
        assert selection.top_n is not None
        by_source = source_table(selection.comparison, document, selection.top_n, selection.request.pair_limit)
        marks = left_out_entries(selection.comparison, [document])
        if not by_source.empty:
            marks.insert(0, tag("li", tag("span.shared", "shared")))

        heading = tag("h3", "Shared with others")
        if selection.request.pair_limit:
            heading = tag("h3", "Shared with others ", tag("small", f"in pairs{pair_limit_suffix(selection.request)}"))
        parts = [heading, lists.total_share(corpus, document, by_source, selection.top_n)]
        parts.append(tag("ul.key.looks", *marks))
        if not by_source.empty:
            parts.append(lists.sources(corpus, document, by_source, self.linker))
        return tag("div", *parts)

    def beside_profile(self, document: str) -> Markup:
        """Its passages."""
        assert self.linker is not None
        alignments = self._alignments_of(document)
        if alignments.empty:
            return tag("div")
        passages = lists.document_passages(self.selection.corpus, alignments, self.linker)
        return tag("div", tag("h3", "Passages"), passages)

    def top_terms(self, document: str) -> pd.DataFrame:
        """The slider keeps no terms out."""
        return document_terms(self.selection.comparison, document)

    @property
    def _has_crowd(self) -> bool:
        return bool((widespread(self.selection).documents >= CROWD).any())

    def _alignments_of(self, document: str) -> pd.DataFrame:
        selection = self.selection

        def find() -> pd.DataFrame:
            return document_alignments(selection.comparison, document, selection.top_n, selection.request.pair_limit)

        return selection.remember(("alignments of", document), ["top_n", "pair_limit"], find)
