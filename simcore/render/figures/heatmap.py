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
_LEAST_KEY_HEIGHT = 70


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
    row_count, column_count = selection.drawn_grid.shape
    row_places = _places("rows", rows, row_count)
    column_places = _places("columns", columns, column_count)

    if group_column is None:
        group_column = picture.default_group(selection.corpus)
    edges = picture.axes(selection, group_column, label_column)
    longest = max(len(row_places), len(column_places))
    down = _Axis(row_places, Rows.beside(len(row_places), longest), edges)
    across = _Axis(column_places, Rows.beside(len(column_places), longest), picture.columns_of(edges))
    heatmap = _Heatmap(selection, down, across, edges["groups"], edges["groupTitle"])
    caption = heatmap.caption()
    if group_column:
        caption += f" The bands along the edges show {group_column}."
    noun = selection.corpus.noun
    figure = Figure(
        title=f"Which {noun}s are alike?",
        caption=caption,
        width=across.layout.length,
        height=down.layout.length,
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
        raise SimcoreError(f"A window is a stretch of the heatmap's {size:,} {name}, counted from 0.")
    return places


@dataclass(frozen=True)
class _Axis:
    """The `places` that are in sight along one edge. Place p spans p to p + 1. `edge` has their labels and bands."""

    places: range
    layout: Rows
    edge: dict[str, Any]

    @property
    def cell_size(self) -> float:
        return self.layout.length / len(self.places)

    @property
    def step(self) -> int:
        """How many documents a cell spans."""
        return math.ceil(len(self.places) / _MOST_CELLS)

    def borders(self) -> np.ndarray:
        cell_count = math.ceil(len(self.places) / self.step)
        return self.places.start + self.step * np.arange(cell_count + 1)

    def labels(self) -> list[tuple[float, str]]:
        """The middle of each place that has a label, and that label."""
        labelled = self.places[:: self.layout.stride]
        return [(place + 0.5, short_id(self.edge["labels"][place], LONGEST_LABEL)) for place in labelled]

    def bands(self) -> list[tuple[int, int, int]]:
        """The bands, cut to the places in sight: of places 2 to 5, the band (0, 4, group) keeps (2, 4, group)."""
        places = self.places
        bands = []
        for start, end, group in self.edge["bands"]:
            if start < places.stop and end > places.start:
                bands.append((max(start, places.start), min(end, places.stop), group))
        return bands


@dataclass(frozen=True)
class _Heatmap:
    """`groups` are the names of the bands, and `group_title` the column that they come from."""

    selection: Selection
    rows: _Axis
    columns: _Axis
    groups: list[str]
    group_title: str

    def caption(self) -> str:
        rows, columns = self.rows, self.columns
        height, width = self.selection.drawn_grid.shape
        sentences = [captions.heatmap(self.selection)]
        if len(rows.places) < height or len(columns.places) < width:
            whole = f"{height:,}"
            if width != height:
                whole += f" by {width:,}"
            sentences.append(f"Shown: rows {_extent(rows.places)} and columns {_extent(columns.places)}, of {whole}.")
        sentences.append(captions.pooling(rows.step, columns.step))
        sentences.append(rows.layout.remark())
        if columns.layout.stride != rows.layout.stride:
            sentences.append(columns.layout.remark("column"))
        return " ".join(filter(None, sentences))

    def draw(self, axes: "Axes") -> None:
        # An image would be enlarged in floating point, which takes a gigabyte at print resolution.
        axes.pcolormesh(self.columns.borders(), self.rows.borders(), self._cell_colours(), rasterized=True)
        rows, columns = self.rows.places, self.columns.places
        axes.set(xlim=(columns.start, columns.stop), ylim=(rows.stop, rows.start))
        axes.set(xticks=[], yticks=[])
        self._label(axes)
        self._draw_bands(axes)
        self._draw_keys(axes)

    def _cell_colours(self) -> np.ndarray:
        survey = self.selection.drawn_survey
        grid = self.selection.drawn_grid
        rows = grid.rows[self.rows.places]
        columns = grid.columns[self.columns.places]
        levels = survey.pooled_levels(rows, columns, self.rows.step, self.columns.step)

        shades = legend.shades(picture.colour_range(self.selection))
        colour_of_level = _colours_at(shades / legend.LAST_SHADE)
        palest = _colours_at(np.zeros(1))
        faded = slice(lowest_unfaded_level(self.selection))
        colour_of_level[faded] = palest + _FADED_STRENGTH * (colour_of_level[faded] - palest)
        cells = colour_of_level.round().astype(np.uint8)[levels]

        # A pooled cell where a document meets itself holds real pairs too, which grey would hide.
        if self.rows.step == self.columns.step == 1:
            cells[np.equal.outer(rows, columns)] = palette.channels(palette.THEMED["diagonal"].light)
        return cells

    def _label(self, axes: "Axes") -> None:
        distance = _GAP
        if self.groups:
            distance += _BAND_WIDTH + _GAP
        style = {"ha": "right", "va": "center_baseline"}
        left = self.columns.places.start
        bottom = self.rows.places.stop
        for middle, label in self.rows.labels():
            write(axes, label, (left, middle), (-distance, 0), size=self.rows.layout.label_size, **style)
        for middle, label in self.columns.labels():
            size = self.columns.layout.label_size
            write(axes, label, (middle, bottom), (0, -distance), rotation=90, size=size, **style)

    def _draw_bands(self, axes: "Axes") -> None:
        """Each group's colour, along the left edge and the bottom."""
        from matplotlib.collections import PolyCollection

        near_and_far = np.array([_GAP, _GAP + _BAND_WIDTH])
        right, left = self.columns.places.start - near_and_far / self.columns.cell_size
        top, bottom = self.rows.places.stop + near_and_far / self.rows.cell_size
        boxes = []
        colours = []
        for start, end, group in self.rows.bands():
            boxes.append(_corners(left, start, right, end))
            colours.append(palette.group_colour(group))
        for start, end, group in self.columns.bands():
            boxes.append(_corners(start, top, end, bottom))
            colours.append(palette.group_colour(group))
        axes.add_collection(PolyCollection(boxes, facecolors=colours, linewidths=0, clip_on=False), autolim=False)

    def _draw_keys(self, axes: "Axes") -> None:
        """The colour key stands at the top right, with the groups' key under it or, beside few rows, next to it.

        Groups too many for a key are named in place.
        """
        width = self.columns.layout.length
        height = self.rows.layout.length
        size = text_size(width)
        names = self.groups
        left = width + _KEY_GAP
        if len(names) > len(palette.GROUPS):
            self._name_bands(axes)
            left = axes.get_tightbbox().x1 + _KEY_GAP  # type: ignore[union-attr]
            names = []

        key_height = float(np.clip(height - 2 * size, _LEAST_KEY_HEIGHT, _KEY_HEIGHT))
        bottom = height - 2 * size - key_height
        key = axes.inset_axes((left / width, bottom / height, _KEY_WIDTH / width, key_height / height))
        _draw_colour_key(key, self.selection)

        corner = (left / width, (bottom - 2 * size) / height)
        if key_height < _KEY_HEIGHT:
            corner = ((key.get_tightbbox().x1 + _KEY_GAP) / width, 1)  # type: ignore[union-attr]
        colours = [palette.group_colour(group) for group in range(len(names))]
        group_key(axes, names, colours, corner, self.group_title)

    def _name_bands(self, axes: "Axes") -> None:
        """At the right for the rows; and at the top for the columns, where those are other documents."""
        for middle, name in self._band_names(self.rows):
            size = self.rows.layout.label_size
            write(axes, name, (self.columns.places.stop, middle), (_GAP, 0), size=size, va="center_baseline")
        if self.selection.request.sets is None:
            return
        for middle, name in self._band_names(self.columns):
            style = {"size": self.columns.layout.label_size, "va": "center_baseline", "rotation": 90}
            write(axes, name, (middle, self.rows.places.start), (0, _GAP), **style)

    def _band_names(self, axis: _Axis) -> list[tuple[float, str]]:
        """The middle and the name of each band that has room for it."""
        names = []
        for start, end, group in axis.bands():
            if (end - start) * axis.cell_size >= axis.layout.label_size:
                names.append(((start + end) / 2, shorten(self.groups[group], LONGEST_LABEL)))
        return names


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
    key = legend.colour_key(spread, picture.colour_range(selection))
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
