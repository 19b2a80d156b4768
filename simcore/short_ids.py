"""Ids for tight places. Long file names often differ only in the middle, so the words that they share go first."""

import re
from collections import Counter
from collections.abc import Sequence

from simcore.phrases import short_id

_WORD = re.compile(r"[^ _/-]+")
# Ids no longer than this are shown whole, whatever they share.
_SHORT_ID = 14
# What ids have in common shows in a sample of this many.
_SAMPLE = 2000
_NUMBER = re.compile(r"\d+")
# A long run of letters and digits in turn, as in a hash, a UUID or a survey's response id.
_RANDOM_CODE = re.compile(r"R_[A-Za-z0-9]{15}|(?=[a-f-]*\d)[0-9a-f-]{12}|(?:[A-Za-z]+\d+){3}")
_MOST_SERIES = 10
_LONGEST_EXAMINED = 200


def _sample(ids: Sequence[str]) -> Sequence[str]:
    return ids[:: len(ids) // _SAMPLE + 1]


def are_telling(ids: Sequence[str]) -> bool:
    """False for ids that are mostly numbers, random codes, or a few names with running numbers ("survey 12")."""
    sample = [name[:_LONGEST_EXAMINED] for name in _sample(ids)]
    codes = [name for name in sample if name.isdecimal() or _RANDOM_CODE.match(name)]
    if 2 * len(codes) > len(sample):
        return False
    series = {_NUMBER.sub("", name) for name in sample}
    return len(series) > _MOST_SERIES or 2 * len(series) > len(sample)


class Shortener:
    """Knows how many of a corpus's ids start, and how many end, with each run of words."""

    def __init__(self, ids: Sequence[str]) -> None:
        sample = _sample(ids)
        self._size = len(sample)
        self._are_all_long = min(map(len, sample)) > _SHORT_ID
        self._starts: Counter[str] = Counter()
        self._ends: Counter[str] = Counter()
        for name in sample:
            words = list(_WORD.finditer(name[:_LONGEST_EXAMINED]))
            self._starts.update(name[: word.end()] for word in words)
            self._ends.update(name[word.start() :] for word in words)
        self._all_words = "\n".join(map(_spaced, sample))

    def short(self, name: str, most: int) -> str:
        """The id in `most` characters. Words go from both ends, the most widely shared first, until it fits.

        words            Essay  2   Ann  Lee  final
        ids that start   9      4   1    1    1       with the words up to this one
        ids that end     1      1   1    1    6       with the words from this one

        So Essay goes first, then final, then 2.
        """
        if len(name) <= most and not self._are_all_long:
            return name
        words = list(_WORD.finditer(name))
        sharers = [max(self._starts[name[: word.end()]], self._ends[name[word.start() :]]) for word in words]

        own_part = name
        for level in sorted(set(sharers), reverse=True):
            kept = [word for word, count in zip(words, sharers, strict=True) if count < level]
            is_in_every_id = level == self._size
            if level < 2 or not kept or (len(own_part) <= most and not is_in_every_id):
                break
            own_part = name[kept[0].start() : kept[-1].end()]

        if self._all_words.count(_spaced(own_part)) > 1:
            own_part = self._with_its_series(own_part, name, words, sharers)
        return short_id(own_part, most)

    def _with_its_series(self, own_part: str, name: str, words: list[re.Match[str]], sharers: list[int]) -> str:
        """Two series of names may each have an Ann, so the first word that tells the series apart stays."""
        start = name.find(own_part)
        for word, count in zip(words, sharers, strict=True):
            if count < self._size and word.end() <= start:
                return f"{word[0]}…{own_part}"
            if count < self._size and word.start() >= start + len(own_part):
                return f"{own_part}…{word[0]}"
        return own_part


def _spaced(name: str) -> str:
    """The words, with a space on both sides of each."""
    return f" {' '.join(_WORD.findall(name))} "
