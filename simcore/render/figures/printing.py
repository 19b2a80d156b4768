"""Puts a figure on paper: the picture, its title above and its caption below. Lengths are in points."""

import io
import threading
from collections.abc import Callable
from typing import Any, NamedTuple

import matplotlib.figure
import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Bbox

from simcore import __version__
from simcore.phrases import listed
from simcore.render import palette
from simcore.render.figures.fonts import OWN_FAMILY, fonts_for
from simcore.render.figures.labels import INK, SOFT, plain, text_size

_DOTS_PER_INCH = 300
_POINTS_PER_INCH = 72
_TITLE_SCALE = 1.5

_STYLE: dict[str, Any] = {
    "text.parse_math": False,  # An id such as "$5 or $6" is no formula.
    "text.hinting": "no_hinting",  # Text then has one width at every resolution.
    "text.color": INK,
    "font.sans-serif": [OWN_FAMILY],
    "axes.edgecolor": SOFT,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.6,
    "xtick.color": SOFT,
    "ytick.color": SOFT,
    "legend.frameon": False,
    "savefig.facecolor": palette.PRINT_PAPER,
    "svg.fonttype": "none",  # Text stays text, to be searched and edited.
    "svg.hashsalt": "simcore",  # With no date either, the same figure gives the same bytes.
}

# Matplotlib's settings belong to the whole process, and the app draws on a thread for each visitor.
_ONE_AT_A_TIME = threading.Lock()


class Printed(NamedTuple):
    """A figure's file, and what its reader should know of it."""

    data: bytes
    notes: list[str]


def print_figure(
    draw: Callable[[Axes], None], width: float, height: float, title: str, caption: str, file_format: str
) -> Printed:
    """The parts of a `Figure` as "svg" or "png", whatever Matplotlib settings the user has."""
    size = text_size(width)
    with _ONE_AT_A_TIME, matplotlib.style.context(["default", _STYLE, {"font.size": size}]):
        inches = (width / _POINTS_PER_INCH, height / _POINTS_PER_INCH)
        sheet = matplotlib.figure.Figure(inches, dpi=_POINTS_PER_INCH)
        FigureCanvasAgg(sheet)
        draw(sheet.add_axes((0, 0, 1, 1)))

        title = plain(title)
        caption = plain(caption)
        labels = sheet.findobj(Text)
        fonts = fonts_for("".join([title, caption, *(label.get_text() for label in labels)]))
        for label in labels:
            label.set_fontfamily(fonts.families)
        notes = []
        if fonts.missing and file_format == "png":
            notes.append(_missing_note(fonts.missing))

        picture = sheet.get_tightbbox().transformed(sheet.dpi_scale_trans)
        title_font = FontProperties(family=fonts.families, size=_TITLE_SCALE * size)
        caption_font = FontProperties(family=fonts.families, size=size)
        above = _paragraph(sheet, title, title_font, picture, picture.y1 + size, va="bottom")
        below = _paragraph(sheet, " ".join([caption, *notes]), caption_font, picture, picture.y0 - size, va="top")
        whole = Bbox.union([picture, above, below]).padded(1.5 * size)

        metadata: dict[str, Any] = {"Title": title, "Description": caption}
        if file_format == "svg":
            metadata |= {"Creator": f"simcore {__version__}", "Date": None}
        file = io.BytesIO()
        whole_in_inches = whole.transformed(sheet.dpi_scale_trans.inverted())
        sheet.savefig(file, format=file_format, dpi=_DOTS_PER_INCH, bbox_inches=whole_in_inches, metadata=metadata)
    return Printed(file.getvalue(), notes)


def _missing_note(characters: list[str]) -> str:
    codes = listed([f"U+{ord(character):04X}" for character in characters])
    return (
        f"Boxes stand for characters that no installed font has ({codes}). "
        "Save as SVG, which keeps them as text, or install a font for their script."
    )


def _paragraph(
    sheet: matplotlib.figure.Figure, text: str, font: FontProperties, picture: Bbox, y: float, va: str
) -> Bbox:
    """Write text in lines as wide as the picture, and give the room that it takes."""
    lines = _wrapped(text, font, picture.width)
    place = (picture.x0 / sheet.bbox.width, y / sheet.bbox.height)
    written = sheet.text(*place, "\n".join(lines), fontproperties=font, va=va, linespacing=1.3)
    return written.get_window_extent()


def _wrapped(text: str, font: FontProperties, width: float) -> list[str]:
    """Lines break at spaces. A word that is wider than a line, as a Chinese sentence may be, breaks anywhere."""

    def fits(line: str) -> bool:
        line_width, _, _ = text_to_path.get_text_width_height_descent(line, font, ismath=False)
        return line_width <= width

    pieces = []
    for word in text.split():
        if fits(word):
            pieces.append(f" {word}")
        else:
            pieces += [f" {word[0]}", *word[1:]]

    lines = [""]
    for piece in pieces:
        if fits(lines[-1] + piece):
            lines[-1] += piece
        else:
            lines.append(piece)
    return [line.strip() for line in lines if line]
