"""Labels and keys that several figures have. Lengths are in points."""

import math
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from simcore.phrases import shorten
from simcore.render import palette

if TYPE_CHECKING:
    from matplotlib.axes import Axes

INK = palette.THEMED["ink"].light
SOFT = palette.THEMED["soft"].light

# The width of a page's text. A wider figure will be reduced to it, so its title and keys are set larger.
PAGE_WIDTH = 460
_TEXT_SIZE = 8.5

MOST_LABELLED = 200
LONGEST_LABEL = 32
_SMALLEST_ROW = 5.5
_CROWDED_LENGTH = 600
_CROWDED_ROW = 8
_ROOMY_ROW = 14
_SHORTEST_AXIS = 40
_LABEL_SHARE_OF_ROW = 0.88

# XML cannot hold these, and no font has a shape for them.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Rows(NamedTuple):
    """An axis with a row for each document: its length, the size of its labels, and one in how many has one."""

    length: float
    label_size: float
    stride: int

    @classmethod
    def of(cls, count: int) -> "Rows":
        """The axis grows so that up to MOST_LABELLED rows all have labels.

        20 rows take 460 points, and 154 take 847. Of 1,189 rows, on 600 points, one in 16 has a label.
        """
        length: float = _CROWDED_LENGTH
        if count <= MOST_LABELLED:
            length = max(PAGE_WIDTH, count * _SMALLEST_ROW)
        return cls._along(count, length)

    @classmethod
    def beside(cls, count: int, longest: int) -> "Rows":
        """One axis of a heatmap whose longer axis has `longest` rows. Cells are square, unless too thin to label.

        Beside 154 rows on 847 points, 100 rows take 847 too, 10 take 140, and one takes 40.
        """
        most = cls.of(longest).length
        length = max(most * (count / longest), count * _ROOMY_ROW, _SHORTEST_AXIS)
        return cls._along(count, min(length, most))

    @classmethod
    def _along(cls, count: int, length: float) -> "Rows":
        stride = 1
        if count * _SMALLEST_ROW > length:
            stride = math.ceil(count * _CROWDED_ROW / length)
        room = stride * length / count
        return cls(length, min(_LABEL_SHARE_OF_ROW * room, _TEXT_SIZE), stride)

    def remark(self, noun: str = "row") -> str:
        """What a caption says where not all have labels."""
        if self.stride == 1:
            return ""
        return f"One {noun} in {self.stride:,} is labelled."


def text_size(figure_width: float) -> float:
    """The size of a caption, a key or the title of an axis."""
    return _TEXT_SIZE * math.sqrt(max(figure_width / PAGE_WIDTH, 1))


def plain(text: str) -> str:
    """Text on one line, with nothing in it that an SVG file could not hold."""
    return " ".join(_NOT_TEXT.sub(" ", text).split())


def write(axes: "Axes", text: str, at: tuple[float, float], offset: tuple[float, float], **style: Any) -> None:
    """Write a label `offset` points to the right of and above a place in the data."""
    axes.annotate(
        plain(text), at, offset, textcoords="offset points", annotation_clip=False, rotation_mode="anchor", **style
    )


def group_key(
    axes: "Axes", names: Sequence[str], colours: Sequence[str], at: tuple[float, float], title: str = ""
) -> None:
    """A list of colours and their names. Its top left corner is `at`, in shares of the axes."""
    from matplotlib.patches import Patch

    if not names:
        return
    swatches = [Patch(facecolor=colour) for colour in colours]
    labels = [plain(shorten(name, 40)) for name in names]
    style: dict[str, Any] = {"handlelength": 0.8, "borderaxespad": 0, "borderpad": 0, "alignment": "left"}
    axes.legend(swatches, labels, title=plain(shorten(title, 40)), loc="upper left", bbox_to_anchor=at, **style)
