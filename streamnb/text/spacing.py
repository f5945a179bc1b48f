# cython: infer_types=True
"""Joins the letters of `s t u p i d` and `s.t.u.p.i.d`."""

import cython
from cython import Py_ssize_t, address, bint, pointer
from cython.cimports.streamnb.text.characters import character
from cython.cimports.streamnb.text.fingerprint import GAP
from cython.cimports.streamnb.text.kinds import Kind
from cython.cimports.streamnb.text.spacing import Spacing
from cython.cimports.streamnb.text.tokens import Signal, Span, Tokens, Transcript

LONGEST_PART = cython.declare(cython.const[Py_ssize_t], 10)


def join_spaced_letters(transcript: Transcript) -> cython.int:
    """Rewrites the chain in place. Two letters join only if a longer word is spaced like them."""
    size = transcript.chain.size
    letters, origins = transcript.chain.letters, transcript.chain.origins
    spacing = habit = Spacing(0, 0)
    at: Py_ssize_t = 1
    while at < size and not habit.symbol:
        if _run_length(transcript.chain, at, address(spacing)) > 3:
            habit = spacing
        at = transcript.chain.end_of(at) + 1

    kept: Py_ssize_t = 1
    at = 1
    while at < size:
        length = _run_length(transcript.chain, at, address(spacing))
        is_habit: bint = spacing.symbol == habit.symbol and spacing.width == habit.width
        if length < (2 if is_habit else 3):
            for i in range(at, transcript.chain.end_of(at) + 1):
                letters[kept], origins[kept] = letters[i], origins[i]
                kept += 1
                at += 1
            continue
        stride: Py_ssize_t = 2 if spacing.symbol == GAP else 4
        span = Span(origins[at], origins[at + (length - 1) * stride + 1])
        for i in range(length):
            letters[kept + i], origins[kept + i] = (
                letters[at + i * stride],
                origins[at + i * stride],
            )
        letters[kept + length], origins[kept + length] = GAP, span.end
        transcript.signal(Signal.SPACED_LETTERS, span)
        if spacing.symbol == GAP:
            _add_parts(transcript, kept, length)
        at += (length - 1) * stride + 2
        kept += length + 1
    transcript.chain.size = kept
    return 0


def _run_length(chain: Tokens, start: Py_ssize_t, spacing: pointer[Spacing]) -> Py_ssize_t:
    """How many lone letters follow one another from here, all set apart in the same way."""
    if not _is_lone_letter(chain, start):
        return 0
    length: Py_ssize_t = 1
    at = start
    while at + 3 < chain.size:
        following = at + 2
        symbol = cython.cast(cython.uint, GAP)
        if not _is_lone_letter(chain, following):
            symbol = chain.letters[following]
            following += 2
            is_separator: bint = character(symbol).kind >= Kind.SYMBOL and symbol != ord("'")
            if not is_separator or chain.letters[at + 3] != GAP:
                break
            if not _is_lone_letter(chain, following):
                break
        width = chain.origins[following] - chain.origins[at + 1]
        if length == 1:
            spacing[0] = Spacing(symbol, width)
        elif symbol != spacing.symbol or width != spacing.width:
            break
        length += 1
        at = following
    return length


def _is_lone_letter(chain: Tokens, at: Py_ssize_t) -> bint:
    if at + 1 >= chain.size or chain.letters[at + 1] != GAP:
        return False
    kind = character(chain.letters[at]).kind
    # The ends of `it's` and `l'a` are not alone.
    ends_word: bint = (
        at > 2
        and chain.letters[at - 2] == ord("'")
        and chain.origins[at - 1] == chain.origins[at]
        and chain.origins[at - 3] == chain.origins[at - 2]
    )
    return (kind < Kind.DIGIT or kind == Kind.LETTER) and not ends_word


def _add_parts(transcript: Transcript, start: Py_ssize_t, length: Py_ssize_t) -> cython.int:
    """With spaces between the letters, nothing shows where a word ends: any part may be one."""
    origins = address(transcript.chain.origins[start])
    for first in range(length):
        for size in range(1 if length == 3 else 3, min(length - first, LONGEST_PART) + 1):
            # A short run is most likely one word, next to a word of one letter or two.
            is_likely: bint = length == 3 or length > LONGEST_PART or size >= length - 2
            if is_likely and size < length and transcript.has_room_for_guesses():
                end = origins[length] if first + size == length else origins[first + size - 1] + 1
                part = address(transcript.chain.letters[start + first])
                transcript.extras.add(part, size, Span(origins[first], end))
    return 0
