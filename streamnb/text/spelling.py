# cython: infer_types=True
"""Composes a word's glyphs into letters, and tells its accents from decoration."""

import cython
import numpy as np
from cython import Py_ssize_t, bint, pointer
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.streamnb.text.arrays import data_of
from cython.cimports.streamnb.text.characters import compose
from cython.cimports.streamnb.text.glyphs import ZERO_WIDTH_NON_JOINER, Glyph
from cython.cimports.streamnb.text.kinds import Kind, Trait
from cython.cimports.streamnb.text.spelling import Accents, Marking


@cython.cclass
class Spelling:
    """The letters of one word, in Unicode's composed form."""

    def spell(
        self, word: pointer[cython.const[Glyph]], count: Py_ssize_t, keep: Accents
    ) -> cython.int:
        """Fills `letters`, and returns the word's `Marking`."""
        if 2 * count + 2 > self.capacity:
            with cython.gil:
                self.memory = np.empty(3 * count + 64, np.uint32)
                self.letters = cython.cast(pointer[uint32_t], data_of(self.memory))
                self.capacity = len(self.memory)
        count -= word[count - 1].code == ZERO_WIDTH_NON_JOINER
        is_alphabetic: bint = word[0].kind <= Kind.DIGIT
        has_loose_marks: bint = False
        marking = Marking.PROPER
        length: Py_ssize_t = 0
        base: Py_ssize_t = 0
        last_order = 0
        for i in range(count):
            glyph = word + i
            # An alphabet has no signs of its own, so there they are as loose as accents.
            is_mark: bint = glyph.kind == Kind.ACCENT or (glyph.kind == Kind.SIGN and is_alphabetic)
            if is_mark and keep == Accents.NONE:
                continue
            is_blocked: bint = length - 1 > base and last_order >= glyph.order
            if glyph.traits & Trait.COMPOSES and length and not is_blocked:
                composed = compose(self.letters[base], glyph.code)
                if composed:
                    self.letters[base] = composed
                    continue
            if is_mark:
                has_loose_marks = True
                # Yoruba ẹ́ and Navajo ą́ have no character of their own.
                if self.letters[base] < 0x80 or word[0].kind != Kind.LATIN:
                    marking = Marking.DOUBTFUL
                if keep != Accents.ALL:
                    continue
            if not glyph.order:
                base = length
            last_order = glyph.order
            self.letters[length] = glyph.code
            length += 1
        assert 0 < length <= self.capacity
        self.length = length
        return Marking.STACKED if has_loose_marks and _is_stacked(word, count) else marking

    def has_sharp_s(self) -> bint:
        found: bint = False
        for i in range(self.length):
            found |= self.letters[i] == ord("ß")
        return found

    def spell_out_sharp_s(self) -> cython.void:
        written = self.length
        for i in range(written):
            self.length += self.letters[i] == ord("ß")
        assert self.length <= self.capacity
        end = self.length
        for i in range(written - 1, -1, -1):
            end -= 1
            self.letters[end] = self.letters[i]
            if self.letters[i] == ord("ß"):
                end -= 1
                self.letters[end] = self.letters[end + 1] = ord("s")


def _is_stacked(word: pointer[cython.const[Glyph]], count: Py_ssize_t) -> bint:
    """Whether a word has marks that no language uses, three on a letter, or some on every one."""
    letters: Py_ssize_t = 0
    marked_letters: Py_ssize_t = 0
    marks: Py_ssize_t = 0
    for i in range(count):
        if word[i].kind != Kind.ACCENT and word[i].kind != Kind.SIGN:
            letters += 1
            marks = 0
            continue
        marked_letters += marks == 0
        marks += 1
        if marks > 2 or word[i].traits & Trait.DECORATIVE or word[i].kind == Kind.SIGN:
            return True
    return marked_letters == letters and letters > 2
