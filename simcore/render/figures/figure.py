"""A picture with its title and caption, ready to be saved."""

import os
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from simcore.errors import SimcoreError
from simcore.runtime.writing import write_whole

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from simcore.render.figures.printing import Printed

MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png"}
LONGEST_TITLE = 300


@dataclass(frozen=True)
class Figure:
    """`draw` fills axes of `width` by `height` points, at 72 to the inch. Labels and keys may stand outside them."""

    title: str
    caption: str
    width: float = field(repr=False)
    height: float = field(repr=False)
    draw: Callable[["Axes"], None] = field(repr=False)

    def titled(self, title: str | None) -> "Figure":
        """The figure under another title. None keeps its own, and "" leaves it with none."""
        if title is None:
            return self
        if not isinstance(title, str) or len(title) > LONGEST_TITLE:
            raise SimcoreError(f"A title is text of up to {LONGEST_TITLE} characters. Give a shorter one.")
        return replace(self, title=title)

    def printed(self, file_format: str) -> "Printed":
        """The figure as "svg", or as "png" at 300 dots to the inch."""
        if file_format not in MEDIA_TYPES:
            raise SimcoreError("A figure is saved as SVG or PNG. Give a name that ends in .svg or .png.")
        from simcore.render.figures.printing import print_figure

        return print_figure(self.draw, self.width, self.height, self.title, self.caption, file_format)

    def to_bytes(self, file_format: str) -> bytes:
        """The file alone. Any note is also printed in the figure itself."""
        return self.printed(file_format).data

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the figure in the format that the path's ending names: .svg or .png."""
        target = Path(path).expanduser()
        printed = self.printed(target.suffix.lower().removeprefix("."))
        for note in printed.notes:
            warnings.warn(note, stacklevel=2)
        write_whole(target, printed.data)

    def _repr_svg_(self) -> str:
        """What a notebook shows."""
        return self.to_bytes("svg").decode()
