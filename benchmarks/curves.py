"""Learning curves on held-out comments, and the labels that StreamNB needs to match a peer."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from benchmarks.metrics import held_out
from benchmarks.peers import OnlineLearner
from benchmarks.streams import Stream

SHUFFLES = 3


@dataclass(frozen=True)
class Curve:
    labels: NDArray[np.intp]
    macro_f1: NDArray[np.float64]

    def labels_to_hold(self, level: float) -> int | None:
        """The fewest labels from which the curve stays at `level` or above, if it ends there."""
        worst_from_here = np.minimum.accumulate(self.macro_f1[::-1])[::-1]
        held = self.labels[worst_from_here >= level]
        return int(held[0]) if len(held) else None


def learning_curve(kind: type[OnlineLearner], stream: Stream, shares: NDArray[np.float64]) -> Curve:
    """Macro-F1 on the last 20% after each share of the first 80%: the mean of three shuffles."""
    runs = []
    for seed in range(SHUFFLES):
        head, tail = stream.shuffled(seed).split()
        labels = np.ceil(shares * len(head)).astype(int)
        learner = kind(stream.classes)
        steps = pairwise([0, *labels])
        runs.append([held_out(learner.fit(head[a:b]), tail).macro_f1() for a, b in steps])
    return Curve(labels, np.mean(runs, axis=0))
