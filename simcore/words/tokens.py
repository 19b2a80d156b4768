"""Find the words of a text, and where each stands."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from icu4py.breakers import WordBreaker

from simcore.errors import SimcoreError
from simcore.words.rules import DEFAULT_TOKENIZER, Tokenizer
from simcore.words.spelling import LETTER_OR_DIGIT, fold

# UAX #29 joins words across these. A space in their place parts the words and moves no offset.
_JOINERS = re.compile(r"[_＿‿⁀⁔︳︴﹍﹎﹏\u202f]|[.:．：﹒﹕․︓](?!\d)")
_SKLEARN_WORD = re.compile(r"(\w\w+)")


@dataclass(frozen=True)
class Tokens:
    """Word i is spelled `spellings[ids[i]]` and stands at `text[starts[i]:ends[i]]`."""

    spellings: list[str]
    ids: np.ndarray
    starts: np.ndarray
    ends: np.ndarray


def tokenize(text: str, tokenizer: Tokenizer = DEFAULT_TOKENIZER) -> Tokens:
    """Words by Unicode's boundaries, or by the token rule of scikit-learn's vectorizers."""
    if not text.isascii() and re.search("[\ud800-\udfff]", text):
        raise SimcoreError(f"{text[:30]!r} holds bytes that are not text. Give it again as UTF-8.")
    sklearn_rule = tokenizer.name == "sklearn"
    pieces = _SKLEARN_WORD.split(text) if sklearn_rule else list(WordBreaker(_JOINERS.sub(" ", text), "en"))
    codes, distinct = pd.factorize(np.array(pieces, dtype=object))
    is_word = (_SKLEARN_WORD if sklearn_rule else LETTER_OR_DIGIT).search
    wanted = np.fromiter(map(bool, map(is_word, distinct)), bool, len(distinct))

    # Folding all the words in one call is several times faster than one by one.
    joined = "\n".join(distinct[wanted])
    folded = (joined.lower() if sklearn_rule else fold(joined)).split("\n") if joined else []
    spelling_ids, spellings = pd.factorize(np.array(folded, dtype=object))

    # Places come from the pieces' lengths, because ICU's own offsets count UTF-16 units.
    lengths = np.fromiter(map(len, distinct), np.int64, len(distinct))[codes]
    words = np.flatnonzero(wanted[codes])
    ends = np.cumsum(lengths)[words]
    ids = spelling_ids[(np.cumsum(wanted) - 1)[codes[words]]].astype(np.int32)
    return Tokens(spellings.tolist(), ids, ends - lengths[words], ends)
