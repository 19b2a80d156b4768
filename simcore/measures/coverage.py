"""Coverage: the share of a text's words that lie in passages which it shares with the other text."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from simcore.alignment.coverage import pair_keys
from simcore.alignment.ranges import spread
from simcore.alignment.shelf import Aligned
from simcore.engine.pairs import Pairs
from simcore.engine.regions import Region
from simcore.engine.scale import REPORTED_DECIMALS
from simcore.engine.scorer import Block, Scorer
from simcore.features.documents import Documents, Features
from simcore.features.wording import CorpusWording, Wording
from simcore.measures.measure import Measure
from simcore.measures.sliders import Slider
from simcore.phrases import counted

_STOPS = (3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100, 200)


class ShortestPassage(Slider):
    """How many words a passage must have to count."""

    label = "Shortest passage"
    lowest = _STOPS[0]

    def highest(self, documents: Documents) -> int:
        """No passage is longer than the longest text."""
        return int(documents.features.corpus.lengths.max()) + 1

    def usual(self, documents: Documents) -> int:
        """See `Slider`."""
        return max(documents.features.wording.usual_min_words, self.lowest)

    def stops(self, documents: Documents, *wanted: int | None) -> list[int]:
        """See `Slider`."""
        highest = max(self.highest(documents), self.lowest)
        stops = {*_STOPS, self.usual(documents), *filter(None, wanted)}
        return [*sorted(stop for stop in stops if self.lowest <= stop < highest), highest]

    def value_label(self, value: int | None) -> str:
        """See `Slider`."""
        if value is None:
            return "the usual length"
        return counted(value, "word")

    def phrase(self, value: int | None) -> str:
        """See `Slider`."""
        if value is None:
            return "shared passages"
        return f"passages of {value:,} words or more"


class Shares(NamedTuple):
    """For each of some pairs, how many words of each text lie in their alignments, and how many it has in all."""

    a_words: np.ndarray
    b_words: np.ndarray
    a_length: np.ndarray
    b_length: np.ndarray

    @property
    def a_share(self) -> np.ndarray:
        """The covered share of each first text."""
        return self.a_words / np.maximum(self.a_length, 1)

    @property
    def b_share(self) -> np.ndarray:
        """The covered share of each second text."""
        return self.b_words / np.maximum(self.b_length, 1)


def shares(wording: Wording, first: np.ndarray, second: np.ndarray, min_words: int) -> Shares:
    """Those of the documents at `first[i]` and `second[i]`."""
    aligned = wording.aligned_pairs(first, second)
    a = wording.numbers[first]
    b = wording.numbers[second]
    a_words, b_words = aligned.coverage.at(min_words).of_pairs(a, b)
    lengths = aligned.words.lengths
    if aligned.found.is_crowded:
        originals = _originals(wording.corpus, aligned, min_words)
        is_copy = originals[a] == originals[b]
        a_words[is_copy] = b_words[is_copy] = aligned.words.counted_lengths[a[is_copy]]
    return Shares(a_words, b_words, lengths[a], lengths[b])


class Coverage(Measure):
    """The larger of the two texts' shares, so that a short text which is taken from a long one scores high."""

    label = "Coverage: words in shared passages"
    slider = ShortestPassage()
    evidence = "passages"
    why_no_reasons = "The texts share no passage of this length."
    statistics = "how rare each word and phrase is"

    def _min_words(self, documents: Documents, top_n: int | None) -> int:
        min_words = self.slider.settled(top_n, documents)
        assert min_words is not None
        return min_words

    def scorer(self, rows: Documents, columns: Documents, top_n: int | None) -> Scorer:
        """See `Measure`."""
        aligned = rows.wording.aligned_with(columns.wording)
        return _CoverageScorer(rows.features.wording, *aligned, self._min_words(rows, top_n))

    def scorer_on(self, region: Region, rows: Documents, columns: Documents, top_n: int | None) -> Scorer:
        """Only the pairs of the region are aligned."""
        aligned = rows.wording.aligned_with(columns.wording, (region.starts, region.stops))
        return _CoverageScorer(rows.features.wording, *aligned, self._min_words(rows, top_n))

    def pair_columns(
        self, documents: Documents, first: np.ndarray, second: np.ndarray, top_n: int | None
    ) -> dict[str, np.ndarray]:
        """a_share and b_share."""
        found = shares(documents.wording, first, second, self._min_words(documents, top_n))
        return {"a_share": found.a_share.round(REPORTED_DECIMALS), "b_share": found.b_share.round(REPORTED_DECIMALS)}

    def reasons(
        self, documents: Documents, first: np.ndarray, second: np.ndarray, top_n: int | None
    ) -> sparse.csr_array:
        """The words that a pair's passages have in both texts, by their uses there and their rarity."""
        wording = documents.wording
        aligned = wording.aligned_pairs(first, second)
        found = aligned.alignments.counted(self._min_words(documents, top_n))
        keys, pairs = np.unique(pair_keys(wording.numbers[first], wording.numbers[second]), return_inverse=True)
        found = found.take(np.isin(pair_keys(found.a, found.b), keys))
        found = found.turned(found.a > found.b)
        pair_of_alignment = np.searchsorted(keys, pair_keys(found.a, found.b))

        weighting = documents.features.weighting
        sides = []
        for starts, stops in ((found.a_start, found.a_stop), (found.b_start, found.b_stop)):
            terms = aligned.words.codes[spread(starts, stops - starts)]
            owners = np.repeat(pair_of_alignment, stops - starts)[terms >= 0]
            terms = terms[terms >= 0]
            rarity = np.log((weighting.corpus_size + 1) / weighting.df[terms])
            sides.append(sparse.csr_array((rarity, (owners, terms)), shape=(len(keys), len(weighting.df))))
        return sides[0].minimum(sides[1])[pairs]

    def methods(self, features: Features, top_n: int | None) -> str:
        """See `Measure`."""
        min_words = top_n or max(features.wording.usual_min_words, self.slider.lowest)
        sentences = [
            "Passages were aligned by chaining matching words from rare phrases that two texts share, with rare "
            "words weighing more and gaps costing, and by joining chains that lay close.",
            f"A text's share is that of its words which lie in aligned passages of {min_words:,} words or more, "
            "and a pair's score is the larger of its two shares.",
        ]
        if self.options.template:
            sentences.append(f"Text from {counted(len(self.options.template), 'template')} was left out.")
        if self.options.skip_quotes:
            sentences.append("Text between quotation marks was left out.")
        return " ".join(sentences)

    def blank_documents(self, documents: Documents) -> dict[str, np.ndarray]:
        """See `Measure`."""
        causes = super().blank_documents(documents)
        if self.options.template or self.options.skip_quotes:
            lengths = documents.features.wording.words.counted_lengths[documents.wording.numbers]
            causes["every word is in a template or a quotation"] = (lengths == 0) & (documents.weights.lengths > 0)
        return causes

    @property
    def effect_of_blank(self) -> str:
        """See `Measure`."""
        return "every score is 0"


class _CoverageScorer:
    """Reads the scores from a sparse table. `rows` and `columns` are the numbers of texts in what was aligned."""

    multiplications = 0

    def __init__(
        self, corpus: CorpusWording, aligned: Aligned, rows: np.ndarray, columns: np.ndarray, min_words: int
    ) -> None:
        self._rows = rows
        self._columns = columns
        lengths = aligned.words.lengths
        covered = aligned.coverage.at(min_words)
        scores = np.maximum(covered.a_words / lengths[covered.a], covered.b_words / lengths[covered.b])
        one_way = sparse.csr_array((scores, (covered.a, covered.b)), shape=(len(lengths), len(lengths)))
        self._one_way = one_way
        self._table = one_way + one_way.T + sparse.eye_array(len(lengths), format="csr")

        self._originals = None
        if aligned.found.is_crowded:
            self._originals = _originals(corpus, aligned, min_words)
            self._score_of_copy = (aligned.words.counted_lengths / np.maximum(lengths, 1))[columns]

    def positive_pairs(self, region: Region) -> Pairs | None:
        """See `SparseScorer`. Among a crowd, copies score without an alignment, and are too many to list."""
        if self._originals is not None:
            return None
        position_of_text = np.zeros(self._table.shape[0], dtype=np.int64)
        position_of_text[self._rows] = region.rows
        position_of_text[self._columns] = region.columns
        cells = self._one_way.tocoo()
        a = position_of_text[cells.row]
        b = position_of_text[cells.col]
        return Pairs(np.minimum(a, b), np.maximum(a, b), cells.data)

    def against(self, columns: slice, compiled: bool) -> Block:
        """See `Scorer`."""
        # The table is the same both ways, and rows are quicker to pick than columns.
        panel = self._table[self._columns[columns]].T.tocsr()[self._rows]

        def block(rows: slice) -> np.ndarray:
            scores = panel[rows].toarray()
            if self._originals is not None:
                is_copy = self._originals[self._rows[rows], None] == self._originals[self._columns[columns]]
                np.maximum(scores, self._score_of_copy[columns], out=scores, where=is_copy)
            return scores

        return block


def _originals(corpus: CorpusWording, aligned: Aligned, min_words: int) -> np.ndarray:
    """A number that the copies of a text share, if it is long enough to be a passage.

    Among a crowd of copies only the hubs are aligned with the rest, but any two are known to cover each other.
    """
    lengths = aligned.words.counted_lengths
    originals = -1 - np.arange(len(lengths))
    is_long = lengths[: len(corpus.texts)] >= max(min_words, corpus.sequences.scale.longest_seed)
    originals[np.flatnonzero(is_long)] = corpus.copy_numbers[is_long]
    return originals
