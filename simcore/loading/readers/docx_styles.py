"""What a Word document's styles say about its paragraphs and runs. A style inherits from the one it is based on."""

import re
from functools import cache
from typing import NamedTuple

from simcore.loading.readers.markup import Element, tag
from simcore.loading.readers.paragraphs import Look, look_of

_LONGEST_ANCESTRY = 20  # A damaged file's styles can be based on each other.
_BUILT_IN_HEADING = re.compile(r"(?i)heading ?([1-9])")  # These have English names in every language.
_TOO_SMALL_TO_SEE = ("1", "2")  # Half points.
_OFF = ("0", "false", "off")


class _Style(NamedTuple):
    """What a style sets itself. `outline` counts from 0, and is None if the style leaves it to its parent."""

    parent: str
    outline: str | None
    settings: dict[str, str]


class Styles:
    """The styles of one document, by id. Each is read once, however many paragraphs have it."""

    def __init__(self, root: Element) -> None:
        self._styles = {attribute(style, "styleId"): _read_style(style) for style in root.findall("{*}style")}
        self._inherited = cache(self._look_up)

    def level(self, paragraph: Element, style_id: str) -> int | None:
        """The level of a heading, from 1. Word counts from 0, and gives 9 to body text."""
        setting = paragraph.find("{*}pPr/{*}outlineLvl")
        if setting is not None:
            return _outline_level(attribute(setting, "val"))
        for style in self._ancestry(style_id):
            if style.outline is not None:
                return _outline_level(style.outline)
        return None

    def look(self, run: Element, paragraph_style_id: str) -> Look:
        """A run's own formatting comes first, then its style's, and then its paragraph's."""
        own = {tag(setting): attribute(setting, "val") for setting in run.iterfind("{*}rPr/*")}
        settings = self._inherited(paragraph_style_id) | self._inherited(own.get("rStyle", "")) | own
        is_hidden = settings.get("vanish", "off") not in _OFF or settings.get("sz") in _TOO_SMALL_TO_SEE
        return look_of(is_hidden=is_hidden, is_raised=settings.get("vertAlign") == "superscript")

    def _look_up(self, style_id: str) -> dict[str, str]:
        settings = {}
        for style in reversed(self._ancestry(style_id)):
            settings.update(style.settings)
        return settings

    def _ancestry(self, style_id: str) -> list[_Style]:
        ancestry: list[_Style] = []
        while style_id and style_id in self._styles and len(ancestry) < _LONGEST_ANCESTRY:
            ancestry.append(self._styles[style_id])
            style_id = ancestry[-1].parent
        return ancestry


def _read_style(style: Element) -> _Style:
    outline = None
    built_in = _BUILT_IN_HEADING.fullmatch(attribute(style.find("{*}name"), "val"))
    own_level = style.find("{*}pPr/{*}outlineLvl")
    if built_in:
        outline = str(int(built_in[1]) - 1)
    elif own_level is not None:
        outline = attribute(own_level, "val")

    settings = {}
    for setting in style.iterfind("{*}rPr/*"):
        if tag(setting) in ("vanish", "vertAlign", "sz"):
            settings[tag(setting)] = attribute(setting, "val")
    return _Style(attribute(style.find("{*}basedOn"), "val"), outline, settings)


def attribute(element: Element | None, name: str) -> str:
    """Attributes share their element's namespace, which differs in Word's strict format."""
    if element is None:
        return ""
    namespace = element.tag.removesuffix(tag(element))
    return element.get(namespace + name, "")


def _outline_level(value: str) -> int | None:
    if re.fullmatch("[0-8]", value):
        return int(value) + 1
    return None
