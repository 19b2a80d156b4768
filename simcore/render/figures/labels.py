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
        if count <= MOST_LABELLED:
            length = max(PAGE_WIDTH, count * _SMALLEST_ROW)
            stride = 1
        else:
            length = _CROWDED_LENGTH
            stride = math.ceil(count * _CROWDED_ROW / length)
        room = stride * length / count
        return cls(length, min(_LABEL_SHARE_OF_ROW * room, _TEXT_SIZE), stride)

    def remark(self) -> str:
        """What a caption says where not all have labels."""
        if self.stride == 1:
            return ""
        return f"One row in {self.stride:,} is labelled."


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


def group_key(axes: "Axes", names: Sequence[str], colours: Sequence[str], at: tuple[float, float]) -> None:
    """A list of colours and their names. Its top left corner is `at`, in shares of the axes."""
    from matplotlib.patches import Patch

    if not names:
        return
    swatches = [Patch(facecolor=colour) for colour in colours]
    labels = [plain(shorten(name, 40)) for name in names]
    axes.legend(swatches, labels, loc="upper left", bbox_to_anchor=at, handlelength=0.8, borderaxespad=0, borderpad=0)
