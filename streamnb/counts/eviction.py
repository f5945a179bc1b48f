"""Chooses the features that stay when the vocabulary is full."""

import numpy as np
from numpy.typing import NDArray

BLOCK_CELLS = 1 << 16  # bounds the temporary arrays
# Added to each age, in ages of the newest rows, so that two chance sightings make no trend.
PATIENCE = 8


def most_valuable(
    counts: NDArray[np.float64], ages: NDArray[np.float64], one: float, how_many: int
) -> NDArray[np.bool_]:
    """Flags the rows with the most observations, counting telling ones up to twice.

    A quarter of the places go to the repeated features with the most for their age in documents,
    or an old vocabulary would lock new words out. Among equals the older one stays, so a flood of
    words that never repeat only ever evicts itself. `one` is a single observation.
    """
    totals = np.einsum("rc->c", counts)
    shares = totals / totals.sum()
    seen, worth = np.empty((2, len(counts)))
    step = BLOCK_CELLS // counts.shape[1] + 1
    for start in range(0, len(counts), step):
        rows = slice(start, start + step)
        block = np.ascontiguousarray(counts[rows].T)
        seen[rows] = block.sum(axis=0)
        worth[rows] = seen[rows] + abs(block - np.outer(shares, seen[rows])).sum(axis=0) / 2
    pace = worth / (ages + PATIENCE * max(ages[-1], one))
    rising = pace * ((seen > one) & ~_highest(worth, how_many - how_many // 4))
    if how_many >= 4:
        worth[_highest(rising, how_many // 4) & (rising > 0)] = np.inf
    return _highest(worth, how_many)


def _highest(values: NDArray[np.float64], how_many: int) -> NDArray[np.bool_]:
    cut = np.partition(values, -how_many)[-how_many]
    flags: NDArray[np.bool_] = values > cut
    flags[np.flatnonzero(values == cut)[: how_many - np.count_nonzero(flags)]] = True
    return flags
