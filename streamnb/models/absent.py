"""Bernoulli's Σ ln(1 − P(w|c)) over the whole vocabulary, kept up without walking it.

With m = n(c) + α, the sum is |V| ln(m / (m + α)) + Σ ln(1 − df/m), and m changes with every
document. The few frequent words are taken term by term. For the rare ones, df/m ≤ 1/8, so
Σ ln(1 − df/m) = −Σ_k (Σ df^k) / (k m^k) reaches rounding error in twelve terms, and the power sums
Σ df^k change only for a document's own words. They are kept in a `unit` that stays near m.
"""

import cython
import numpy as np
from cython.cimports.libc.math import log, log1p
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.streamnb.counts.counters import Counters
from cython.cimports.streamnb.counts.document import Document
from cython.cimports.streamnb.counts.subtraction import tolerance
from cython.cimports.streamnb.models.absent import POWERS

RARE = cython.declare(cython.const[cython.double], 1 / 16.0)  # of the unit, which is at most 2m
TINY = cython.declare(cython.const[cython.double], 1e-150)


@cython.final
@cython.cclass
class AbsentWords:
    def __init__(self, counters: Counters, alpha: float) -> None:
        self.counters = counters
        self.alpha = alpha
        self.layout = -1

    def refresh(self) -> cython.int:
        if self.layout != self.counters.layout:
            with cython.gil:
                self.build()
        if self.fresh:
            return 0
        self.settle()
        alpha: cython.double = self.alpha * self.counters.scale
        column: cython.Py_ssize_t
        i: cython.Py_ssize_t
        m: cython.double
        for column in range(self.counters.columns):
            m = _m(self, column)
            series: cython.double = 0
            for i in range(POWERS, 0, -1):
                series = (series + self.sums[column, i - 1] / i) * (self.units[column] / m)
            self.log_likelihoods[column] = -self.counters.size * log1p(alpha / m) - series
            self.products[column] = 1
        for i in range(self.n_frequent):
            column = self.frequent[i, 1]
            df: cython.double = self.counters.counts[self.frequent[i, 0], column]
            without: cython.double = max(self.counters.documents[column] - df, 0)
            self.products[column] *= (without + alpha) / _m(self, column)
            if self.products[column] < TINY:
                self.log_likelihoods[column] += log(self.products[column])
                self.products[column] = 1
        for column in range(self.counters.columns):
            self.log_likelihoods[column] += log(self.products[column])
        self.fresh = True
        return 0

    def follow(self, document: Document, column: cython.Py_ssize_t) -> cython.void:
        """Takes note of a document that the counters have just added or subtracted."""
        self.fresh = False
        if self.layout != self.counters.layout:
            return
        if self.n_frequent + document.size > self.frequent.shape[0] or (
            2 * _m(self, column) < self.units[column]
        ):
            self.layout = -1
            return
        limit: cython.double = RARE * self.units[column]
        unsettled: cython.bint = _m(self, column) > 2 * self.units[column]
        i: cython.Py_ssize_t
        for i in range(document.size):
            old: cython.double = document.earlier[i]
            new: cython.double = self.counters.counts[document.rows[i], column]
            if old > limit:
                unsettled |= new <= limit
                continue
            _add_powers(self, column, old, -1)
            if new <= limit:
                _add_powers(self, column, new, 1)
            else:
                self.frequent[self.n_frequent, 0] = document.rows[i]
                self.frequent[self.n_frequent, 1] = column
                self.n_frequent += 1
        if unsettled:
            self.settle()

    def settle(self) -> cython.void:
        """Brings the units up to date, and moves the cells that have become rare into the sums."""
        column: cython.Py_ssize_t
        i: cython.Py_ssize_t
        for column in range(self.counters.columns):
            if _m(self, column) > 2 * self.units[column]:
                shrink: cython.double = self.units[column] / _m(self, column)
                power: cython.double = 1
                for i in range(POWERS):
                    power *= shrink
                    self.sums[column, i] *= power
                self.units[column] = _m(self, column)
        kept: cython.Py_ssize_t = 0
        for i in range(self.n_frequent):
            row: uint32_t = self.frequent[i, 0]
            column = self.frequent[i, 1]
            if self.counters.counts[row, column] > RARE * self.units[column]:
                self.frequent[kept, 0] = row
                self.frequent[kept, 1] = column
                kept += 1
            else:
                _add_powers(self, column, self.counters.counts[row, column], 1)
        self.n_frequent = kept

    def could_lack(
        self, document: Document, column: cython.Py_ssize_t, weight: cython.double
    ) -> cython.bint:
        """Whether the class has enough documents without the words that this one lacks."""
        self.refresh()
        left: cython.double = self.counters.documents[column] - weight
        left += tolerance(self.counters, column, weight)
        rows = np.asarray(self.frequent)[: self.n_frequent]
        rows = rows[rows[:, 1] == column, 0]
        if left < RARE * self.units[column]:
            rows = np.arange(self.counters.end)
        too_many = rows[np.asarray(self.counters.counts)[rows, column] > left]
        return set(too_many.tolist()) <= set(np.asarray(document.rows)[: document.size].tolist())

    def build(self) -> cython.int:
        counts = self.counters.in_use()
        units = np.asarray(self.counters.documents) + self.alpha * self.counters.scale
        cells = np.argwhere(counts) + np.array([1, 0])
        frequent = np.empty((2 * len(cells) + 4096, 2), np.uint32)
        frequent[: len(cells)] = cells
        self.log_likelihoods, self.products = np.zeros((2, len(units)))
        self.sums = np.zeros((len(units), POWERS))
        self.units, self.frequent, self.n_frequent = units, frequent, len(cells)
        self.settle()
        # Room for a share of the table, so that building again when it is full is amortised.
        self.frequent = frequent[: 2 * self.n_frequent + len(cells) // 8 + 4096].copy()
        self.layout = self.counters.layout
        self.fresh = False
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _m(self: AbsentWords, column: cython.Py_ssize_t) -> cython.double:
    return self.counters.documents[column] + self.alpha * self.counters.scale


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_powers(
    self: AbsentWords, column: cython.Py_ssize_t, df: cython.double, sign: cython.double
) -> cython.void:
    share: cython.double = df / self.units[column]
    power: cython.double = sign
    k: cython.Py_ssize_t
    for k in range(POWERS):
        power *= share
        self.sums[column, k] += power
