"""What each word adds to the cosine of two texts' meaning vectors.

A text's vector is a sum of parts, so the cosine is the sum of each part's product with the other text's vector.
That holds from either side, and each side gives half.
"""

import numpy as np

from simcore.features.documents import Documents
from simcore.features.meaning import ModelMeaning, WordVectors
from simcore.features.vocabulary import NOT_COUNTED
from simcore.results.comparison import Comparison


def cosine_by_term(pair: Comparison, top_n: int | None) -> np.ndarray:
    """A number for each term of the vocabulary. What they leave of the cosine belongs to no counted word."""
    vectors = pair.documents.meaning_vectors(top_n)
    parts = np.zeros(len(pair.features.vocabulary))
    for side, other_side in ((0, 1), (1, 0)):
        terms, term_vectors = _parts_of_vector(pair.documents.take([side]), pair.corpus.texts[side], top_n)
        np.add.at(parts, terms, term_vectors @ vectors[other_side] / 2)
    return parts


def _parts_of_vector(document: Documents, text: str, top_n: int | None) -> tuple[np.ndarray, np.ndarray]:
    """Term numbers, which may repeat, and what each puts into the document's unit vector."""
    features = document.features
    if isinstance(features.meaning, WordVectors):
        return features.meaning.parts(document.weights, top_n)

    assert isinstance(features.meaning, ModelMeaning)
    tokens, term_of_word = features.locate(text)
    words, vectors = features.meaning.parts(text, np.column_stack([tokens.starts, tokens.ends]))
    terms = term_of_word[words]
    is_counted = terms != NOT_COUNTED
    return terms[is_counted], vectors[is_counted]
