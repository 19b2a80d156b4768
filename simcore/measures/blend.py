"""Meaning, blended with a measure of words."""

import numpy as np
from scipy import sparse

from simcore.engine.scale import Scale
from simcore.engine.scorer import Block, Scorer
from simcore.errors import SimcoreError
from simcore.features.documents import Documents, Features
from simcore.measures.measure import Measure
from simcore.measures.overlap import causes_of_blanks
from simcore.measures.sliders import TopWords
from simcore.measures.vectors import Vectors
from simcore.options import Options

# With this many distinct words, about a short paragraph, the word score is fully trusted.
_ENOUGH_WORDS = 30
# On a grid this fine every product and sum is exact, so BLAS gives the same bits however it divides the work.
_GRID = 2**26


class Blend(Measure):
    """w × the cosine of two texts' meaning vectors, with a negative one as 0, + (1 − w) × their word score."""

    label = "Meaning"

    def __init__(self, options: Options, word_measure: Measure) -> None:
        if word_measure.scale != Scale(0, 1):
            raise SimcoreError(
                f"Meaning blends with scores from 0 to 1, and {options.measure} gives others. "
                "Choose another measure, or leave meaning out."
            )
        super().__init__(options)
        self._word_measure = word_measure
        self.why_no_reasons = "Meaning gives nothing, and no shared word adds to the score."
        self.slider = word_measure.slider
        if options.model and options.mix == 1:
            self.slider = TopWords(why_fixed="The sentence model reads whole texts, so the top N does not apply.")

    @property
    def word_measure(self) -> Measure:
        """See `Measure`."""
        return self._word_measure

    def word_weight(self, features: Features) -> float:
        """See `Measure`."""
        return 1 - self._meaning_weight(features)

    def _meaning_weight(self, features: Features) -> float:
        return meaning_weight(self.options.mix, features.corpus.distinct_terms)

    def scorer(self, rows: Documents, columns: Documents, top_n: int | None) -> Scorer:
        """See `Measure`."""
        row_vectors = _on_grid(rows.meaning_vectors(top_n))
        column_vectors = row_vectors
        if columns is not rows:
            column_vectors = _on_grid(columns.meaning_vectors(top_n))
        meaning = _MeaningScorer(row_vectors, column_vectors)
        if self.options.mix == 1:
            return meaning
        words = self._word_measure.scorer(rows, columns, top_n)
        return _BlendScorer(meaning, words, self._meaning_weight(rows.features))

    def reasons(
        self, documents: Documents, first: np.ndarray, second: np.ndarray, top_n: int | None
    ) -> sparse.csr_array:
        """Those of the word score, where it has a share. Meaning's own words take a run of the model to find."""
        if self.options.mix == 1:
            return sparse.csr_array((len(first), len(documents.features.vocabulary)))
        return self._word_measure.reasons(documents, first, second, top_n)

    def vectors(self, documents: Documents, top_n: int | None) -> Vectors | None:
        """Words beside meaning, in the proportions of the mix."""
        of_words = self._word_measure.vectors(documents, top_n)
        if of_words is None:
            return None
        return of_words.beside_meaning(documents.meaning_vectors(top_n), self.options.mix)

    def methods(self, features: Features, top_n: int | None) -> str:
        """See `Measure`."""
        weight = self._meaning_weight(features)
        named = self.options.without_folders()
        if named.model:
            vectors = f"corpus-centred embeddings from {named.model}"
        else:
            vectors = f"weighted mean word vectors from {named.vectors}"
        return (
            f"{self._word_measure.methods(features, top_n)} The score is {1 - weight:.4g} × the word score + "
            f"{weight:.4g} × the cosine of {vectors}, with negative cosines as 0."
        )

    def blank_documents(self, documents: Documents) -> dict[str, np.ndarray]:
        """See `Measure`."""
        if self.options.vectors:
            causes = causes_of_blanks(documents.weights, documents.weights.values)
            is_explained = np.any(list(causes.values()), axis=0)
            has_vector = documents.meaning_vectors(None).any(axis=1)
            causes["none of its words has a vector"] = ~has_vector & ~is_explained
            return causes
        if self.options.mix == 1:
            return {}
        return self._word_measure.blank_documents(documents)

    @property
    def effect_of_blank(self) -> str:
        """See `Measure`."""
        if self.options.mix == 1:
            return "scores 0 against the others"
        return "one part of every score is 0"


def meaning_weight(mix: float, distinct_words: np.ndarray) -> float:
    """The meaning part's weight, from the user's mix and each document's number of distinct words.

    It is the mix itself for paragraphs and longer. Between sentences, one shared word swings the word score,
    so its side of the mix counts n/30 for a median of n < 30 words. Mixes of 0 and 1 stay as they are.
    """
    sizes = distinct_words[distinct_words > 0]
    trust = 1.0
    if sizes.size:
        trust = min(float(np.median(sizes)) / _ENOUGH_WORDS, 1.0)
    return mix / (mix + (1 - mix) * trust)


def _on_grid(vectors: np.ndarray) -> np.ndarray:
    return np.rint(vectors.astype(float) * _GRID) / _GRID


class _MeaningScorer:
    """The cosines of unit vectors, with negative ones as 0."""

    multiplications = 0  # BLAS does them, so compiling would speed up none.

    def __init__(self, rows: np.ndarray, columns: np.ndarray) -> None:
        self._rows = rows
        self._columns = columns

    def against(self, columns: slice, compiled: bool) -> Block:
        def block(rows: slice) -> np.ndarray:
            cosines = self._rows[rows] @ self._columns[columns].T
            return np.clip(cosines, 0, 1, out=cosines)

        return block


class _BlendScorer:
    """`weight` of one score, and the rest of the other."""

    def __init__(self, meaning: Scorer, words: Scorer, weight: float) -> None:
        self._meaning = meaning
        self._words = words
        self._weight = weight

    @property
    def multiplications(self) -> int:
        return self._words.multiplications

    def against(self, columns: slice, compiled: bool) -> Block:
        meaning_of = self._meaning.against(columns, compiled)
        words_of = self._words.against(columns, compiled)

        def block(rows: slice) -> np.ndarray:
            return self._weight * meaning_of(rows) + (1 - self._weight) * words_of(rows)

        return block
