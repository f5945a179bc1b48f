# cython: infer_types=True
"""The one pass over a text. It folds and splits ordinary words; the reader gets the rest."""

import cython
from cython import Py_ssize_t, address, pointer
from cython.cimports.libc.stdint import uint8_t, uint16_t, uint32_t
from cython.cimports.streamnb.text.arrays import data_of
from cython.cimports.streamnb.text.characters import (
    BLOCK_BITS,
    BLOCK_MASK,
    blocks,
    character,
    characters,
)
from cython.cimports.streamnb.text.fingerprint import GAP, Text
from cython.cimports.streamnb.text.glyphs import code_at
from cython.cimports.streamnb.text.kinds import KINDS, Kind, Seen
from cython.cimports.streamnb.text.lookalikes import respell_whole_words
from cython.cimports.streamnb.text.numbers import signal_numbers
from cython.cimports.streamnb.text.reader import Reader
from cython.cimports.streamnb.text.scanner import Step, Unit
from cython.cimports.streamnb.text.spacing import join_spaced_letters
from cython.cimports.streamnb.text.tokens import Tokens, Transcript

from streamnb.text import grammar


@cython.cclass
class Scanner:
    def __init__(self, transcript: Transcript, words_only: bool) -> None:
        self.memory = grammar.steps(words_only)
        self.steps = cython.cast(pointer[Step], data_of(self.memory))
        self.transcript = transcript
        self.reader = Reader(transcript, words_only)

    def scan(self, text: Text) -> cython.int:
        self.transcript.clear()
        self.reader.begin(text)
        steps = self.steps
        seen = address(self.transcript.seen)
        at: Py_ssize_t = 0
        while at < text.length:
            self.transcript.chain.reserve(2 * (text.length - at) + 2)
            if text.width == 1:
                stuck = _run(
                    cython.cast(pointer[uint8_t], text.data),
                    at,
                    text.length,
                    steps,
                    self.transcript.chain,
                    seen,
                )
            elif text.width == 2:
                stuck = _run(
                    cython.cast(pointer[uint16_t], text.data),
                    at,
                    text.length,
                    steps,
                    self.transcript.chain,
                    seen,
                )
            else:
                stuck = _run(
                    cython.cast(pointer[uint32_t], text.data),
                    at,
                    text.length,
                    steps,
                    self.transcript.chain,
                    seen,
                )
            if stuck == text.length:
                self._close(stuck)
                break
            at = self.reader.read(self._rewind(text, at, stuck))
        return 0 if self.reader.words_only else self._review()

    def _review(self) -> cython.int:
        """Reads what only shows across tokens, if the text had any sign of it."""
        seen = self.transcript.seen
        alphabets = seen & (Seen.IN_LATIN | Seen.IN_CYRILLIC | Seen.IN_GREEK)
        if alphabets & (alphabets - 1):
            respell_whole_words(self.transcript, self.reader.home_script())
        if seen & Seen.LONE_LETTERS:
            join_spaced_letters(self.transcript)
        if seen & Seen.NUMBERS:
            signal_numbers(self.transcript)
        return 0

    def _rewind(self, text: Text, floor: Py_ssize_t, stuck: Py_ssize_t) -> Py_ssize_t:
        """Takes back what was scanned of the chunk, and returns where the chunk starts."""
        start = stuck
        while start > floor:
            kind = character(code_at(text, start - 1)).scanned_as
            if kind == Kind.SPACE or kind == Kind.IDEOGRAPH:
                break
            start -= 1
        size = self.transcript.chain.size
        while size > 1 and self.transcript.chain.origins[size - 1] >= start:
            size -= 1
        self.transcript.chain.size = size
        self._close(start)
        return start

    def _close(self, end: Py_ssize_t) -> cython.void:
        size = self.transcript.chain.size
        self.transcript.chain.letters[size] = GAP
        self.transcript.chain.origins[size] = end
        self.transcript.chain.size += self.transcript.chain.letters[size - 1] != GAP


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _run(
    text: pointer[Unit],
    start: Py_ssize_t,
    stop: Py_ssize_t,
    steps: pointer[cython.const[Step]],
    chain: Tokens,
    seen: pointer[cython.int],
) -> Py_ssize_t:
    """Scans until something is odd, and returns where that is.

    The ends of words cannot be predicted, so nothing here branches on them: a gap and a letter
    are always written, and the step says which of them stay.
    """
    assert chain.size + 2 * (stop - start) <= chain.capacity
    letters, origins, size = chain.letters, chain.origins, chain.size
    table, starts = characters, blocks
    row = steps + KINDS
    found: uint8_t = 0
    previous: uint32_t = 0
    change: uint32_t = 1
    at = start
    while at < stop:
        code: uint32_t = text[at]
        if Unit is uint8_t:
            facts = table + code
        else:
            facts = table + (starts[code >> BLOCK_BITS] + (code & BLOCK_MASK))
        step = row + facts.scanned_as
        letter: uint32_t = code + facts.shift
        if not step.next or not (change | (letter ^ previous) | step.may_repeat):
            break
        change, previous = letter ^ previous, letter
        letters[size] = GAP
        origins[size] = at
        size += step.gap
        letters[size] = letter
        origins[size] = at
        size += step.keep
        found |= step.seen
        row = steps + step.next
        at += 1
    chain.size = size
    seen[0] |= found
    return at
