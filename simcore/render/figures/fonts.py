"""Fonts for text in any script. Matplotlib's own has Latin, Greek, Cyrillic, Hebrew, Arabic and a few more."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

OWN_FAMILY = "DejaVu Sans"
# It has a box for every character. Matplotlib warns of each one that it draws, unless it is asked for by name.
_BOXES = "Last Resort High-Efficiency"
_REGULAR_WEIGHT = 400


class Fonts(NamedTuple):
    """The families to try in turn for each character, and the characters that none of them has."""

    families: list[str]
    missing: list[str]


def fonts_for(text: str) -> Fonts:
    """Matplotlib's own font, then as many of this machine's as the text needs."""
    families = ["sans-serif"]
    wanted = {character for character in text if _needs_a_glyph(character)}
    wanted -= _characters_in(OWN_FAMILY, wanted)
    if not wanted:
        return Fonts(families, [])

    for family in _installed_families():
        found = _characters_in(family, wanted)
        if found:
            families.append(family)
            wanted -= found
        if not wanted:
            return Fonts(families, [])
    return Fonts([*families, _BOXES], sorted(wanted))


def _needs_a_glyph(character: str) -> bool:
    """Line breaks, joiners and variation selectors have no shape of their own."""
    if unicodedata.category(character) in ("Cc", "Cf"):
        return False
    return "VARIATION SELECTOR" not in unicodedata.name(character, "")


def _characters_in(family: str, characters: set[str]) -> set[str]:
    path = font_manager.findfont(font_manager.FontProperties(family=[family]))
    font = FT2Font(path.path, face_index=path.face_index)
    return {character for character in characters if font.get_char_index(ord(character))}


def _installed_families() -> Iterator[str]:
    """The families that have an upright, regular face. Those without serifs go first, to match the rest."""
    manager = font_manager.fontManager
    # Matplotlib lists the machine's fonts once, and would never see one that is installed later.
    listed = {font.fname for font in manager.ttflist}
    for path in set(font_manager.findSystemFonts()) - listed:
        with suppress(OSError, RuntimeError):  # FreeType cannot scale every font, such as those of coloured emoji.
            manager.addfont(path)

    names = {font.name for font in manager.ttflist if font.style == "normal" and font.weight == _REGULAR_WEIGHT}
    names.discard(_BOXES)
    yield from sorted(names, key=lambda name: ("Sans" not in name, name))
