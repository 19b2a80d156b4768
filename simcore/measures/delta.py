"""What the Deltas share: both compare z-scores of the corpus's most frequent words."""

from abc import abstractmethod

import numpy as np
from scipy import sparse

from simcore.features.documents import Documents, Features
from simcore.features.frequent import FrequentTerms
from simcore.measures.measure import Measure
from simcore.measures.sliders import Slider
from simcore.measures.vectors import Vectors
from simcore.options import COUNTING_OPTIONS, Options
from simcore.phrases import counted
from simcore.words.gram_rule import GramRule

USUAL_WORDS = 500
_STOPS = (10, 20, 30, 50, 75, 100, 150, 200, 250, 300, 400, 500, 600, 700, 800, 900, 1000, 1500, 2000, 3000, 5000)
# Past this many documents a frame is slow to make, so there are fewer stops.
_MANY_DOCUMENTS = 1_000
_FEW_STOPS = (20, 50, 100, 200, 500, 1000)


def length_unit(options: Options) -> str:
    """What a text's length is counted in, and so what its shares are shares of."""
    if options.punctuation and options.gram_rule.is_single_words:
        return "words and marks"
    return f"{options.gram_rule.noun}s"


class FrequentWords(Slider):
    """How many of the corpus's most frequent terms count. `noun` is what one of them is called."""

    def __init__(self, rule: GramRule) -> None:
        self.noun = rule.noun
        self.label = f"Most frequent {rule.short_noun}s"

    def highest(self, documents: Documents) -> int:
        """See `Slider`."""
        return len(documents.features.frequent)

    def usual(self, documents: Documents) -> int:
        """See `Slider`."""
        return USUAL_WORDS

    def value_label(self, value: int | None) -> str:
        """See `Slider`."""
        return f"{value or USUAL_WORDS:,}"

    def phrase(self, value: int | None) -> str:
        """See `Slider`."""
        if value == 1:
            return f"the most frequent {self.noun}"
        return f"the {counted(value or USUAL_WORDS, f'most frequent {self.noun}')}"

    def stops(self, documents: Documents, *wanted: int | None) -> list[int]:
        """They end where words are too rare to be habits, though a call or a link may ask for more."""
        values: tuple[int, ...] = _STOPS
        if len(documents) > _MANY_DOCUMENTS:
            values = _FEW_STOPS
        highest = max(self.highest(documents), self.lowest)
        return sorted({min(value, highest) for value in (*values, *wanted) if value})


class Delta(Measure):
    """A subclass says how two texts' z-scores are compared."""

    definition: str  # Completes "The score is".
    slider: FrequentWords = FrequentWords(GramRule())
    evidence = "habits"
    statistics = "the features, their means and their deviations"
    counting_options = COUNTING_OPTIONS
    why_no_reasons = "No word that is compared adds to the score."

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.slider = FrequentWords(options.gram_rule)

    def compared_terms(self, documents: Documents, top_n: int | None) -> FrequentTerms:
        """The terms that the slider keeps."""
        return documents.features.frequent.first(self.slider.settled(top_n, documents))

    def z_scores(self, documents: Documents, top_n: int | None) -> np.ndarray:
        """Documents by `compared_terms`."""
        frequent = self.compared_terms(documents, top_n)
        return frequent.z_scores(frequent.shares(documents.weights))

    def vectors(self, documents: Documents, top_n: int | None) -> Vectors:
        """The z-scores."""
        return Vectors.of_z_scores(self.z_scores(documents, top_n), self.compared_terms(documents, top_n).terms)

    @abstractmethod
    def parts(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Pairs by terms: in proportion to what each adds to the score, from the two sides' z-scores."""

    def reasons(
        self, documents: Documents, first: np.ndarray, second: np.ndarray, top_n: int | None
    ) -> sparse.csr_array:
        """See `Measure`."""
        terms = self.compared_terms(documents, top_n).terms
        parts = self.parts(self.z_scores(documents.take(first), top_n), self.z_scores(documents.take(second), top_n))
        pairs, places = np.nonzero(parts)
        shape = (len(first), len(documents.features.vocabulary))
        return sparse.csr_array((parts[pairs, places], (pairs, terms[places])), shape)

    def shared_terms(
        self, documents: Documents, first: np.ndarray, second: np.ndarray, top_n: int | None
    ) -> sparse.csr_array:
        """Those that both texts use more than the corpus does, by the product of their z-scores."""
        frequent = self.compared_terms(documents, top_n)
        shares = frequent.shares(documents.weights)
        z_scores = (shares.data - frequent.means[shares.indices]) / frequent.deviations[shares.indices]
        shape = (len(documents), len(documents.features.vocabulary))
        by_term = sparse.csr_array((z_scores.clip(min=0), frequent.terms[shares.indices], shares.indptr), shape)
        by_term.sort_indices()
        return by_term[first] * by_term[second]

    def methods(self, features: Features, top_n: int | None) -> str:
        """See `Measure`."""
        noun = self.slider.noun
        count = min(top_n or USUAL_WORDS, len(features.frequent))
        chosen = f"The features are {self.slider.phrase(count)} of the corpus"
        if self.options.culling:
            chosen += f", among those in at least {self.options.culling:g}% of its documents"
        return (
            f"{chosen}, ranked by their total count, with ties in code point order. A feature's share is its count ÷ "
            f"all the {length_unit(self.options)} of the text. Shares became z-scores by their mean and sample "
            f"standard deviation over {counted(features.frequent.document_count, 'document')}; a {noun} of no "
            f"variance was passed over. The score is {self.definition}."
        )

    def blank_documents(self, documents: Documents) -> dict[str, np.ndarray]:
        """See `Measure`."""
        return {f"there is no {self.slider.noun} to count": documents.weights.lengths == 0}
