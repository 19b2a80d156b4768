"""Short labels for a list of choices. Streamlit finds a choice by its label, so no two may be the same."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from os.path import commonprefix

from simcore.loading.parts import distinct
from simcore.phrases import shorten

_LONGEST_WORD = 15


def distinct_labels(names: Sequence[str], most: int, cut: Callable[[str, int], str] = shorten) -> list[str]:
    """Each name, cut to `most` characters. Those that would look the same show the part where they differ.

    Where that part is not enough they are shown whole, and where only their spaces differ they are numbered.
    """
    texts = [" ".join(name.split()) or "(blank)" for name in names]
    label_of = {text: cut(text, most) for text in texts}
    for text, shared in _shared_lengths(_look_alikes(label_of)).items():
        label_of[text] = _start_and_difference(text, shared, most)
    for text in _look_alikes(label_of):
        label_of[text] = text
    return distinct([label_of[text] for text in texts])


def _look_alikes(label_of: dict[str, str]) -> list[str]:
    uses = Counter(label_of.values())
    return [text for text, label in label_of.items() if uses[label] > 1]


def _shared_lengths(texts: list[str]) -> dict[str, int]:
    """The longest start that each text shares with another: 2, 2 and 1 for cab, cat and cow."""
    lengths = dict.fromkeys(texts, 0)
    for earlier, later in pairwise(sorted(texts)):
        shared = len(commonprefix([earlier, later]))  # noqa: RUF071 (these are texts, not paths)
        lengths[earlier] = max(lengths[earlier], shared)
        lengths[later] = shared
    return lengths


def _start_and_difference(text: str, shared: int, most: int) -> str:
    """The text's start, and then the text from the word in which its first `shared` characters end."""
    start_length = most // 3
    word_start = max(text.rfind(" ", 0, shared) + 1, shared - _LONGEST_WORD)
    if word_start <= start_length:
        return shorten(text, most)
    difference = shorten(text[word_start:], most - start_length - 1)
    return f"{text[:start_length]}…{difference}"
