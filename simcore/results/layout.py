"""Where the network's nodes stand."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components, shortest_path
from scipy.spatial.distance import cdist

_SMOOTHING_ROUNDS = 20
_STRESS_ROUNDS = 60
_FEW_NODES = 8
_MARGIN = 0.7


def lay_out(first: np.ndarray, second: np.ndarray, strengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The documents that these edges join, and a point in the unit square for each.

    Strengths run from 0 to 1. The same edges give the same points.
    """
    nodes, ends = np.unique([first, second], return_inverse=True)
    if not len(nodes):
        return nodes, np.empty((0, 2))
    first_nodes, second_nodes = ends.reshape(2, -1)
    lengths = 1.3 - strengths
    graph = sparse.csr_array((lengths, (first_nodes, second_nodes)), (len(nodes), len(nodes)))
    _, part_of_node = connected_components(graph, directed=False)
    sizes = np.bincount(part_of_node)

    # Each connected part gets a square in proportion to its size. The squares fill shelves, largest first.
    sides = np.sqrt(sizes)
    shelf_width = max(sides.max(), 1.1 * np.sqrt(len(nodes)))
    points = np.zeros((len(nodes), 2))
    left = 0.0
    top = 0.0
    shelf_height = 0.0
    for part in np.argsort(-sizes, kind="stable"):
        side = sides[part]
        if left + side > shelf_width:
            left = 0.0
            top += shelf_height
            shelf_height = 0.0
        members = np.flatnonzero(part_of_node == part)
        shape = _centred_unit_square(_place_by_stress(graph[members][:, members]))
        points[members] = (left, top) + side / 2 + shape * (side - _MARGIN)
        left += side
        shelf_height = max(shelf_height, side)
    return nodes, _centred_unit_square(points) + 0.5


def _centred_unit_square(points: np.ndarray) -> np.ndarray:
    """The points, scaled and moved into a unit square around the origin."""
    centre = (points.max(axis=0) + points.min(axis=0)) / 2
    extent = max(np.ptp(points, axis=0).max(), 1e-9)
    return (points - centre) / extent


def _place_by_stress(graph: sparse.csr_array) -> np.ndarray:
    """Points whose distances follow the graph's, by stress majorisation from a seeded start."""
    size = graph.shape[0]
    if size <= 2:
        return np.array([[0.0, 0.0], [1.0, 0.6]])[:size]
    wanted = shortest_path(graph, directed=False)
    np.fill_diagonal(wanted, np.inf)
    pull = wanted**-2
    total_pull = pull.sum(axis=1, keepdims=True)

    points = _untangled_start(pull**2)
    for _ in range(_STRESS_ROUNDS):
        actual = np.maximum(cdist(points, points), 1e-6)
        push = 1 / (wanted * actual)
        pushed = push.sum(axis=1, keepdims=True) * points - push @ points
        points = (pull @ points + pushed) / total_pull
    return points


def _untangled_start(nearness: np.ndarray) -> np.ndarray:
    """Random points, each drawn again and again towards its neighbours, and kept spread out in both directions."""
    size = len(nearness)
    total_nearness = nearness.sum(axis=1, keepdims=True)
    points = np.random.default_rng(0).normal(size=(size, 2))
    for _ in range(_SMOOTHING_ROUNDS):
        if size > _FEW_NODES:
            points = nearness @ points / total_nearness + points
        orthonormal, _ = np.linalg.qr(points - points.mean(axis=0))
        points = orthonormal * np.sqrt(size)
    return points
