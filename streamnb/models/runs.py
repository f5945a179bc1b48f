"""Notices long runs of one label, as in a sorted file or a raid.

Counts do not mind the order of labels, but a run teaches learned weights that everything belongs
to one class.
"""

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

FIRST_CHANGES = cython.declare(cython.const[cython.double], 4)
PATIENCE = cython.declare(cython.const[cython.double], 6)
FIELDS = 3  # changes, length and last, which come before `trained` in the array


@cython.final
@cython.cclass
class Runs:
    def __init__(self, array: Any, columns: int) -> None:
        if array.shape != (FIELDS + columns,) or not ((array >= 0) & (array < 2.0**62)).all():
            raise ValueError("its record of labels does not fit its classes")
        self.changes, self.length, self.last = array[0], array[1], int(array[2])
        self.trained = array[FIELDS:].copy()
        self.total = array[FIELDS:].sum()

    def array(self) -> NDArray[np.float64]:
        return np.concatenate([[self.changes, self.length, self.last], self.trained])

    def admits(self, column: cython.Py_ssize_t) -> cython.bint:
        """Takes note of a label, and says whether the weights should learn from its document."""
        changed: cython.bint = column != self.last
        self.changes += changed
        self.length = 1 if changed else self.length + 1
        self.last = column
        # A class with the share s has runs of 1 / (1 − s) on average.
        others: cython.double = (self.total - self.trained[column] + 1) / (self.total + 2)
        if self.changes < FIRST_CHANGES or self.length * others > PATIENCE:
            return False
        self.trained[column] += 1
        self.total += 1
        return True
