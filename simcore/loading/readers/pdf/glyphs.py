"""From the glyphs of a line to its words: accents on their letters, right-to-left order, no footnote marks."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any

from simcore.loading.readers.note_marks import is_note_mark
from simcore.loading.readers.pdf.pages import Line

# TeX draws an accent as a glyph of its own, over or under the letter.
_COMBINING = {
    "`": "\u0300",
    "´": "\u0301",
    "^": "\u0302",
    "ˆ": "\u0302",
    "~": "\u0303",
    "˜": "\u0303",
    "¯": "\u0304",
    "˘": "\u0306",
    "˙": "\u0307",
    "¨": "\u0308",
    "˚": "\u030a",
    "˝": "\u030b",
    "ˇ": "\u030c",
    "¸": "\u0327",
    "˛": "\u0328",
}
_WITH_DOT = {"ı": "i", "ȷ": "j"}
# How many glyphs away from an accent its letter is looked for. PDFium can put a capital's at the end of the line.
_NEAR, _FAR = 3, 150
_LAM = "\u0644"
_ALLAH = "\u0627\u0644\u0644\u0647"
_MIRRORED = str.maketrans("()[]", ")(][")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\uffff]")
_SHAPED_LETTERS = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]+")
_SURROGATE = re.compile("[\ud800-\udfff]")
_RAISED = "\ufdd3"  # Stands for a raised digit. Unicode sets it aside for a program's own use.
_RAISED_RUN = re.compile(f"{_RAISED}+(?:[,–-] ?{_RAISED}+)*")
# These match the letters that `_direction` gives.
_LEFT_TO_RIGHT_RUN = re.compile(r"L(?:[LN.,]*[LN])?|N+(?:,N+)*")
_RIGHT_TO_LEFT_RUN = re.compile(r"R(?:[RN.,]*R)?")


@dataclass(slots=True)
class Glyph:
    """One or more characters that are drawn together, and their edges."""

    text: str
    left: float
    right: float
    word: int = 0  # Which of the line's words PDFium takes it to be in.

    @property
    def middle(self) -> float:
        """Halfway between the edges."""
        return (self.left + self.right) / 2


def read_line(drawn: dict[str, Any]) -> Line:
    """A line as it is read, from what the worker says of it.

    "spans" are the edges of each character, where they are needed. "raised" are the indices of raised digits.
    """
    characters = list(drawn["text"].replace("\ufffe", "-"))
    line = Line("", drawn["baseline"], drawn["size"], drawn["is_artifact"], drawn["is_sideways"])
    if drawn["raised"]:
        line.is_footnote = len(drawn["text"]) - len(drawn["text"].lstrip()) in drawn["raised"]
        line.marks = _erase_note_marks(characters, drawn["raised"])
    if drawn["spans"]:
        pairs = zip(characters, drawn["spans"], strict=True)
        glyphs = [Glyph(character, *span) for character, span in pairs if character]
        line.text = _tidy(_placed_text(glyphs, line.size))
    else:
        line.text = _tidy("".join(characters))
    return line


def _placed_text(glyphs: list[Glyph], size: float) -> str:
    lettered = _with_marks_attached(glyphs)
    if not any(_direction(glyph) == "R" for glyph in glyphs):
        return "".join(glyph.text for glyph in lettered)

    has_vowel_signs = len(lettered) < len(glyphs)
    ordered = _in_reading_order(_from_left_to_right(lettered, size, has_vowel_signs))
    text = "".join(glyph.text for glyph in ordered)
    if 0 <= text.find(")") < text.find("("):
        return text.translate(_MIRRORED)
    return text


def _tidy(text: str) -> str:
    text = _CONTROL.sub("", text)
    if _SURROGATE.search(text):
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _SHAPED_LETTERS.sub(lambda letters: unicodedata.normalize("NFKC", letters[0]), text)
    return " ".join(text.split())


def _erase_note_marks(characters: list[str], raised: list[int]) -> tuple[str, ...]:
    """Blank the marks among the characters, and return them."""
    marks = []
    text = "".join(characters)
    marked = characters.copy()
    for index in raised:
        marked[index] = _RAISED
    for run in _RAISED_RUN.finditer("".join(marked)):
        start, end = run.span()
        if is_note_mark(text[start:end], before=text[max(0, start - 20) : start]):
            marks.append(text[start:end])
            characters[start:end] = [""] * (end - start)
            if text[end : end + 1].isalnum():
                characters[start] = " "
    return tuple(marks)


def _with_marks_attached(glyphs: list[Glyph]) -> list[Glyph]:
    """Put each accent or vowel sign after the letter over which it is drawn, wherever the file has it."""
    kept = []
    for index, glyph in enumerate(glyphs):
        mark = _COMBINING.get(glyph.text, glyph.text)
        if not unicodedata.combining(mark[0]):
            kept.append(glyph)
            continue
        letter = _letter_under(glyphs, index)
        if letter is None:
            kept.append(glyph)
            continue
        letter.text = unicodedata.normalize("NFC", _WITH_DOT.get(letter.text, letter.text) + mark)
        if not letter.left <= glyph.middle <= letter.right:
            # The letter and its marks are one glyph, whose width PDFium has shared among them.
            letter.left = min(letter.left, glyph.left)
            letter.right = max(letter.right, glyph.right)
    return kept


def _letter_under(glyphs: list[Glyph], index: int) -> Glyph | None:
    accent = glyphs[index]

    def distance(letter: Glyph) -> tuple[float, float]:
        outside = max(0.0, letter.left - accent.middle, accent.middle - letter.right)
        return round(outside, 2), abs(letter.middle - accent.middle)

    def is_under(letter: Glyph | None) -> bool:
        return letter is not None and distance(letter)[0] == 0

    letter = min(_letters_around(glyphs, index, _NEAR), key=distance, default=None)
    if not is_under(letter) and not accent.text.isascii():
        letter = min(_letters_around(glyphs, index, _FAR), key=distance, default=None)
    is_combining = accent.text not in _COMBINING  # Such a mark always belongs to some letter.
    if is_combining or is_under(letter):
        return letter
    return None


def _letters_around(glyphs: list[Glyph], index: int, reach: int) -> list[Glyph]:
    nearby = glyphs[max(0, index - reach) : index + reach + 1]
    return [glyph for glyph in nearby if glyph.text[0].isalpha() and glyph.text not in _COMBINING]


def _from_left_to_right(glyphs: list[Glyph], size: float, has_vowel_signs: bool) -> list[Glyph]:
    """The glyphs as they stand on the page. PDFium's order for right-to-left text depends on how it was drawn."""
    printed = []
    for word, (is_space, run) in enumerate(groupby(glyphs, key=lambda glyph: glyph.text.isspace())):
        if not is_space:
            printed += _with_ligatures_joined(list(run), word)
    printed.sort(key=lambda glyph: glyph.middle)

    ordered = printed[:1]
    for before, glyph in pairwise(printed):
        # PDFium also parts a word at a vowel sign, where there is no gap.
        is_touching = has_vowel_signs and glyph.left - before.right < 0.14 * size
        if glyph.word != before.word and not is_touching:
            ordered.append(Glyph(" ", before.right, glyph.left))
        ordered.append(glyph)
    return ordered


def _with_ligatures_joined(glyphs: list[Glyph], word: int) -> list[Glyph]:
    """The letters of a ligature have the same edges. PDFium turns round those of most right-to-left ones."""
    joined = []
    for (left, right), run in groupby(glyphs, key=lambda glyph: (glyph.left, glyph.right)):
        letters = list(run)
        is_in_order = letters[0].text[0] == _LAM or "".join(letter.text[0] for letter in letters) == _ALLAH
        if _direction(letters[0]) == "R" and not is_in_order:
            letters.reverse()
        joined.append(Glyph("".join(letter.text for letter in letters), left, right, word))
    return joined


def _in_reading_order(glyphs: list[Glyph]) -> list[Glyph]:
    """With capitals for right-to-left letters, "FED 12 CBA" on the page is read "ABC 12 DEF"."""
    directions = "".join(map(_direction, glyphs))
    if directions.count("R") >= directions.count("L"):
        return _right_to_left(glyphs)
    ordered = glyphs.copy()
    for run in _RIGHT_TO_LEFT_RUN.finditer(directions):
        ordered[run.start() : run.end()] = _right_to_left(glyphs[run.start() : run.end()])
    return ordered


def _right_to_left(glyphs: list[Glyph]) -> list[Glyph]:
    """Numbers and Latin words are turned round twice, and so keep their order."""
    ordered = glyphs.copy()
    for run in _LEFT_TO_RIGHT_RUN.finditer("".join(map(_direction, glyphs))):
        ordered[run.start() : run.end()] = reversed(glyphs[run.start() : run.end()])
    return ordered[::-1]


def _direction(glyph: Glyph) -> str:
    """R or L for a letter, N for a digit, "," for what may stand inside a number, and "." for the rest."""
    kind = unicodedata.bidirectional(glyph.text[0])
    return {"R": "R", "AL": "R", "L": "L", "EN": "N", "AN": "N", "CS": ",", "ES": ","}.get(kind, ".")
