"""Precision, recall and F1, from counts of what was true and what was predicted."""

from dataclasses import dataclass

import numpy as np

from streamnb.evaluation.predictions import Floats, Ints


@dataclass(frozen=True)
class Outcomes:
    """By label: comments that had it, that were given it, and both. 0/0 counts as 0."""

    actual: Ints
    predicted: Ints
    hits: Ints

    @classmethod
    def of(cls, confusion: Ints) -> "Outcomes":
        return cls(confusion.sum(axis=1), confusion.sum(axis=0), confusion.diagonal())

    @property
    def precision(self) -> Floats:
        return _share(self.hits, self.predicted)

    @property
    def recall(self) -> Floats:
        return _share(self.hits, self.actual)

    @property
    def f1(self) -> Floats:
        return _share(2 * self.hits, self.actual + self.predicted)

    @property
    def accuracy(self) -> float:
        return float(self.hits.sum() / self.actual.sum())

    @property
    def macro_f1(self) -> float:
        return float(self.f1[self.actual + self.predicted > 0].mean())


def _share(part: Ints, whole: Ints) -> Floats:
    return np.divide(part, np.maximum(whole, 1), dtype=np.float64)
