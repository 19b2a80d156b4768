"""The public calls. The work behind each is in results/."""

import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.options import Options
from simcore.results import alignments, filters, neighbors, notes, own_table, pairs, search, terms, witnesses
from simcore.results.comparison import Comparison
from simcore.results.explanation import Explanation, explain
from simcore.results.grouping import CLUSTERS, SELECTION, Grouping, grouping_column
from simcore.results.mapping.picking import picked_positions
from simcore.results.order import Order
from simcore.results.pair_limit import PairLimit
from simcore.results.passages import recurring_passages
from simcore.results.sets import ALL, Sets, refuse_sets

if TYPE_CHECKING:
    from simcore.results.attribution.answer import Attribution
    from simcore.results.attribution.rolling import Rolling


def analyze(corpus: Corpus, preset: str = "standard", **options: Any) -> "Analysis":
    """Count and weigh a corpus's words, ready for questions.

    `preset` is "standard", "article", "themes", "sklearn", "meaning", "reuse" or "style". Options such as measure,
    words, language, stop_words, spelling and template override it: docs/library.md lists them all. It warns of what
    may make the scores mislead, such as documents that can only score 0, or stems of the wrong language.

    >>> analysis = simcore.analyze(simcore.sonnets(), preset="themes", ignore=["love"])
    """
    if not isinstance(corpus, Corpus):
        raise SimcoreError("analyze takes a Corpus. Make one with simcore.load or simcore.Corpus.from_texts.")
    comparison = Comparison.build(corpus, Options.create(preset, **options))
    for warning in notes.warnings_for_scripts(comparison):
        warnings.warn(warning, stacklevel=2)
    return Analysis(comparison)


class Source(NamedTuple):
    """What an analysis compares, and how that was chosen from the whole corpus. A figure's caption says so.

    Where some documents are `picked`, `comparison` is of those that they were picked from.
    """

    comparison: Comparison
    whole_corpus: Corpus
    values_kept: Mapping[str, list[str]]
    is_distinct: bool
    sets: Sets | None
    picked: tuple[str, ...] = ()


def source_of(analysis: "Analysis") -> Source:
    """For the figures and reports of an analysis. It is no method, since those are all public calls."""
    return analysis._source


class Analysis:
    """A corpus under one set of options. Make one with `simcore.analyze`.

    Wherever a call takes `top_n`, a pair is compared on its texts' N heaviest words; None means all words.
    Under the preset reuse it is the shortest passage instead, which may also be given as `min_words`.
    `across` and `within` name a metadata column, and keep the pairs that differ in it, or that agree.
    """

    def __init__(self, comparison: Comparison, sets: Sets | None = None) -> None:
        self._comparison = comparison
        self._source = Source(comparison, comparison.corpus, {}, is_distinct=False, sets=sets)

    def _narrowed(self, comparison: Comparison, **how: Any) -> "Analysis":
        part = Analysis(comparison)
        part._source = self._source._replace(comparison=comparison, **how)
        return part

    def _pair_limit(self, across: str | None = None, within: str | None = None) -> PairLimit | None:
        return PairLimit.of(across, within, self._source.sets)

    def _top_n(self, top_n: int | None, min_words: int | None) -> int | None:
        return alignments.slider_value(self._comparison, top_n, min_words)

    def _on_all_pairs(self, call: str) -> Comparison:
        """The comparison, for a call that cannot keep to one set against another."""
        refuse_sets(self._source.sets, call)
        return self._comparison

    def __repr__(self) -> str:
        preset = self._comparison.options.preset
        return f"<Analysis of {len(self.corpus):,} {self.corpus.noun}s, preset {preset!r}>"

    @property
    def corpus(self) -> Corpus:
        """The documents that are compared."""
        return self._comparison.corpus

    @property
    def notes(self) -> list[str]:
        """What a reader of the scores should know, in sentences."""
        comparison = self._comparison
        return notes.warnings_for_scripts(comparison) + notes.coverage_notes(comparison) + notes.crowd_notes(comparison)

    def matrix(
        self,
        top_n: int | None = None,
        *,
        order: str | None = None,
        order_by: str | None = None,
        order_top_n: int | str | None = None,
        near: str | None = None,
        min_words: int | None = None,
    ) -> pd.DataFrame:
        """Every document's score against every other, with the ids as index and columns.

        Rows stand as in the corpus, unless `order` is "cluster" or `order_by` names a metadata column. The clusters
        are those at `top_n`, or at `order_top_n`, which may be "all". `near` keeps one document and its 99 nearest.

        >>> float(analysis.matrix().loc["46", "47"].round(4))
        0.1854
        """
        top_n = self._top_n(top_n, min_words)
        comparison = self._comparison
        row_order = Order.of(order, order_by, order_top_n, top_n)
        if near is not None:
            comparison = filters.neighborhood(comparison, near, self._source.sets)
        return pairs.matrix_table(comparison, top_n, self._source.sets, row_order)

    def pairs(
        self,
        top_n: int | None = None,
        limit: int | None = None,
        min_score: float | None = None,
        *,
        across: str | None = None,
        within: str | None = None,
        shared_words: int = 0,
        with_texts: bool = False,
        min_words: int | None = None,
    ) -> pd.DataFrame:
        """The first `limit` pairs, closest first, of those that are as alike as `min_score`.

        The columns are a, b and score; under the preset reuse, a_share and b_share follow. `shared_words` adds a
        column with that many of each pair's leading words.
        `with_texts` adds both documents' texts and metadata, as a_text, b_text and so on.

        >>> analysis.pairs(limit=1).round(4).values.tolist()
        [['153', '154', 0.2109]]
        """
        top_n = self._top_n(top_n, min_words)
        found = pairs.find_pairs(self._comparison, top_n, limit, min_score, self._pair_limit(across, within))
        table = pairs.pair_table(self._comparison, found, top_n, shared_words)
        if with_texts:
            return own_table.with_texts(table, self.corpus, ["a", "b"])
        return table

    def neighbors(
        self, k: int = 10, top_n: int | None = None, *, with_texts: bool = False, min_words: int | None = None
    ) -> pd.DataFrame:
        """Each document's k nearest others. The columns are document, neighbor, rank and score.

        `with_texts` adds both documents' texts and metadata, as document_text, neighbor_text and so on.

        >>> len(analysis.neighbors(k=2))
        308
        """
        top_n = self._top_n(top_n, min_words)
        table = neighbors.neighbor_table(self._comparison, k, top_n, self._source.sets)
        if with_texts:
            return own_table.with_texts(table, self.corpus, ["document", "neighbor"])
        return table

    def neighbors_of(self, document: str, top_n: int | None = None, *, min_words: int | None = None) -> pd.DataFrame:
        """All the others against one document, nearest first. The columns are neighbor, rank and score.

        >>> analysis.neighbors_of("46").neighbor[0]
        '47'
        """
        top_n = self._top_n(top_n, min_words)
        return neighbors.neighbors_of(self._comparison, document, top_n, self._source.sets)

    def duplicates(
        self,
        min_score: float | None = None,
        top_n: int | None = None,
        *,
        across: str | None = None,
        within: str | None = None,
        min_words: int | None = None,
    ) -> pd.DataFrame:
        """The sets of documents that pairs as alike as `min_score` connect, largest first. The default is 0.9.

        The columns are set, size, document, text and the corpus's metadata.

        >>> analysis.duplicates(min_score=0.2).document.tolist()
        ['153', '154']
        """
        from simcore.results.duplicates import duplicate_table

        top_n = self._top_n(top_n, min_words)
        return duplicate_table(self._comparison, min_score, top_n, self._pair_limit(across, within))

    def table(
        self,
        min_score: float | None = None,
        top_n: int | None = None,
        *,
        without_duplicates: bool = False,
        k: int | None = None,
        names: Mapping[int, str] | None = None,
        across: str | None = None,
        within: str | None = None,
    ) -> pd.DataFrame:
        """Your own table, with all its columns, and for each row: set, is_repeat, cluster and cluster_name.

        The sets are those of `duplicates`, and the clusters those of `clusters(k)`. `without_duplicates` adds no
        column, and keeps only the first row of each set.

        >>> len(analysis.table(min_score=0.2, without_duplicates=True))
        153
        """
        from simcore.results.duplicates import set_numbers

        table = own_table.own_table(self.corpus)
        sets = set_numbers(self._comparison, min_score, top_n, self._pair_limit(across, within))
        if without_duplicates:
            return own_table.without_repeats(table, sets)
        clusters = Analysis(self._comparison).clusters(k, top_n, names=names)
        return own_table.with_clusters(own_table.with_sets(table, sets), clusters)

    def search(self, text: str, k: int = 10) -> pd.DataFrame:
        """The k documents nearest to a text or a half-remembered line, of those that score above 0.

        The columns are document, score, and the line and text that match best. `attrs["missing"]` lists the words of
        the search that the corpus lacks.

        >>> analysis.search("darling buds of May", k=1).text[0]
        'Rough winds do shake the darling buds of May,'
        """
        return search.search(self._comparison, text, k)

    def terms(self, document: str | None = None) -> pd.DataFrame:
        """A document's words, heaviest first. The columns are term, count, tf, df, idf and weight.

        With no id, it gives every document's, and the column document comes first.

        >>> analysis.terms("46").term[0]
        'heart'
        """
        if document is None:
            table = terms.all_terms(self._comparison)
        else:
            table = terms.document_terms(self._comparison, document)
        return table.reset_index(drop=True)

    def explain(self, a: str, b: str, top_n: int | None = None, min_words: int | None = None) -> Explanation:
        """Why documents a and b score as they do: see the result's score, terms, passages, apart and matches.

        Its `alignments` and `coverage` are of passages with edits. Both kinds have `min_words` words or more.

        >>> analysis.explain("46", "47").terms.term[0]
        'picture'
        """
        return explain(self._comparison, a, b, top_n, min_words)

    def passages(
        self,
        min_words: int | None = None,
        limit: int | None = None,
        *,
        across: str | None = None,
        within: str | None = None,
    ) -> pd.DataFrame:
        """The first `limit` runs of `min_words` words or more (5 unless told) that recur verbatim, longest first.

        The columns are a, b, text, words, a_start, a_end, a_line, b_start, b_end and b_line. A passage that many
        documents share has one row, in which `documents` counts them and `witnesses` lists them.

        >>> analysis.passages(limit=1)[["a", "b", "words"]].values.tolist()
        [['36', '96', 19]]
        """
        return recurring_passages(self._comparison, min_words, limit, self._pair_limit(across, within))

    def alignments(
        self,
        min_words: int | None = None,
        limit: int | None = None,
        across: str | None = None,
        *,
        within: str | None = None,
    ) -> pd.DataFrame:
        """The first `limit` passages that two documents share in spite of edits, strongest first.

        They have `min_words` words or more in both; the default suits the length of the texts. The columns are a, b,
        strength, a_start, a_end, b_start, b_end, a_text and b_text. Starts and ends index the texts.

        >>> analysis.alignments(limit=1)[["a", "b", "a_start"]].values.tolist()
        [['36', '96', 511]]
        """
        return alignments.alignment_table(self._comparison, min_words, limit, self._pair_limit(across, within))

    def sources(
        self, document: str, min_words: int | None = None, *, across: str | None = None, within: str | None = None
    ) -> pd.DataFrame:
        """How much of a document each other one holds, most first. It cannot tell which took from which.

        The columns are source, passages, words, share and added_share, which is what a source adds to those above
        it. `attrs["share"]` is the document's total.

        >>> analysis.sources("96")[["source", "words"]].values.tolist()
        [['36', 19]]
        """
        return alignments.source_table(self._comparison, document, min_words, self._pair_limit(across, within))

    def witnesses(self, document: str, start: int, end: int, min_words: int | None = None) -> pd.DataFrame:
        """The passage at `start:end` of a document's text, then every place that aligns with it, closest first.

        The columns are document, start, end and text.

        >>> analysis.witnesses("36", 511, 595).document.tolist()
        ['36', '96']
        """
        return witnesses.witness_table(self._comparison, document, start, end, min_words)

    def templates(self) -> pd.DataFrame:
        """Passages that most documents have, such as a prompt. To leave one out, give its text as the `template`.

        The columns are text, documents and words.

        >>> len(analysis.templates())
        0
        """
        return witnesses.suggested_templates(self._comparison)

    def clusters(
        self,
        k: int | None = None,
        top_n: int | None = None,
        *,
        method: str = "kmeans",
        names: Mapping[int, str] | None = None,
    ) -> pd.DataFrame:
        """k clusters or, with no k, as many as the documents fall into. `method="ward"` cuts the tree instead.

        The columns are document, cluster and name. Cluster 0 has the documents that fit none. `names` renames
        clusters by number. `themes` says how far they can be trusted.

        >>> sorted(analysis.clusters(k=3).cluster.unique().tolist())
        [1, 2, 3]
        """
        from simcore.results.clustering.tables import clusters_by

        return clusters_by(method, self._on_all_pairs("clusters"), k, top_n, names)

    def themes(
        self, k: int | None = None, top_n: int | None = None, *, names: Mapping[int, str] | None = None
    ) -> pd.DataFrame:
        """A row for each of the `clusters`: cluster, name, size, stability, words, and its typical document and text.

        `attrs["notes"]` says in sentences how clear and how stable they are.

        >>> "faint" in analysis.themes().attrs["notes"][0]
        True
        """
        from simcore.results.clustering.found import find_clusters
        from simcore.results.clustering.tables import theme_table

        return theme_table(find_clusters(self._on_all_pairs("themes"), k, top_n), names)

    def with_clusters(
        self,
        column: str = "cluster",
        k: int | None = None,
        top_n: int | None = None,
        *,
        method: str = "kmeans",
        names: Mapping[int, str] | None = None,
    ) -> Corpus:
        """The whole corpus, with the names of the `clusters` in a new metadata column, to analyze or to save.

        >>> list(analysis.with_clusters("theme", k=3).metadata)
        ['group', 'theme']
        """
        from simcore.results.clustering.tables import with_column

        return with_column(self._source.whole_corpus, column, self.clusters(k, top_n, method=method, names=names))

    def map(self, top_n: int | None = None) -> pd.DataFrame:
        """Each document as a point near its like, by t-SNE or, under a Delta, by principal components.

        The columns are document, x and y. Distances are approximate: `attrs["neighbors_kept"]` is the share of
        nearest neighbours that are nearest on the map too.

        >>> list(analysis.map())
        ['document', 'x', 'y']
        """
        from simcore.results.mapping.places import draw_map

        refuse_sets(self._source.sets, "map")
        return draw_map(self._source.comparison, top_n).table(self.corpus)

    def branches(self, top_n: int | None = None) -> pd.DataFrame:
        """Under style, each branch of the tree, and how many trees on 100 to 1,000 frequent words agree with it.

        The columns are size, height, agreeing, trees and documents.

        >>> import simcore; len(simcore.analyze(simcore.federalist(), "style").branches())
        83
        """
        from simcore.results.clusters import grow_tree
        from simcore.results.stability import branch_table

        comparison = self._on_all_pairs("branches")
        return branch_table(comparison, grow_tree(comparison, top_n))

    def groups(self, column: str, top_n: int | None = None, seed: int = 0) -> pd.DataFrame:
        """For each value of a metadata column, whether its documents are more alike than chance.

        The columns are group, size, within, to_others, chance, ratio, p, p_adjusted, runs, runs_as_alike and
        across_edges. `seed` seeds the shuffles.

        >>> analysis.groups("group")["size"].tolist()
        [17, 100, 9, 26, 2]
        """
        from simcore.results.groups import compare_groups

        values = self.corpus.column(grouping_column(self.corpus, column))
        return compare_groups(self._on_all_pairs("groups"), values, top_n, seed).tests

    def keywords(
        self,
        column: str = CLUSTERS,
        limit: int | None = 30,
        *,
        k: int | None = None,
        top_n: int | None = None,
        names: Mapping[int, str] | None = None,
    ) -> pd.DataFrame:
        """For each group, the first `limit` words and phrases that it uses more than the rest, most distinctive first.

        `column` is a metadata column; or ":clusters", for those of `clusters(k, top_n)`; or ":selection", for the
        documents that `only` has kept. The columns are group, term, keyness, log_likelihood, p, p_adjusted,
        log_ratio, count, rest_count, rate and rest_rate (in 10,000 words), documents and group_size.

        >>> analysis.only("group", "Dark Lady").keywords(":selection", limit=1).term[0]
        'swear'
        """
        from simcore.results.keywords import group_keywords, selection_keywords

        if column == SELECTION:
            return selection_keywords(self._comparison, limit)
        return group_keywords(self._comparison, self._grouping(column, k, top_n, names), limit)

    def trend(
        self,
        terms: str | Iterable[str] | None = None,
        along: str | None = None,
        *,
        share_of: str = CLUSTERS,
        k: int | None = None,
        top_n: int | None = None,
        names: Mapping[int, str] | None = None,
    ) -> pd.DataFrame:
        """The share of some words or phrases in each period; with no `terms`, that of each group of `share_of`.

        `along` is a column of dates or numbers, such as "created" or "created:week"; None is the corpus's order.
        `terms` is a list, or one text with commas. The columns are series, period, count, total, share and documents.

        >>> analysis.trend("love, my mistress").series.unique().tolist()
        ['love', 'my mistress']
        """
        from simcore.results import trends

        periods = trends.Periods.of(self.corpus, along)
        if terms is None:
            return trends.group_trend(self._grouping(share_of, k, top_n, names), periods)
        return trends.word_trend(self._comparison, terms, periods)

    def _grouping(self, column: str, k: int | None, top_n: int | None, names: Mapping[int, str] | None) -> Grouping:
        if column == CLUSTERS:
            return Grouping.by_clusters(self.clusters(k, top_n, names=names))
        return Grouping.by_column(self.corpus, column)

    def attribute(self, column: str, *, work_column: str | None = None, words_only: bool = False) -> "Attribution":
        """For each document with no value in a metadata column, such as its author, the value that its style suggests.

        See the result's predictions, candidates and reasons; and for how far to trust them, its notes, checks,
        accuracy, labels, confusions and strangers. Documents that share a `work_column` are held out together: by
        default a likely one is found, and "none" takes none. `words_only` leaves punctuation out. Every preset gives
        the same answers.

        >>> analysis.attribute("group").checks.columns[:3].tolist()
        ['document', 'label', 'confidence']
        """
        from simcore.results.attribution.answer import attribute

        return attribute(self._comparison, column, work_column, words_only=words_only)

    def rolling(
        self,
        document: str,
        column: str,
        window: int | None = None,
        *,
        work_column: str | None = None,
        words_only: bool = False,
    ) -> "Rolling":
        """`attribute` along one document, `window` words at a time: see the result's stretches and windows.

        The document itself is not learnt from. The default window is up to 2,000 words, and smaller in a short text.

        >>> analysis.rolling("18", "group").stretches.columns[:5].tolist()
        ['first_word', 'last_word', 'start', 'end', 'label']
        """
        from simcore.results.attribution.rolling import roll

        return roll(self._comparison, document, column, window, work_column, words_only=words_only)

    def only(self, column: str, value: str | Iterable[str]) -> "Analysis":
        """The documents that have this value, or any of these values, in a metadata column. No score changes.

        >>> len(analysis.only("group", ["Dark Lady", "Cupid"]).corpus)
        28
        """
        if isinstance(value, str) or not isinstance(value, Iterable):
            value = [value]
        values = [str(each) for each in value]
        kept = filters.only(self._comparison, {column: values})
        return self._narrowed(kept, values_kept={**self._source.values_kept, column: values})

    def compare(self, these: Any, against: Any = ALL) -> "Analysis":
        """One set of documents, the rows, against another, the columns. No other pair is scored, and no score changes.

        A set is an id, a list of ids, or {column: a value or a list}. "FIRST..LAST" is a range of either. `against`
        may also be "all", which keeps the pairs among `these`, or "others", which does not.

        >>> analysis.compare({"group": "Cupid"}, against="1..17").matrix().shape
        (2, 17)
        """
        sets = Sets.of_arguments(self._source.whole_corpus, these, against)
        sets.grid(self.corpus)  # Sets with no pair are refused at once.
        return self._narrowed(self._comparison, sets=sets)

    def pick(self, documents: Iterable[str]) -> "Analysis":
        """The documents with these ids, as the map's lasso keeps them. No score changes, and no place on the `map`.

        >>> analysis.pick(["130", "18"]).corpus.ids
        ['18', '130']
        """
        if isinstance(documents, str) or not isinstance(documents, Iterable):
            documents = [documents]
        ids = [str(document) for document in documents]
        part = Analysis(self._comparison.take(picked_positions(self.corpus, ids, self._source.whole_corpus)))
        part._source = self._source._replace(picked=tuple(part.corpus.ids))
        return part

    def distinct(self) -> "Analysis":
        """The first of each set of identical texts. No score changes.

        >>> len(analysis.distinct().corpus)
        154
        """
        return self._narrowed(filters.distinct(self._comparison), is_distinct=True)
