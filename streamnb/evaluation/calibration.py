"""How often things came true, by the probability that was stated for them."""

import numpy as np
from numpy.typing import NDArray

from streamnb.evaluation.predictions import Floats

STEPS = 100
BINS = 10


class Calibration:
    def __init__(self) -> None:
        # For each hundredth of probability: comments, their probabilities' sum, those come true.
        self._sums = np.zeros((3, STEPS))

    def add(self, stated: Floats, came_true: NDArray[np.bool_]) -> None:
        # Rounding first keeps 1 − 0.6000000000000001 in the bin of 0.4.
        steps = (stated * STEPS).round(9).astype(np.intp).clip(0, STEPS - 1)
        self._sums += [np.bincount(steps, each, STEPS) for each in (None, stated, came_true)]

    def reliability(self) -> tuple[Floats, Floats, Floats]:
        """Comments, mean probability and share come true, in each bin that is not empty."""
        sums = self._sums.reshape(3, BINS, -1).sum(axis=2)
        sizes, stated, came_true = sums[:, sums[0] > 0]
        return sizes, stated / sizes, came_true / sizes

    def error(self) -> float:
        sizes, stated, observed = self.reliability()
        return float(np.average(abs(stated - observed), weights=sizes))

    def by_threshold(self) -> tuple[Floats, Floats, Floats]:
        """Thresholds that some comment reaches, with their precision and recall."""
        reached, _, right = self._sums[:, ::-1].cumsum(axis=1)[:, ::-1]
        used = reached > 0
        thresholds = np.arange(STEPS, dtype=np.float64) / STEPS
        return thresholds[used], right[used] / reached[used], right[used] / max(right[0], 1)
