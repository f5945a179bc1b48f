"""A batch of predictions beside the truth."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]


@dataclass(frozen=True)
class Predictions:
    """Labels are numbered in order of appearance, and so are the columns of `probabilities`."""

    rows: Ints  # Places in the batch. The very first comment has no prediction.
    probabilities: Floats
    truth: Ints
    guess: Ints

    def of(self, labels: Ints) -> Floats:
        """The probability that each comment gave to its own entry of `labels`."""
        return self.probabilities[np.arange(len(labels)), labels]


class Numbering:
    """Gives each label a number that it keeps, as a model's sorted classes do not."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def line_up(self, labels: list[str], classes: tuple[str, ...], answers: Floats) -> Predictions:
        numbers = self.numbers
        columns = np.array([numbers.setdefault(label, len(numbers)) for label in classes])
        truth = np.fromiter(map(numbers.__getitem__, labels), np.intp, len(labels))
        probabilities = np.zeros((len(labels), len(numbers)))
        probabilities[:, columns] = answers
        # Among the model's own columns, so that ties fall as its `predict_one` has them.
        best = answers.argmax(axis=1)
        rows = np.flatnonzero(answers[np.arange(len(best)), best])
        return Predictions(rows, probabilities[rows], truth[rows], columns[best[rows]])
