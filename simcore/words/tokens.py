"""Find the words of a text, and where each stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from icu4py.breakers import WordBreaker

from simcore.errors import SimcoreError
from simcore.words.invisible import visible_places, without_invisible
from simcore.words.lookalikes import is_heavily_mixed, mixes_scripts, repair_disguised_text, repair_words
from simcore.words.rules import DEFAULT_TOKENIZER, Tokenizer
from simcore.words.spelling import fold_visible
from simcore.words.variants import join_variants

# UAX #29 joins words across these. A space in their place parts the words and moves no offset.
_CONNECTORS = "_＿‿⁀⁔︳︴﹍﹎﹏\u202f"
_STOPS = ".:．：﹒﹕․︓"
_JOINING_PUNCTUATION = re.compile(rf"[{_CONNECTORS}{_STOPS}](?!(?<=[{_STOPS}])\d)")
_SKLEARN_WORD = re.compile(r"(\w\w+)")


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
    chunks = split_at_spaces([text]).values
    if tokenizer.name == "sklearn":
        return cut_words(text, tokenizer)

    if is_heavily_mixed(np.count_nonzero(mixes_scripts(chunks)), len(chunks)):
        text = repair_disguised_text(text)
    tokens = cut_words(text, tokenizer)
    spellings, ids = join_variants(tokens.spellings, tokens.ids, tokenizer)
    return Tokens(spellings, ids, tokens.starts, tokens.ends)


def split_at_spaces(texts: Sequence[str]) -> pa.ListArray:
    """Each text's chunks: its stretches between white space."""
    try:
        return pc.ascii_split_whitespace(pa.array(texts, pa.string()))
    except UnicodeEncodeError as error:
        raise SimcoreError(
            f"The text that begins {error.object[:30]!r} holds bytes that are not text, such as half of a "
            "Unicode surrogate pair. Read it again with its right encoding."
        ) from None


def cut_words(text: str, tokenizer: Tokenizer) -> Tokens:
    """The part of tokenizing that looks at no more than one chunk at a time, so that their order is free."""
    if tokenizer.name == "sklearn":
        return _sklearn_words(text)

    visible = without_invisible(text)
    tokens = _unicode_words(visible, tokenizer.language)
    if len(visible) == len(text):
        return tokens
    return _placed(tokens, visible_places(text))


def _unicode_words(text: str, language: str) -> Tokens:
    pieces = list(WordBreaker(_JOINING_PUNCTUATION.sub(" ", text), "en"))
    encoded = pc.dictionary_encode(pa.array(pieces, pa.string()))
    piece_ids = encoded.indices.to_numpy()
    distinct = encoded.dictionary

    # A tatweel is a letter to Unicode, but a row of them is a rule across the page.
    is_word = pc.match_substring_regex(distinct, r"[^\PL\x{0640}]|\pN")
    words = distinct.filter(is_word)
    written = words.to_pylist()
    for position in np.flatnonzero(mixes_scripts(words)):
        written[position] = repair_words(written[position])
    # Folding all the words in one call is several times faster than one by one.
    folded = fold_visible("\n".join(written), language).split("\n")[: len(written)]
    spelling_of_word, spellings = pd.factorize(np.array(folded, dtype=object))

    spelling_of_distinct = np.full(len(distinct), -1, dtype=np.int32)
    spelling_of_distinct[np.flatnonzero(is_word)] = spelling_of_word
    ids = spelling_of_distinct[piece_ids]
    kept = ids >= 0

    # Places come from the pieces' lengths, because ICU's own offsets count UTF-16 units.
    lengths = pc.utf8_length(distinct).to_numpy().astype(np.int64)[piece_ids]
    ends = np.cumsum(lengths)
    starts = ends - lengths
    return Tokens(spellings.tolist(), ids[kept], starts[kept], ends[kept])


def _sklearn_words(text: str) -> Tokens:
    """scikit-learn lowercases first and then cuts, which makes `stanbul` of `İstanbul`."""
    lowercase = text.lower()
    pieces = _SKLEARN_WORD.split(lowercase)  # A gap, a word, a gap, and so on, ending in a gap.
    ids, spellings = pd.factorize(np.array(pieces[1::2], dtype=object))
    piece_ends = np.cumsum(np.fromiter(map(len, pieces), np.int64, len(pieces)))
    tokens = Tokens(spellings.tolist(), ids.astype(np.int32), piece_ends[:-1:2], piece_ends[1::2])
    if len(lowercase) == len(text):
        return tokens

    # İ is the one letter whose lowercase is two characters.
    widths = np.ones(len(text), dtype=np.int64)
    widths[[match.start() for match in re.finditer("İ", text)]] = 2
    return _placed(tokens, np.repeat(np.arange(len(text)), widths))


def _placed(tokens: Tokens, places: np.ndarray) -> Tokens:
    """Tokens of an edited text, placed in the original, where the edited text's character i is at `places[i]`.

    With `be-es` edited to `bees`, the places are [0, 1, 3, 4], and the word at 0:4 moves to 0:5.
    """
    starts = places[tokens.starts]
    ends = places[tokens.ends - 1] + 1
    return Tokens(tokens.spellings, tokens.ids, starts, ends)
