"""What every measure provides. Pages, commands and exports know a measure by this alone."""

from abc import ABC, abstractmethod

import numpy as np
from scipy import sparse

from simcore.engine.regions import Region
from simcore.engine.scale import Scale
from simcore.engine.scorer import Scorer
from simcore.features.documents import Documents, Features
from simcore.measures.sliders import Slider, TopWords
from simcore.measures.vectors import Vectors
from simcore.options import Options


class Measure(ABC):
    """A symmetric score of two texts. `top_n` is always the value of its slider, and None the slider's usual one."""

    label: str  # As a list of choices shows it: "Jaccard: words in common".
    scale = Scale(0, 1)
    slider: Slider = TopWords()
    why_no_reasons = "No word adds to the score."
    evidence = "words"  # What a reader is shown as the reason for a score: a key of `READINGS` in render/readings.py.
    statistics = "the idf"  # What the whole corpus sets, so that a filter changes no score.
    counting_options: tuple[str, ...] = ()  # Those of `options.COUNTING_OPTIONS` that it takes.

    def __init__(self, options: Options) -> None:
        self.options = options

    @abstractmethod
    def scorer(self, rows: Documents, columns: Documents, top_n: int | None) -> Scorer:
        """Scores these rows against those columns. Where they are the same documents, they are one object."""

    def scorer_on(self, region: Region, rows: Documents, columns: Documents, top_n: int | None) -> Scorer:
        """The same for the rows and columns of a region. Scores outside the region are never read."""
        return self.scorer(rows, columns, top_n)

    def pair_columns(
        self, documents: Documents, first: np.ndarray, second: np.ndarray, top_n: int | None
    ) -> dict[str, np.ndarray]:
        """Figures that follow the score in a table of the pairs at `first[i]` and `second[i]`."""
        return {}

    @abstractmethod
    def reasons(
        self, documents: Documents, first: np.ndarray, second: np.ndarray, top_n: int | None
    ) -> sparse.csr_array:
        """Pairs by terms: what each term adds to the score of the documents at `first[i]` and `second[i]`.

        A row need only be in proportion to the score, since explanations scale it to add up to that.
        """

    def shared_terms(
        self, documents: Documents, first: np.ndarray, second: np.ndarray, top_n: int | None
    ) -> sparse.csr_array:
        """As `reasons`, for a list of the words that a pair has in common. The largest positive ones are listed."""
        return self.reasons(documents, first, second, top_n)

    @abstractmethod
    def methods(self, features: Features, top_n: int | None) -> str:
        """The sentences that define the score in a methods paragraph."""

    def vectors(self, documents: Documents, top_n: int | None) -> Vectors | None:
        """The texts as points, for clusters and the map. Without any, those go by each text's nearest neighbours."""
        return None

    def blank_documents(self, documents: Documents) -> dict[str, np.ndarray]:
        """For each cause that leaves a document nothing to compare, which documents it holds for."""
        return {"there is no word to count": documents.weights.lengths == 0}

    @property
    def effect_of_blank(self) -> str:
        """What follows for such a document."""
        return "its scores say nothing"

    @property
    def word_measure(self) -> "Measure":
        """The measure of the part of the score that words give."""
        return self

    def word_weight(self, features: Features) -> float:
        """That part's weight in the score."""
        return 1.0
