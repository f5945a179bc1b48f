# cython: infer_types=True
"""Notes the sizes of a text's numbers, which recur when the numbers themselves do not."""

import cython
from cython import Py_ssize_t
from cython.cimports.streamnb.text.fingerprint import GAP
from cython.cimports.streamnb.text.tokens import MOST_DIGITS, Signal, Span, Transcript

LONG = cython.declare(cython.const[Py_ssize_t], 7)
# More than a date has.
LONG_IN_GROUPS = cython.declare(cython.const[Py_ssize_t], 9)


def signal_numbers(transcript: Transcript) -> cython.int:
    letters, origins = transcript.chain.letters, transcript.chain.origins
    grouped: Py_ssize_t = 0
    group_start: Py_ssize_t = 0
    group_end: Py_ssize_t = 0
    at: Py_ssize_t = 1
    while at < transcript.chain.size:
        start = at
        while ord("0") <= letters[at] <= ord("9"):
            at += 1
        digits = at - start
        if digits and letters[start - 1] == GAP and letters[at] == GAP:
            span = Span(origins[start], origins[at])
            transcript.signal(Signal.DIGITS + min(digits, MOST_DIGITS) - 1, span)
            # One symbol at most may stand between the groups of `(555) 010-0123`.
            if not grouped or start - group_end > 3:
                grouped, group_start = 0, start
            grouped += digits
            group_end = at
            if digits >= LONG or grouped >= LONG_IN_GROUPS:
                transcript.signal(Signal.LONG_NUMBER, Span(origins[group_start], span.end))
        at += 1
    return 0
