"""Quality figures from labels and probabilities, computed apart from streamnb's own."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import f1_score

from benchmarks.peers import Learner, OnlineLearner, Probabilities
from benchmarks.streams import Stream

BINS = 10
# Keeps the log loss finite where a class not yet seen was given no chance.
SMALLEST_PROBABILITY = 1e-6


@dataclass(frozen=True)
class Predictions:
    """Rows of probabilities, and the right column of each. Accuracy and F1 are in points."""

    probabilities: Probabilities
    truth: NDArray[np.intp]

    @classmethod
    def of(cls, rows: Probabilities, labels: Sequence[str], classes: list[str]) -> "Predictions":
        return cls(rows, np.array([classes.index(label) for label in labels]))

    def __getitem__(self, rows: slice) -> "Predictions":
        return Predictions(self.probabilities[rows], self.truth[rows])

    def accuracy(self) -> float:
        return 100 * float(np.mean(self.probabilities.argmax(axis=1) == self.truth))

    def macro_f1(self) -> float:
        return 100 * f1_score(self.truth, self.probabilities.argmax(axis=1), average="macro")

    def log_loss(self) -> float:
        given = self.probabilities[np.arange(len(self.truth)), self.truth]
        return float(-np.log(given.clip(SMALLEST_PROBABILITY)).mean())

    def reliability(self) -> tuple[Probabilities, Probabilities, NDArray[np.intp]]:
        """Mean probability, share that came true and rows, in each of ten equal-width bins.

        The probability is the second class's; with more classes, the predicted class's.
        """
        rows = self.probabilities
        column = np.ones_like(self.truth) if rows.shape[1] == 2 else rows.argmax(axis=1)
        stated = rows[np.arange(len(rows)), column]
        bins = np.minimum(stated * BINS, BINS - 1).astype(int)
        sizes = np.bincount(bins)
        used = sizes > 0
        return (
            np.bincount(bins, stated)[used] / sizes[used],
            np.bincount(bins, column == self.truth)[used] / sizes[used],
            sizes[used],
        )

    def calibration_error(self) -> float:
        stated, observed, sizes = self.reliability()
        return float(np.average(abs(stated - observed), weights=sizes))


def held_out(learner: Learner, stream: Stream) -> Predictions:
    """A learner's predictions on a stream that it does not learn."""
    return Predictions.of(learner.score(stream.texts), stream.labels, learner.classes)


def progressive(learner: OnlineLearner, stream: Stream) -> Predictions:
    """Test-then-train: each comment is predicted, then learned."""
    return Predictions.of(learner.predict_then_learn(stream), stream.labels, learner.classes)
