"""Per-class counters for every feature of the vocabulary.

Counters are doubles, so they count exactly up to 2**53. To forget, nothing is shrunk: each new
document adds more than the last one did, and a true count is a counter divided by `scale`.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.streamnb.counts.document import Document
from cython.cimports.streamnb.counts.objects import OBJECT
from cython.cimports.streamnb.counts.vocabulary import Vocabulary
from cython.cimports.streamnb.text.fingerprint import FAMILY_MASK, PIECE

from streamnb.counts import aligned
from streamnb.counts.eviction import most_valuable
from streamnb.counts.objects import are_objects
from streamnb.counts.snapshot import Snapshot, sides

LARGEST_SCALE = cython.declare(cython.const[cython.double], 2.0**64)
# Of a class's largest total: what the rounding of many additions may leave in one counter.
ROUNDING = cython.declare(cython.const[cython.double], 2.0**-46)
FADED = 2.0**-40  # a true count under this has been forgotten
INDEX_AND_SPELLING_BYTES = 16


@cython.cclass
class Counters(Vocabulary):
    def __init__(
        self, snapshot: Snapshot, half_life: float | None, max_features: int | None, max_bytes: int
    ) -> None:
        self.growth = 2 ** (1 / half_life) if half_life else 1
        self.max_features = max_features or 0
        self.max_bytes = max_bytes
        self.weighted = snapshot.weights.shape[1] > 0
        self.scale = snapshot.scale
        self.columns = len(snapshot.documents)
        self.documents = snapshot.documents.copy()
        self.totals = snapshot.totals.copy()
        self.repeats = snapshot.repeats.copy()
        self.peaks = snapshot.peaks.copy()
        table = self.new_table(len(snapshot.keys) + 1, _width(self.columns))
        table[1:, 0] = snapshot.keys
        self.fill(table, snapshot.spellings, snapshot.objects)
        np.asarray(self.counts)[1:, : self.columns] = snapshot.counts
        np.asarray(self.weights)[1:, : snapshot.weights.shape[1]] = snapshot.weights

    def snapshot(self) -> Snapshot:
        """A copy of everything, without the classes that have been unlearned."""
        live = np.flatnonzero(self.documents)
        if self.size < self.end - 1:
            self.retain(self.in_use().any(axis=1))
        keys = self.table[1 : self.end, 0].copy()
        is_object = are_objects(keys)
        objects = self.objects.names(keys[is_object])
        keys[is_object] = OBJECT
        return Snapshot(
            keys=keys,
            spellings=self.spellings.to_bytes(),
            objects=objects,
            counts=self.in_use().take(live, axis=1),
            weights=np.asarray(self.weights)[1 : self.end, : 2 * sides(self.columns)].copy(),
            documents=np.take(self.documents, live),
            totals=np.take(self.totals, live),
            repeats=np.take(self.repeats, live),
            peaks=np.take(self.peaks, live),
            scale=self.scale,
        )

    def add(
        self,
        document: Document,
        column: cython.Py_ssize_t,
        weight: cython.double,
        once: cython.bint,
    ) -> cython.void:
        """Counts an admitted document, each feature `once` or as often as it occurs.

        Leaves the counters' earlier values in `document.counts`, as `subtract` does.
        """
        self.scale *= self.growth
        amount: cython.double = weight * self.scale
        total: cython.double = 0
        i: cython.Py_ssize_t
        for i in range(document.size):
            value: cython.double = 1 if once else document.values[i]
            document.counts[i] = self.counts[document.rows[i], column]
            self.counts[document.rows[i], column] = document.counts[i] + amount * value
            total += value
        self.documents[column] += amount
        self.totals[column] += amount * total
        self.peaks[column] = max(self.peaks[column], self.totals[column] + self.documents[column])

    def add_repeats(
        self, document: Document, column: cython.Py_ssize_t, weight: cython.double
    ) -> cython.void:
        """Comes between `sum_rows` and `add`. A feature's second sighting brings in its first.

        Pieces are left out, as they are few enough for gibberish to repeat them.
        """
        one: cython.double = self.scale * self.growth
        least: cython.double = one - weight * one
        repeated: cython.Py_ssize_t = 0
        seconds: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        other: cython.Py_ssize_t
        for i in range(document.size):
            document.pending[seconds] = document.rows[i]
            counted: cython.bint = (document.counts[i] > least) & (
                document.keys[i] & FAMILY_MASK != PIECE
            )
            repeated += counted
            seconds += counted & (document.counts[i] <= one)
        for other in range(self.columns):
            total: cython.double = weight * one * repeated * (other == column)
            for i in range(seconds):
                total += self.counts[document.pending[i], other]
            self.repeats[other] += total

    def holds(
        self,
        document: Document,
        column: cython.Py_ssize_t,
        weight: cython.double,
        once: cython.bint,
    ) -> cython.bint:
        """Whether the counters could have come from learning this document."""
        tolerance: cython.double = self.tolerance(column)
        total: cython.double = 0
        i: cython.Py_ssize_t
        for i in range(document.size):
            amount: cython.double = weight * (1 if once else document.values[i])
            count: cython.double = self.counts[document.rows[i], column]
            if count == 0 or count < amount - tolerance:
                return False
            total += amount
        left: cython.double = self.documents[column] - weight
        # A class's last document must take all of its counts with it.
        emptied: cython.bint = self.totals[column] - total <= 1024 * tolerance
        return left > tolerance or (left >= -tolerance and emptied)

    def subtract(
        self,
        document: Document,
        column: cython.Py_ssize_t,
        weight: cython.double,
        once: cython.bint,
    ) -> cython.void:
        tolerance: cython.double = self.tolerance(column)
        i: cython.Py_ssize_t
        for i in range(document.size):
            count: cython.double = self.counts[document.rows[i], column]
            left: cython.double = count - weight * (1 if once else document.values[i])
            left = left if left > tolerance else 0
            document.counts[i] = count
            self.counts[document.rows[i], column] = left
            self.totals[column] = max(self.totals[column] - (count - left), 0)
            if _row_total(self, document.rows[i]) == 0:
                self.remove(document.rows[i])
        self.documents[column] -= weight
        if self.documents[column] <= tolerance:
            self.documents[column] = self.totals[column] = self.peaks[column] = 0

    def tolerance(self, column: cython.Py_ssize_t) -> cython.double:
        return ROUNDING * self.peaks[column]

    def sum_classes(self) -> cython.void:
        documents: cython.double = 0
        totals: cython.double = 0
        repeats: cython.double = 0
        column: cython.Py_ssize_t
        for column in range(self.columns):
            documents += self.documents[column]
            totals += self.totals[column]
            repeats += self.repeats[column]
        self.all_documents, self.all_totals, self.all_repeats = documents, totals, repeats

    def sum_rows(self, document: Document) -> cython.void:
        """Sets `document.counts` to each feature's count over all classes."""
        i: cython.Py_ssize_t
        for i in range(document.size):
            document.counts[i] = _row_total(self, document.rows[i])

    def is_untidy(self) -> cython.bint:
        return self.size > self.limit or self.scale > LARGEST_SCALE or self.end > 2 * self.size + 64

    def tidy(self) -> cython.int:
        """Rescales, evicts and reclaims rows. Each is due only after work in proportion to it."""
        counts = self.in_use()
        rescaling: cython.bint = self.scale > LARGEST_SCALE
        keep = (counts > (FADED * self.scale if rescaling else 0)).any(axis=1)
        evicting: cython.bint = np.count_nonzero(keep) > self.limit
        if evicting:
            keep = most_valuable(counts, self.limit - self.limit // 5)
        self.retain(keep)
        counts = self.in_use()
        if rescaling:
            counts /= self.scale
            # A class is never forgotten outright: every label stays in the output.
            self.documents = np.maximum(np.asarray(self.documents) / self.scale, 1e-300)
            self.repeats = np.asarray(self.repeats) / self.scale
            self.scale = 1
        if rescaling or evicting:
            self.totals = np.add.reduce(counts)
        return 0

    def in_use(self) -> Any:
        return np.asarray(self.counts)[1 : self.end, : self.columns]

    def add_column(self) -> cython.int:
        per_class = np.zeros((4, self.columns + 1))
        per_class[:, :-1] = [self.documents, self.totals, self.repeats, self.peaks]
        if self.columns == self.counts.shape[1]:
            counts = np.asarray(self.counts)[: self.end]
            weights = np.asarray(self.weights)[: self.end]
            table = self.new_table(self.end, _width(self.columns + 1))
            table[:, 0] = self.table[: self.end, 0]
            self.bind(table)
            np.asarray(self.counts)[:, : self.columns] = counts
            np.asarray(self.weights)[:, : weights.shape[1]] = weights
        self.documents, self.totals, self.repeats, self.peaks = per_class
        self.columns += 1
        self.layout += 1
        return 0

    def new_table(self, rows: cython.Py_ssize_t, width: cython.Py_ssize_t) -> Any:
        return aligned.zeros(rows, 1 + width + self.weighted * sides(width))

    def bind(self, table: Any) -> cython.int:
        Vocabulary.bind(self, table)
        cells: cython.Py_ssize_t = table.shape[1] - 1
        width: cython.Py_ssize_t = max(cells // 2, 2) if self.weighted else cells
        self.counts = table.view(np.float64)[:, 1 : 1 + width]
        self.weights = table.view(np.float32)[:, 2 * (1 + width) :]
        row_bytes: cython.Py_ssize_t = table.strides[0] * 11 // 10 + INDEX_AND_SPELLING_BYTES
        self.limit = self.max_features or self.max_bytes // row_bytes
        return 0


def _width(columns: int) -> int:
    """Room for this many classes. It grows in steps, as each step copies the whole table."""
    width = 2
    while width < columns:
        width += max(1, width // 4)
    return width


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _row_total(self: Counters, row: cython.Py_ssize_t) -> cython.double:
    total: cython.double = self.counts[row, 0] + self.counts[row, 1]
    column: cython.Py_ssize_t
    for column in range(2, self.columns):
        total += self.counts[row, column]
    return total
