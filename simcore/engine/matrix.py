"""Tiles written into a table of every document against every other."""

import numpy as np

from simcore.engine.job import Job
from simcore.engine.regions import Region
from simcore.engine.sweep import NO_PAIR, Tile, sweep


def full_matrix(job: Job, dtype: type = np.float64) -> np.ndarray:
    """The scores of a job on all pairs. On the diagonal is the score of identical texts."""
    size = len(job.region.rows)
    matrix: np.ndarray = np.empty((size, size), dtype)

    def write(tile: Tile) -> None:
        write_both_ways(matrix, job.region, tile, job.scale.score_of_closeness(tile.closeness))

    sweep(job, [write])
    np.fill_diagonal(matrix, job.scale.closest)
    return matrix


def write_both_ways(matrix: np.ndarray, region: Region, tile: Tile, values: np.ndarray) -> None:
    """Write the value of each of the tile's pairs (a, b) at `matrix[a, b]` and at `matrix[b, a]`."""
    rows = _as_range(region.rows[tile.rows])
    columns = _as_range(region.columns[tile.columns])
    if rows is None or columns is None:
        row_places, column_places = np.nonzero(tile.closeness != NO_PAIR)
        first = region.rows[tile.rows][row_places]
        second = region.columns[tile.columns][column_places]
        matrix[first, second] = matrix[second, first] = values[row_places, column_places]
    elif tile.is_full:
        matrix[rows, columns] = values
        matrix[columns, rows] = values.T
    else:
        is_pair = tile.closeness != NO_PAIR
        np.copyto(matrix[rows, columns], values, where=is_pair)
        np.copyto(matrix[columns, rows], values.T, where=is_pair.T)


def _as_range(positions: np.ndarray) -> slice | None:
    """Positions that follow each other as a slice, which is several times faster to write through."""
    if (np.diff(positions) == 1).all():
        return slice(positions[0], positions[-1] + 1)
    return None
