"""Two ways to put documents on a plane: t-SNE of their nearest neighbours, and principal components."""

from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from simcore.measures.vectors import Vectors
from simcore.results.clustering.directions import evened, leading_directions
from simcore.runtime import progress

TASK = "Drawing the map"

_FEWEST_FOR_TSNE = 4
# From this many points on, a grid is quicker than a tree, and fewer steps are taken.
_MANY = 1_500
_GATHERING_STEPS = 60
_SPREADING_STEPS = 140
_MORE_STEPS_FOR_FEW = 3
_GATHERING_PULL = 12
_STARTING_SPREAD = 1e-4
_JITTER = 0.01
_STEPS_OF_SCIKIT_LEARN = 500
# The distance of a neighbour that has nothing in common with a text.
_FAR = 10
_PULLING_WORDS = 8


class Axis(NamedTuple):
    """A principal component: its share of all the variation, and the words that pull hardest to each end."""

    share: float
    low_words: list[str]
    high_words: list[str]


def by_components(z_scores: np.ndarray, words: np.ndarray) -> tuple[np.ndarray, list[Axis]]:
    """Each text's place on the first two principal components, and those that there are."""
    from sklearn.decomposition import PCA

    places = np.zeros((len(z_scores), 2))
    if not np.ptp(z_scores, axis=0).any():
        return places, []
    count = min(2, *z_scores.shape)
    solver = "arpack"
    if min(z_scores.shape) <= count + 1:
        solver = "full"
    analysis = PCA(count, svd_solver=solver, random_state=0)
    places[:, :count] = analysis.fit_transform(z_scores)

    axes = []
    for share, loadings in zip(analysis.explained_variance_ratio_, analysis.components_.round(9), strict=True):
        axes.append(Axis(float(share), _pulling(words, -loadings), _pulling(words, loadings)))
    return places, axes


def _pulling(words: np.ndarray, loadings: np.ndarray) -> list[str]:
    hardest = np.argsort(-loadings, kind="stable")[:_PULLING_WORDS]
    return [str(words[at]) for at in hardest if loadings[at] > 0]


def by_neighbors(points: Vectors, neighbors: np.ndarray, is_alike: np.ndarray) -> np.ndarray:
    """Each point's place by t-SNE. `neighbors` has a row for each, nearest first; those not `is_alike` do not pull."""
    start = _start(points)
    size = len(points)
    if size < _FEWEST_FOR_TSNE or not is_alike.any():
        return start
    if find_spec("openTSNE") is None:
        return _by_scikit_learn(start, neighbors, is_alike)
    return _by_open_tsne(start, neighbors, is_alike)


def _by_scikit_learn(start: np.ndarray, neighbors: np.ndarray, is_alike: np.ndarray) -> np.ndarray:
    """For Linux on ARM, where openTSNE has no wheel. It is several times slower.

    It takes distances, so they are made from the ranks. Each row begins with the point itself.
    """
    from sklearn.manifold import TSNE

    size, count = neighbors.shape
    by_rank = np.sqrt(np.log(np.arange(count) + 2))
    distances = np.column_stack([np.zeros(size), np.where(is_alike, by_rank, _FAR)])
    columns = np.column_stack([np.arange(size), neighbors])
    row_starts = np.arange(size + 1) * (count + 1)
    graph = sparse.csr_matrix((distances.ravel(), columns.ravel(), row_starts), shape=(size, size))

    perplexity = (count - 0.5) / 3  # It looks at 3 × perplexity + 1 neighbours, rounded down.
    settings = {"metric": "precomputed", "max_iter": _STEPS_OF_SCIKIT_LEARN, "random_state": 0}
    progress.report(TASK, 0, 1)
    places = TSNE(perplexity=perplexity, init=start * _STARTING_SPREAD, **settings).fit_transform(graph)
    progress.report(TASK, 1, 1)
    return places.astype(float)


def _by_open_tsne(start: np.ndarray, neighbors: np.ndarray, is_alike: np.ndarray) -> np.ndarray:
    from openTSNE import TSNEEmbedding
    from openTSNE.affinity import PrecomputedAffinities

    repeats = 1
    method = "fft"
    if len(start) < _MANY:
        repeats = _MORE_STEPS_FOR_FEW
        method = "bh"
    affinities = PrecomputedAffinities(_pulls(neighbors, is_alike), normalize=False)
    settings = {"negative_gradient_method": method, "ints_in_interval": 2, "random_state": 0}
    embedding = TSNEEmbedding(start * _STARTING_SPREAD, affinities, **settings)

    gathering = repeats * _GATHERING_STEPS
    total = gathering + repeats * _SPREADING_STEPS
    embedding = _optimized(embedding, 0, gathering, total, exaggeration=_GATHERING_PULL)
    embedding = _optimized(embedding, gathering, total, total, exaggeration=1)
    progress.report(TASK, total, total)
    return np.array(embedding)


def _optimized(embedding: Any, start: int, stop: int, total: int, exaggeration: float) -> Any:
    def tell(step: int, *_: Any) -> None:
        progress.report(TASK, start + step, total + 1)

    settings = {"exaggeration": exaggeration, "callbacks": tell, "callbacks_every_iters": 35, "inplace": True}
    return embedding.optimize(stop - start, **settings)


def _start(points: Vectors) -> np.ndarray:
    """Places along the leading directions, which give the map its large shape. No two are the same."""
    random = np.random.default_rng(0)
    places = random.normal(scale=_JITTER, size=(len(points), 2))
    if not points.squared_lengths.any():
        return places / _JITTER
    directions = leading_directions(evened(points), 3, random).astype(float)
    directions -= directions.mean(axis=0)
    # What all the texts have in common is a direction too, along which they hardly differ.
    widest = np.argsort(-directions.std(axis=0), kind="stable")[:2]
    spread = max(directions.std(axis=0).max(), _JITTER)
    places[:, : len(widest)] += directions[:, widest] / spread
    return places


def _pulls(neighbors: np.ndarray, is_alike: np.ndarray) -> sparse.csr_matrix:
    """The first neighbour pulls by 1/2, the second by 1/3, and so on. Ranks mean the same on any scale."""
    size = len(neighbors)
    rows, ranks = np.nonzero(is_alike)
    pulls = sparse.csr_matrix((1 / (ranks + 2), (rows, neighbors[rows, ranks])), shape=(size, size))
    pulls = pulls + pulls.T
    return pulls / pulls.sum()
