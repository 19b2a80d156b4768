"""Vectors of length 1, whose products are cosines."""

import numpy as np


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Rows scaled to length 1, as float32. Rows of zeros stay."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    divisors = np.where(lengths > 0, lengths, 1)
    return (vectors / divisors).astype(np.float32, copy=False)
