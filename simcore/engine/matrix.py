"""Tiles written into a table of rows against columns."""

import numpy as np

from simcore.engine.grid import NO_PLACE, Grid
from simcore.engine.job import Job
from simcore.engine.regions import Region
from simcore.engine.sweep import NO_PAIR, TILE_CELLS, Tile, sweep


def full_matrix(job: Job, dtype: type = np.float64) -> np.ndarray:
    """The scores of a job on all pairs. On the diagonal is the score of identical texts."""
    return grid_matrix(job, Grid.square(job.region.rows), dtype)


def grid_matrix(job: Job, grid: Grid, dtype: type = np.float64) -> np.ndarray:
    """The scores of a job on all the pairs of a grid. Against itself a document has the score of identical texts."""
    matrix: np.ndarray = np.empty(grid.shape, dtype)

    def write(tile: Tile) -> None:
        write_both_ways(matrix, grid, job.region, tile, job.scale.score_of_closeness(tile.closeness))

    sweep(job, [write])
    matrix[grid.row_places[grid.in_both], grid.column_places[grid.in_both]] = job.scale.closest
    return matrix


def column_scores(job: Job, columns: slice) -> np.ndarray:
    """For each of these columns of a job, a row of its scores against every one of the job's rows."""
    width = columns.stop - columns.start
    row_count = len(job.region.rows)
    scores = np.empty((width, row_count))
    closeness_of = job.closeness_against(columns)
    height = max(TILE_CELLS // width, 1)
    for start in range(0, row_count, height):
        rows = slice(start, min(start + height, row_count))
        scores[:, rows] = job.scale.score_of_closeness(closeness_of(rows)).T
    scores[job.region.columns[columns, None] == job.region.rows] = job.scale.closest
    return scores


def write_both_ways(matrix: np.ndarray, grid: Grid, region: Region, tile: Tile, values: np.ndarray) -> None:
    """Write the value of each of the tile's pairs (a, b) at row a, column b and at row b, column a, if they exist."""
    first = region.rows[tile.rows]
    second = region.columns[tile.columns]
    is_pair = None
    if not tile.is_full:
        is_pair = tile.closeness != NO_PAIR
    _write(matrix, grid.row_places[first], grid.column_places[second], values, is_pair)
    _write(matrix.T, grid.column_places[first], grid.row_places[second], values, is_pair)


def _write(
    matrix: np.ndarray, rows: np.ndarray, columns: np.ndarray, values: np.ndarray, is_pair: np.ndarray | None
) -> None:
    """Put `values[i, j]` at `matrix[rows[i], columns[j]]`, where both are places and `is_pair`, if given, holds."""
    has_row = rows != NO_PLACE
    has_column = columns != NO_PLACE
    if not (has_row.any() and has_column.any()):
        return
    if not (has_row.all() and has_column.all()):
        placed = np.ix_(has_row, has_column)
        rows, columns, values = rows[has_row], columns[has_column], values[placed]
        if is_pair is not None:
            is_pair = is_pair[placed]

    row_range = _as_range(rows)
    column_range = _as_range(columns)
    are_ranges = row_range is not None and column_range is not None
    if are_ranges and is_pair is None:
        matrix[row_range, column_range] = values
    elif are_ranges:
        np.copyto(matrix[row_range, column_range], values, where=is_pair)
    elif is_pair is None:
        matrix[np.ix_(rows, columns)] = values
    else:
        in_rows, in_columns = np.nonzero(is_pair)
        matrix[rows[in_rows], columns[in_columns]] = values[in_rows, in_columns]


def _as_range(places: np.ndarray) -> slice | None:
    """Places that follow each other as a slice, which is several times faster to write through."""
    if (np.diff(places) == 1).all():
        return slice(places[0], places[-1] + 1)
    return None
