"""Every place where one n-gram occurs."""

from dataclasses import dataclass

import numpy as np

from simcore.features.grams import Grams
from simcore.features.places import places_of_gram
from simcore.results.comparison import Comparison
from simcore.results.concordance import Concordance


@dataclass(frozen=True)
class GramConcordance(Concordance):
    """`phrase` holds the one term."""

    @classmethod
    def of(cls, comparison: Comparison, typed: str) -> Concordance | None:
        """That of the n-gram with this name, where the comparison counts one; otherwise that of the typed words."""
        grams = comparison.features.vocabulary
        if not isinstance(grams, Grams):
            return Concordance.of(comparison, typed)
        term = np.flatnonzero(grams.names == typed.strip().lower())[:1]
        if not len(term):
            return Concordance.of(comparison, typed)
        if not comparison.options.sample:
            return cls(comparison, term, comparison.documents.weights.counts[:, term].toarray()[:, 0])
        order = comparison.word_order
        counts_in_whole_texts, _ = grams.count(order.stream)
        return cls(comparison, term, counts_in_whole_texts[:, term].toarray()[order.rows, 0])

    def places_in(self, position: int, uses: slice) -> tuple[np.ndarray, np.ndarray]:
        """See `Concordance`."""
        places = places_of_gram(self.comparison.features, self.comparison.corpus.texts[position], self.phrase[0])
        return places.starts[uses], places.ends[uses]
