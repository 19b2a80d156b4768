"""What each word of a text puts into its embedding.

Under mean pooling an embedding is a weighted sum of the states that the model gives the tokens. A word's part of it
is the sum over the word's own tokens.
"""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from simcore.embedding.graph import Graph
from simcore.embedding.tokens import Piece, Tokens
from simcore.runtime.threads import thread_count

# The model reads this many tokens of a text again, about 3,000 words, so that no explanation takes minutes.
MOST_TOKENS = 4096


def word_states(tokens: Tokens, graph: Graph, text: str, spans: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which of the words at `spans` were read, and what each adds to the weighted sum of the text's pieces.

    `spans` has a start and an end for each word, in order. A word that is cut between two pieces is listed twice.
    """

    def read(piece: Piece) -> tuple[np.ndarray, np.ndarray]:
        first = np.searchsorted(spans[:, 1], piece.start, side="right")
        stop = np.searchsorted(spans[:, 0], piece.start + len(piece.text))
        spans_in_piece = np.clip(spans[first:stop] - piece.start, 0, len(piece.text))
        return np.arange(first, stop), _states_in_piece(tokens, graph, piece, spans_in_piece)

    with ThreadPoolExecutor(thread_count()) as threads:
        words, states = zip(*threads.map(read, _evenly_spaced(tokens.placed_pieces(text))), strict=True)
    return np.concatenate(words), np.concatenate(states)


def _evenly_spaced(pieces: list[Piece]) -> list[Piece]:
    """As many of the pieces as MOST_TOKENS allows, from the first to the last."""
    total = sum(len(piece.ids) for piece in pieces)
    if total <= MOST_TOKENS:
        return pieces
    count = max(len(pieces) * MOST_TOKENS // total, 1)
    numbers = np.linspace(0, len(pieces) - 1, count).round().astype(int)
    return [pieces[number] for number in numbers]


def _states_in_piece(tokens: Tokens, graph: Graph, piece: Piece, spans: np.ndarray) -> np.ndarray:
    """A row for each word. With those of the other tokens, they sum to the piece's unit vector × its weight."""
    (token_states,) = graph.token_states(piece.ids[np.newaxis])
    whole = token_states.sum(axis=0, dtype=float)
    length = np.linalg.norm(whole)
    scale = tokens.weight(piece.ids) / (length or 1)

    states = np.zeros((len(spans), len(whole)), np.float32)
    for word, (first, stop) in enumerate(tokens.token_ranges(piece, spans)):
        states[word] = scale * token_states[first:stop].sum(axis=0)
    return states
