"""Ranks the words that tell each class from the others."""

from numbers import Integral
from typing import Any

import numpy as np

from streamnb.models.labels import sorted_columns
from streamnb.models.state import State


def top_features(state: State, alpha: float, n: int) -> dict[Any, list[tuple[Any, float]]]:
    """By the log of a feature's rate in the class over its rate in the rest, both smoothed."""
    if not isinstance(n, Integral) or int(n) < 0:
        raise ValueError(f"n must be a whole number, 0 or more, not {n!r}")
    counters = state.counters
    rows = np.sort(np.concatenate([counters.word_rows, counters.object_rows]))
    counts = counters.counts[rows] / counters.scale
    overall = counts.sum(axis=1)
    ranked = {}
    for column in sorted_columns(state.labels):
        own = counts[:, column]
        share = (own.sum() + 1) / (overall.sum() + 2)
        rest = ((overall - own).sum() + 1) / (overall.sum() + 2)
        weights = np.log((own / share + 2 * alpha) / ((overall - own) / rest + 2 * alpha))
        best = np.argsort(-weights, kind="stable")[:n]
        best = best[weights[best] > 0]
        ranked[state.labels[column]] = (rows[best].tolist(), weights[best].tolist())
    names = iter(counters.names([row for best_rows, _ in ranked.values() for row in best_rows]))
    return {label: [(next(names), w) for w in values] for label, (_, values) in ranked.items()}
