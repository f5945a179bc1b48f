"""What StreamNB learns besides its counts, as arrays: how they start, widen and merge."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from streamnb.counts import merging
from streamnb.counts.snapshot import Snapshot, sides
from streamnb.models import layer, runs
from streamnb.models.state import Arrays, State

# Weights w are pooled as Σ w·G^POWER / (ΣG)^POWER, G being their squared gradients. A power of 1
# would average them, and ½ would add their gradients up; the first undershoots, the second over.
POWER = 0.85

# A layer trusts the evidence only as far as the counts that it met deserved, and merged counts
# deserve more. So each time that a merge doubles what has been learned, the weights of the signed
# inputs keep this share of their value, and take the rest from a layer that trusts its evidence.
KEPT_PER_DOUBLING = 0.93
TRUSTING = np.array([0.3, 0.3, 0.3, 1, 2])  # words, pairs, pieces, weighted, leaning


def arrays(parameters: layer.Parameters, record: NDArray[np.float64]) -> Arrays:
    return {"layer": parameters[0], "covariance": parameters[1], "runs": record}


def empty() -> State:
    return State([], Snapshot.empty(True), arrays(layer.untrained(1), np.zeros(runs.FIELDS)))


def mirror_first_side(weights: NDArray[np.float32]) -> None:
    """With a third class, the second needs a side of its own: the first's, seen from across."""
    weights[:, 2], weights[:, 3] = -weights[:, 0], weights[:, 1]


def merge(ours: State, theirs: State, columns: list[int]) -> State:
    """Adds the counts, and pools the weights and the layers by how much each has seen."""
    counters, rows = merging.merge(ours.counters, theirs.counters, columns)
    width = len(ours.labels)
    pooled = np.zeros((2, len(counters.keys), max(width, 2)), np.float32)
    precision = np.zeros((max(width, 2), *layer.FIRST_COVARIANCE.shape))
    pull = np.zeros(precision.shape[:2])
    record = np.pad(ours.arrays["runs"], (0, runs.FIELDS + width - len(ours.arrays["runs"])))
    record[0] += theirs.arrays["runs"][0]
    record[runs.FIELDS + np.array(columns, np.intp)] += theirs.arrays["runs"][runs.FIELDS :]
    our_places = np.arange(len(ours.counters.keys)), list(range(len(ours.counters.documents)))
    for state, (at_rows, at_columns) in (ours, our_places), (theirs, (rows, columns)):
        if not state.arrays["runs"][runs.FIELDS :].any():
            continue
        weights, (theta, covariance) = _every_side(state)
        cells = np.ix_(at_rows, np.array(at_columns))
        w, history = weights[:, ::2], weights[:, 1::2]
        pooled[0][cells] += w * (history + 0.03) ** POWER
        pooled[1][cells] += history
        inverse = np.linalg.inv(covariance)
        precision[at_columns] += inverse
        pull[at_columns] += np.einsum("sij,sj->si", inverse, theta)
    theta, covariance = layer.untrained(sides(width))
    trained = np.flatnonzero(precision[: sides(width)].any(axis=(1, 2)))
    covariance[trained] = np.linalg.inv(precision[trained])
    theta[trained] = np.einsum("sij,sj->si", covariance[trained], pull[trained])
    kept = KEPT_PER_DOUBLING ** _doublings(ours, theirs)
    theta[trained, : len(TRUSTING)] += (1 - kept) * (TRUSTING - theta[trained, : len(TRUSTING)])
    covariance = (covariance + covariance.swapaxes(1, 2)) / 2
    weights = np.stack([pooled[0] / (pooled[1] + 0.03) ** POWER, pooled[1]], axis=2)[
        :, : sides(width)
    ]
    counters = replace(counters, weights=weights.reshape(len(weights), 2 * sides(width)))
    return replace(ours, counters=counters, arrays=arrays((theta, covariance), record))


def _doublings(*states: State) -> float:
    """1 for equals and 0 if one is untrained: an entropy, so that k equals add up to log₂ k."""
    trained = np.array([state.arrays["runs"][runs.FIELDS :].sum() for state in states])
    shares = trained[trained > 0] / trained.sum()
    return float(-shares @ np.log2(shares))


def _every_side(state: State) -> tuple[NDArray[np.float32], layer.Parameters]:
    """The weights and the layer with a side for each class, even if there are only two."""
    weights, columns = state.counters.weights, len(state.counters.documents)
    if columns == 2:
        weights = np.tile(weights, 2)
        mirror_first_side(weights)
    return weights, layer.widened((state.arrays["layer"], state.arrays["covariance"]), columns)
