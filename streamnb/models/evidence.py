"""StreamNB's loops over a document's features: their evidence r, and their learned weights w.

They take `document.overall` to be each feature's count over all classes. A feature with none is
unknown, and has neither evidence nor weight.
"""

import cython
from cython.cimports.libc.math import fabs, fabsf, sqrt, sqrtf
from cython.cimports.libc.stdint import int32_t, uint64_t
from cython.cimports.streamnb.counts.counters import Counters
from cython.cimports.streamnb.counts.document import Document
from cython.cimports.streamnb.models.evidence import Census, Sums
from cython.cimports.streamnb.text.fingerprint import FAMILY_MASK, PAIR, PIECE, WORD

FLOOR = cython.declare(cython.const[cython.float], 0.5)  # a weight's input is x = |r| + FLOOR
RATE = cython.declare(cython.const[cython.float], 0.5)
EPSILON = 0.03
HEAD_START = cython.declare(cython.float, EPSILON)
LARGEST_ODDS = cython.declare(cython.const[cython.float], 1e18)

# By family. Multiplying by these is faster than a branch, or than adding into an array.
IS_PAIR = cython.declare(cython.double[4], [0, 1, 0, 0])
IS_PIECE = cython.declare(cython.double[4], [0, 0, 1, 0])
TALLY = cython.declare(uint64_t[4], [0, 1 << 32, 1, 0])

Bits = cython.union(value=cython.float, bits=int32_t)


def take_census(document: Document, census: cython.pointer[Census]) -> cython.void:
    known: cython.Py_ssize_t = 0
    tally: uint64_t = 0
    i: cython.Py_ssize_t
    for i in range(document.size):
        is_known: uint64_t = document.overall[i] > 0
        known += is_known
        tally += is_known * TALLY[document.keys[i] & FAMILY_MASK]
    pairs: cython.Py_ssize_t = tally >> 32
    pieces: cython.Py_ssize_t = tally - (pairs << 32)
    census.known = known
    census.words = known - pairs - pieces
    census.damping[WORD] = 1 / sqrt(census.words + 1)
    census.damping[PAIR] = 1 / sqrt(pairs + 1)
    census.damping[PIECE] = 1 / sqrt(pieces + 1)


def gather(
    counters: Counters,
    document: Document,
    side: cython.Py_ssize_t,
    alpha: cython.double,
    known: cython.double,
    sums: cython.pointer[Sums],
) -> cython.void:
    """Sets `document.evidence` and `document.weights` for one class against the rest."""
    size: cython.Py_ssize_t = document.size
    # The class's share π rests on repeated words, so that a flood of gibberish cannot shift it.
    inside: cython.double = counters.repeats[side] + counters.scale
    outside: cython.double = counters.all_repeats - counters.repeats[side] + counters.scale
    i: cython.Py_ssize_t
    per_count: cython.double = (inside + outside) / (2 * alpha * counters.scale)
    per_own: cython.double = per_count / inside
    per_rest: cython.double = per_count / outside
    evidence: cython.p_float = cython.address(document.evidence[0])
    weights: cython.p_float = cython.address(document.weights[0])
    own: cython.p_double = cython.address(document.earlier[0])
    overall: cython.p_double = cython.address(document.overall[0])
    for i in range(size):
        own[i] = counters.counts[document.rows[i], side]
        weights[i] = counters.weights[document.rows[i], 2 * side]
    for i in range(size):
        above: cython.float = own[i] * per_own + 1
        below: cython.float = (overall[i] - own[i]) * per_rest + 1
        evidence[i] = min(above, LARGEST_ODDS) / min(below, LARGEST_ODDS)
    for i in range(size):
        evidence[i] = _log(evidence[i])

    total: cython.double = 0
    pairs: cython.double = 0
    pieces: cython.double = 0
    magnitude: cython.double = 0
    squares: cython.double = 0
    signed_squares: cython.double = 0
    weighted: cython.double = 0
    spread: cython.double = 0
    for i in range(size):
        r: cython.double = evidence[i]
        part: cython.double = weights[i] * (fabs(r) + FLOOR)
        total += r
        pairs += r * IS_PAIR[document.keys[i] & FAMILY_MASK]
        pieces += r * IS_PIECE[document.keys[i] & FAMILY_MASK]
        magnitude += fabs(r)
        squares += r * r
        signed_squares += r * fabs(r)
        weighted += part
        spread += fabs(part)
    sums.evidence[WORD] = total - pairs - pieces
    sums.evidence[PAIR] = pairs
    sums.evidence[PIECE] = pieces
    sums.toward = (squares + signed_squares) / 2
    sums.against = (squares - signed_squares) / 2
    sums.weighted = weighted
    sums.spread = spread
    squares += 2 * FLOOR * magnitude
    sums.known_norm = sqrt(squares + FLOOR * FLOOR * max(known, 1))
    sums.whole_norm = sqrt(squares + FLOOR * FLOOR * size)


def weighted_part(document: Document, feature: cython.Py_ssize_t) -> cython.double:
    return document.weights[feature] * (fabs(document.evidence[feature]) + FLOOR)


def descend(
    counters: Counters,
    document: Document,
    side: cython.Py_ssize_t,
    step: cython.double,
    turnover: cython.double,
) -> cython.void:
    """One AdaGrad step on the weights that `gather` read, along `step` · x.

    A model that forgets loses `turnover` of its counts between two sightings of a feature whose
    count is 1. The feature's weight fades by as much as its count has.
    """
    slope: cython.float = step
    i: cython.Py_ssize_t
    cell: cython.p_float
    if turnover:
        for i in range(document.size):
            cell = cython.address(counters.weights[document.rows[i], 2 * side])
            kept: cython.float = document.overall[i] / (document.overall[i] + turnover)
            cell[0] *= kept
            cell[1] *= kept
    for i in range(document.size):
        cell = cython.address(counters.weights[document.rows[i], 2 * side])
        gradient: cython.float = slope * (fabsf(document.evidence[i]) + FLOOR)
        history: cython.float = cell[1] + gradient * gradient
        cell[0] -= RATE * gradient / sqrtf(history + HEAD_START)
        cell[1] = history


def mirror_first_side(weights: cython.float[:, :]) -> None:
    """With a third class, the second needs a side of its own: the first's, seen from across."""
    row: cython.Py_ssize_t
    for row in range(weights.shape[0]):
        weights[row, 2], weights[row, 3] = -weights[row, 0], weights[row, 1]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _log(x: cython.float) -> cython.float:
    """A logarithm that the compiler can vectorise, and that is the same on every platform.

    x = 2^k · m with m from √½ to √2, and ln m = 2 artanh s for s = (m − 1) / (m + 1).
    """
    number = cython.declare(Bits)
    number.value = x
    k: int32_t = (number.bits - 0x3F3504F3) >> 23
    number.bits -= k * (1 << 23)
    s: cython.float = (number.value - _f(1)) / (number.value + _f(1))
    t: cython.float = s * s
    series: cython.float = _f(2) + t * _f(2 / 3.0) + t * t * (_f(2 / 5.0) + t * _f(2 / 7.0))
    return s * series + k * _f(0.6931471805599453)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _f(constant: cython.double) -> cython.float:
    """Cython has no single-precision literals."""
    return constant
