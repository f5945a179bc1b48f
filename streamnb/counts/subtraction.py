"""Takes a document back out of the counters. A count within rounding error of zero is zero."""

import cython
from cython.cimports.streamnb.counts.counters import Counters, rounding
from cython.cimports.streamnb.counts.document import Document

# As shares of the amount taken: what is always put down to rounding, and the most that ever is.
LEAST_SLACK = cython.declare(cython.const[cython.double], 2.0**-51)
MOST_SLACK = cython.declare(cython.const[cython.double], 2.0**-10)


def tolerance(
    counters: Counters, column: cython.Py_ssize_t, amount: cython.double
) -> cython.double:
    return LEAST_SLACK * amount + min(2 * counters.errors[column], MOST_SLACK * amount)


def empties(counters: Counters, column: cython.Py_ssize_t, weight: cython.double) -> cython.bint:
    """Whether a document of this weight is its class's last."""
    return counters.documents[column] - weight <= tolerance(counters, column, weight)


def holds(
    counters: Counters,
    document: Document,
    column: cython.Py_ssize_t,
    weight: cython.double,
    once: cython.bint,
) -> cython.bint:
    """Whether the counters could have come from learning this document."""
    total: cython.double = 0
    i: cython.Py_ssize_t
    for i in range(document.size):
        amount: cython.double = weight * (1 if once else document.values[i])
        count: cython.double = counters.counts[document.rows[i], column]
        if count == 0 or count < amount - tolerance(counters, column, amount):
            return False
        total += amount
    if not empties(counters, column, weight):
        return True
    # A class's last document must take all of its counts with it.
    slack: cython.double = 4 * counters.errors[column] + LEAST_SLACK * total * document.size
    return (
        counters.documents[column] >= weight - tolerance(counters, column, weight)
        and counters.totals[column] - total <= slack
    )


def subtract(
    counters: Counters,
    document: Document,
    column: cython.Py_ssize_t,
    weight: cython.double,
    once: cython.bint,
) -> cython.void:
    """Leaves the counters' earlier values in `document.earlier`, as `Counters.add` does."""
    last: cython.bint = empties(counters, column, weight)
    i: cython.Py_ssize_t
    for i in range(document.size):
        amount: cython.double = weight * (1 if once else document.values[i])
        count: cython.double = counters.counts[document.rows[i], column]
        left: cython.double = count - amount
        left = left if left > tolerance(counters, column, amount) else 0
        counters.errors[column] += rounding(count, -amount)
        counters.errors[column] += rounding(counters.totals[column], left - count)
        document.earlier[i] = count
        counters.counts[document.rows[i], column] = left
        counters.totals[column] = max(counters.totals[column] + (left - count), 0)
    counters.errors[column] += rounding(counters.documents[column], -weight)
    counters.documents[column] = 0 if last else counters.documents[column] - weight
    counters.sum_rows(document)
    for i in range(document.size):
        if document.overall[i] == 0:
            counters.remove(document.rows[i])
