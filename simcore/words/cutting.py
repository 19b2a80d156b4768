"""Cut a text into words, by Unicode's boundaries or by the token rule of scikit-learn's vectorizers."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from icu4py.breakers import WordBreaker

from simcore.words.invisible import visible_places, without_invisible
from simcore.words.lookalikes import ALPHABETIC
from simcore.words.marks import find_marks
from simcore.words.rules import Tokenizer

# UAX #29 joins words across these. A space in their place parts the words and moves no offset.
_CONNECTORS = "_＿‿⁀⁔︳︴﹍﹎﹏\u202f"
_STOPS = ".:．：﹒﹕․︓"
_JOINING_PUNCTUATION = re.compile(rf"[{_CONNECTORS}{_STOPS}](?!(?<=[{_STOPS}])\d)")
_SKLEARN_WORD = re.compile(r"(\w\w+)")
# Unicode calls the tatweel and some Arabic vowel signs letters, but folding leaves nothing of them.
_LETTER_OR_DIGIT = re.compile(r"[^\W_\u0640\u06e5\u06e6\ufc5e-\ufc63\ufcf2-\ufcf4\ufe70-\ufe7f]")

# Letters and marks between which UAX #29 never breaks: Latin, Cyrillic, Greek, Hebrew, Arabic, Devanagari.
_LETTERS = f"{ALPHABETIC}\u05d0-\u05ea\u0621-\u063f\u0641-\u064a\u0671-\u06d3\u0904-\u0939"
_MARKS = "\u05b0-\u05bd\u064b-\u0652\u0900-\u0903\u093a-\u094d"
_ONE_WORD = f"^[{_LETTERS}][{_LETTERS}{_MARKS}]*$"


@dataclass(frozen=True)
class Cuts:
    """Word i is `words[ids[i]]`, not yet folded, and stands at `text[starts[i]:ends[i]]`."""

    words: pa.StringArray
    ids: np.ndarray
    starts: np.ndarray
    ends: np.ndarray


def cut(text: str, tokenizer: Tokenizer) -> Cuts:
    """The words of a text. No cut depends on what lies beyond white space."""
    cuts = _cut_words(text, tokenizer)
    if tokenizer.punctuation:
        return _with_marks(cuts, text)
    return cuts


def _with_marks(cuts: Cuts, text: str) -> Cuts:
    """The words, and in their places the marks that stand between them."""
    shapes, spans = find_marks(text)
    words_begun = np.searchsorted(cuts.starts, spans[:, 1])
    words_ended = np.searchsorted(cuts.ends, spans[:, 0], side="right")
    is_between = words_begun == words_ended
    marks = pc.dictionary_encode(pa.array(shapes, pa.string()).filter(is_between))

    ids = np.concatenate([cuts.ids, len(cuts.words) + marks.indices.to_numpy()])
    starts = np.concatenate([cuts.starts, spans[is_between, 0]])
    ends = np.concatenate([cuts.ends, spans[is_between, 1]])
    order = np.argsort(starts, kind="stable")
    return Cuts(pa.concat_arrays([cuts.words, marks.dictionary]), ids[order], starts[order], ends[order])


def _cut_words(text: str, tokenizer: Tokenizer) -> Cuts:
    if tokenizer.name == "sklearn":
        return _cut_like_sklearn(text)

    visible = without_invisible(text)
    cuts = _cut_at_unicode_boundaries(visible)
    if len(visible) == len(text):
        return cuts
    return _placed(cuts, visible_places(text))


def are_single_words(chunks: pa.StringArray, tokenizer: Tokenizer) -> np.ndarray:
    """Which chunks `cut` would surely give back whole. Most are such, and asking is far quicker than cutting."""
    if tokenizer.name == "sklearn":
        return np.zeros(len(chunks), dtype=bool)
    return pc.match_substring_regex(chunks, _ONE_WORD).to_numpy(zero_copy_only=False)


def _cut_at_unicode_boundaries(text: str) -> Cuts:
    breaker = WordBreaker(_JOINING_PUNCTUATION.sub(" ", text), "en")
    pieces = pc.dictionary_encode(pa.array(list(breaker), pa.string()))
    distinct = pieces.dictionary
    piece_ids = pieces.indices.to_numpy()
    is_word = _have_letter_or_digit(distinct)
    word_of_distinct = np.cumsum(is_word, dtype=np.int32) - 1
    kept = np.flatnonzero(is_word[piece_ids])

    # Places come from the pieces' lengths, because ICU's own offsets count UTF-16 units.
    lengths = pc.utf8_length(distinct).to_numpy()[piece_ids]
    ends = np.cumsum(lengths, dtype=np.int64)[kept]
    starts = ends - lengths[kept]
    return Cuts(distinct.filter(is_word), word_of_distinct[piece_ids[kept]], starts, ends)


def _have_letter_or_digit(pieces: pa.StringArray) -> np.ndarray:
    matches = map(_LETTER_OR_DIGIT.search, pieces.to_pylist())
    return np.fromiter(map(bool, matches), bool, len(pieces))


def _cut_like_sklearn(text: str) -> Cuts:
    """scikit-learn lowercases first and then cuts, which makes `stanbul` of `İstanbul`."""
    lowercase = text.lower()
    pieces = _SKLEARN_WORD.split(lowercase)  # A gap, a word, a gap, and so on, ending in a gap.
    words = pc.dictionary_encode(pa.array(pieces[1::2], pa.string()))
    piece_ends = np.cumsum(np.fromiter(map(len, pieces), np.int64, len(pieces)))
    cuts = Cuts(words.dictionary, words.indices.to_numpy(), starts=piece_ends[:-1:2], ends=piece_ends[1::2])
    if len(lowercase) == len(text):
        return cuts

    # İ is the one letter whose lowercase is two characters.
    widths = np.ones(len(text), dtype=np.int64)
    widths[[match.start() for match in re.finditer("İ", text)]] = 2
    return _placed(cuts, np.repeat(np.arange(len(text)), widths))


def _placed(cuts: Cuts, places: np.ndarray) -> Cuts:
    """The cuts of an edited text, placed in the original, where the edited text's character i is at `places[i]`.

    With `be-es` edited to `bees`, the places are [0, 1, 3, 4], and the word at 0:4 moves to 0:5.
    """
    starts = places[cuts.starts]
    ends = places[cuts.ends - 1] + 1
    return Cuts(cuts.words, cuts.ids, starts, ends)
