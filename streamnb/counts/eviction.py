"""Chooses the features that stay when the vocabulary is full."""

import numpy as np
from numpy.typing import NDArray

BLOCK_CELLS = 1 << 16  # bounds the temporary arrays


def most_valuable(counts: NDArray[np.float64], how_many: int) -> NDArray[np.bool_]:
    """Flags the rows with the most observations, counting telling ones up to twice.

    A feature seen once thus never outranks one seen twice, and among equals the older one stays,
    so a flood of new words only ever evicts itself.
    """
    totals = np.einsum("rc->c", counts)
    shares = totals / totals.sum()
    worth = np.empty(len(counts))
    step = BLOCK_CELLS // counts.shape[1] + 1
    for start in range(0, len(counts), step):
        block = np.ascontiguousarray(counts[start : start + step].T)
        seen = block.sum(axis=0)
        worth[start : start + step] = seen + abs(block - np.outer(shares, seen)).sum(axis=0) / 2
    cut = np.partition(worth, -how_many)[-how_many]
    keep: NDArray[np.bool_] = worth > cut
    keep[np.flatnonzero(worth == cut)[: how_many - np.count_nonzero(keep)]] = True
    return keep
