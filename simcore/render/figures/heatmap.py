"""The heatmap as a figure. Its cells, colours, labels and bands are those that render/picture.py gives the page."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from simcore.errors import SimcoreError
from simcore.phrases import short_id, shorten
from simcore.render import captions, legend, palette, picture
from simcore.render.figures.figure import Figure
from simcore.render.figures.labels import LONGEST_LABEL, Rows, group_key, plain, text_size, write
from simcore.results.levels import pool
from simcore.selection import Selection

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# At print resolution, each of this many cells is two dots wide.
_MOST_CELLS = 1_250
_FADED_STRENGTH = 0.1
# In points.
_BAND_WIDTH = 5
_GAP = 2
_KEY_GAP = 14
_KEY_WIDTH = 10
_KEY_HEIGHT = 150


def heatmap_figure(
    selection: Selection,
    title: str | None = None,
    rows: slice = slice(None),
    columns: slice = slice(None),
    group_column: str | None = None,
    label_column: str | None = None,
) -> Figure:
    """The selection's heatmap, in its order and with its fading.

    `rows` and `columns` keep a window of it, by places from 0 at the top left. The two metadata columns give the
    bands along the axes (by default as on the page, and none for ""), and labels other than the ids.
    """
    size = len(selection.drawn)
    row_places = _places("rows", rows, size)
    column_places = _places("columns", columns, size)

    if group_column is None:
        group_column = picture.default_group(selection.corpus)
    heatmap = _Heatmap(selection, row_places, column_places, picture.axes(selection, group_column, label_column))
    caption = heatmap.caption()
    if group_column:
        caption += f" The bands along the edges show {group_column}."
    noun = selection.corpus.noun
    figure = Figure(
        title=f"Which {noun}s are alike?",
        caption=caption,
        width=heatmap.cell_size * len(column_places),
        height=heatmap.cell_size * len(row_places),
        draw=heatmap.draw,
    )
    return figure.titled(title)


def _places(name: str, window: slice, size: int) -> range:
    try:
        places = range(size)[window]
    except (TypeError, ValueError, IndexError):
        places = None
    if not isinstance(places, range):
        raise SimcoreError(f"{name} cannot be {window!r}. Give a slice of whole numbers, like slice(0, 20).")
    if not places or places.step != 1:
        raise SimcoreError(f"A window is a stretch of the heatmap's {size:,} rows and columns, counted from 0.")
    return places


@dataclass(frozen=True)
class _Heatmap:
    """`rows` and `columns` are the places in sight. The cell of places (r, c) spans r to r + 1, and c to c + 1."""

    selection: Selection
    rows: range
    columns: range
    edges: dict[str, Any]

    @property
    def span(self) -> int:
        return max(len(self.rows), len(self.columns))

    @property
    def layout(self) -> Rows:
        return Rows.of(self.span)

    @property
    def cell_size(self) -> float:
        return self.layout.length / self.span

    @property
    def step(self) -> int:
        """How many documents a cell spans each way."""
        return math.ceil(self.span / _MOST_CELLS)

    def caption(self) -> str:
        size = len(self.selection.drawn)
        sentences = [captions.heatmap(self.selection)]
        if len(self.rows) < size or len(self.columns) < size:
            sentences.append(f"Shown: rows {_extent(self.rows)} and columns {_extent(self.columns)}, of {size:,}.")
        if self.step > 1:
            sentences.append(f"Each cell shows the closest of {self.step} by {self.step} pairs.")
        sentences.append(self.layout.remark())
        return " ".join(sentences).strip()

    def draw(self, axes: "Axes") -> None:
        cells = self._cell_colours()
        row_borders = self.rows.start + self.step * np.arange(cells.shape[0] + 1)
        column_borders = self.columns.start + self.step * np.arange(cells.shape[1] + 1)
        # An image would be enlarged in floating point, which takes a gigabyte at print resolution.
        axes.pcolormesh(column_borders, row_borders, cells, rasterized=True)
        axes.set(xlim=(self.columns.start, self.columns.stop), ylim=(self.rows.stop, self.rows.start))
        axes.set(xticks=[], yticks=[])
        self._label(axes)
        self._draw_bands(axes)
        self._draw_keys(axes)

    def _cell_colours(self) -> np.ndarray:
        survey = self.selection.drawn_survey
        assert survey.levels is not None
        order = self.selection.drawn_order
        levels = pool(survey.levels, order[self.rows], order[self.columns], self.step)

        shades = legend.shades(legend.colour_range(survey.spread))
        colour_of_level = _colours_at(shades / legend.LAST_SHADE)
        palest = _colours_at(np.zeros(1))
        faded = slice(lowest_unfaded_level(self.selection))
        colour_of_level[faded] = palest + _FADED_STRENGTH * (colour_of_level[faded] - palest)
        cells = colour_of_level.round().astype(np.uint8)[levels]

        # A pooled cell on the diagonal holds real pairs, which grey would hide.
        if self.step == 1:
            is_diagonal = np.equal.outer(self.rows, self.columns)
            cells[is_diagonal] = palette.channels(palette.THEMED["diagonal"].light)
        return cells

    def _label(self, axes: "Axes") -> None:
        labels = [short_id(label, LONGEST_LABEL) for label in self.edges["labels"]]
        distance = _GAP
        if self.edges["bands"]:
            distance += _BAND_WIDTH + _GAP
        style = {"size": self.layout.label_size, "ha": "right", "va": "center_baseline"}
        for row in self.rows[:: self.layout.stride]:
            write(axes, labels[row], (self.columns.start, row + 0.5), (-distance, 0), **style)
        for column in self.columns[:: self.layout.stride]:
            write(axes, labels[column], (column + 0.5, self.rows.stop), (0, -distance), rotation=90, **style)

    def _draw_bands(self, axes: "Axes") -> None:
        """Each group's colour, along the left edge and the bottom."""
        from matplotlib.collections import PolyCollection

        near = _GAP / self.cell_size
        far = (_GAP + _BAND_WIDTH) / self.cell_size
        left = self.columns.start
        bottom = self.rows.stop
        boxes = []
        colours = []
        for start, end, group in self._bands_in(self.rows):
            boxes.append(_corners(left - far, start, left - near, end))
            colours.append(palette.group_colour(group))
        for start, end, group in self._bands_in(self.columns):
            boxes.append(_corners(start, bottom + near, end, bottom + far))
            colours.append(palette.group_colour(group))
        axes.add_collection(PolyCollection(boxes, facecolors=colours, linewidths=0, clip_on=False), autolim=False)

    def _bands_in(self, places: range) -> list[tuple[int, int, int]]:
        """The bands, cut to the places in sight: of places 2 to 5, the band (0, 4, group) keeps (2, 4, group)."""
        bands = []
        for start, end, group in self.edges["bands"]:
            if start < places.stop and end > places.start:
                bands.append((max(start, places.start), min(end, places.stop), group))
        return bands

    def _draw_keys(self, axes: "Axes") -> None:
        """The colour key stands at the top right, over the groups' key. Groups too many for one are named in place."""
        width = self.cell_size * len(self.columns)
        height = self.cell_size * len(self.rows)
        size = text_size(width)
        names = self.edges["groups"]
        left = width + _KEY_GAP
        if len(names) > len(palette.GROUPS):
            self._name_bands(axes)
            left = axes.get_tightbbox().x1 + _KEY_GAP  # type: ignore[union-attr]
            names = []

        bottom = height - 2 * size - _KEY_HEIGHT
        key = axes.inset_axes((left / width, bottom / height, _KEY_WIDTH / width, _KEY_HEIGHT / height))
        _draw_colour_key(key, self.selection)
        colours = [palette.group_colour(group) for group in range(len(names))]
        group_key(axes, names, colours, (left / width, (bottom - 2 * size) / height))

    def _name_bands(self, axes: "Axes") -> None:
        size = self.layout.label_size
        for start, end, group in self._bands_in(self.rows):
            has_room = (end - start) * self.cell_size >= size
            if has_room:
                name = shorten(self.edges["groups"][group], LONGEST_LABEL)
                write(axes, name, (self.columns.stop, (start + end) / 2), (_GAP, 0), size=size, va="center_baseline")


def _extent(places: range) -> str:
    return f"{places.start + 1:,} to {places.stop:,}"


def _corners(left: float, top: float, right: float, bottom: float) -> list[tuple[float, float]]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def lowest_unfaded_level(selection: Selection) -> int:
    """Cells of lower levels fade, under the request's threshold."""
    threshold = captions.fading_threshold(selection)
    if threshold is None:
        return 0
    spread = selection.drawn_survey.spread
    slider_step = round((threshold - spread.scale.low) / legend.threshold_step(spread.scale))
    return legend.threshold_steps(spread)["fadeBelow"][slider_step]


def _colours_at(places: np.ndarray) -> np.ndarray:
    """Red, green and blue for places on the colour scale, from 0 (least alike) to 1."""
    stops = np.array([palette.channels(colour.light) for colour in palette.SCALE])
    places_of_stops = np.linspace(0, 1, len(stops))
    return np.column_stack([np.interp(places, places_of_stops, channel) for channel in stops.T])


def _draw_colour_key(axes: "Axes", selection: Selection) -> None:
    spread = selection.drawn_survey.spread
    key = legend.colour_key(spread, legend.colour_range(spread))
    gradient = _colours_at(np.linspace(0, 1, legend.LAST_SHADE + 1)).round().astype(np.uint8)
    axes.imshow(gradient[:, np.newaxis], extent=(0, 1, 0, 1), origin="lower", aspect="auto")

    label_at = {0.0: key["ends"][0], 1.0: key["ends"][1]}
    for tick in key["ticks"]:
        is_clear_of_the_ends = 0.08 < tick["at"] < 0.92
        if is_clear_of_the_ends:
            label_at[tick["at"]] = tick["label"]
    axes.set_xticks([])
    axes.set_yticks(list(label_at), list(label_at.values()))
    axes.yaxis.tick_right()
    axes.set_title(plain(key["title"]), loc="left", size="medium", pad=8)
