"""Find the words of a text, and where each stands."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from simcore.words.chunks import as_lines, heavily_mixed_texts, split_into_chunks
from simcore.words.cutting import cut
from simcore.words.lookalikes import mixes_scripts, repair_disguised_text, repair_words
from simcore.words.rules import DEFAULT_TOKENIZER, Tokenizer
from simcore.words.spelling import fold_visible
from simcore.words.variants import join_variants


@dataclass(frozen=True)
class Tokens:
    """Word i is spelled `spellings[ids[i]]` and stands at `text[starts[i]:ends[i]]`."""

    spellings: list[str]
    ids: np.ndarray
    starts: np.ndarray
    ends: np.ndarray


def tokenize(text: str, tokenizer: Tokenizer = DEFAULT_TOKENIZER) -> Tokens:
    """Words by Unicode's boundaries, or by the token rule of scikit-learn's vectorizers.

    The variants of a word, such as ещё and еще, share an id and the spelling that the text uses most.
    """
    if not text.isascii():
        chunks = split_into_chunks([text])
        if tokenizer.name != "sklearn" and heavily_mixed_texts(chunks)[0]:
            text = repair_disguised_text(text)
    cuts = cut(text, tokenizer)
    spellings, spelling_of_word = spell(cuts.words, tokenizer)
    spellings, ids = join_variants(spellings, spelling_of_word[cuts.ids], tokenizer)
    return Tokens(spellings, ids, cuts.starts, cuts.ends)


def spell(words: pa.StringArray, tokenizer: Tokenizer) -> tuple[list[str], np.ndarray]:
    """The distinct folded spellings of the words that `cut` gave, and which of them each word has."""
    if tokenizer.name != "sklearn" and len(words) > 0:
        # Folding all the words in one call is several times faster than one by one.
        lines = as_lines(_without_lookalikes(words))
        folded_lines = fold_visible(lines, tokenizer.language)
        words = pc.split_pattern(pa.array([folded_lines], pa.string()), "\n").values
    spellings = pc.dictionary_encode(words)
    return spellings.dictionary.to_pylist(), spellings.indices.to_numpy()


def _without_lookalikes(words: pa.StringArray) -> pa.StringArray:
    is_mixed = mixes_scripts(words)
    if not is_mixed.any():
        return words
    repaired = [repair_words(word) for word in words.filter(is_mixed).to_pylist()]
    return pc.replace_with_mask(words, pa.array(is_mixed), pa.array(repaired, pa.string()))
