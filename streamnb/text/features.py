"""Turns a text into the fingerprints of its words, pairs and pieces."""

import itertools

import cython
import numpy as np
from cython.cimports.libc.stdint import uint8_t, uint16_t, uint32_t
from cython.cimports.streamnb.text.fingerprint import (
    GAP,
    Digests,
    Text,
    digest,
    of_pairs,
    of_words,
    view,
)


@cython.cclass
class Extractor:
    """One thread's scratch for reading texts."""

    def __init__(self, pairs: bool, pieces: bool, plain: bool) -> None:
        self.pairs, self.pieces, self.plain = pairs, pieces, plain
        self.allocate(256)

    def allocate(self, length: cython.Py_ssize_t) -> cython.int:
        self.letters = np.empty(2 * length + 2, np.uint32)
        self.origins = np.empty(2 * length + 2, np.uint32)
        self.ends = np.empty(length + 2, np.uint32)
        self.words = np.empty(length + 2, np.uint64)
        self.room = np.empty(4 * length + 8, np.uint64)
        return 0

    def extract(self, text: Text) -> cython.int:
        if text.length + 2 > self.words.shape[0]:
            with cython.gil:
                self.allocate(text.length)
        n: cython.Py_ssize_t = 1
        i: cython.Py_ssize_t
        c: uint32_t
        joins: cython.bint = False
        self.letters[0] = GAP
        for i in range(text.length + 1):
            if i == text.length:
                c = GAP
            elif text.width == 1:
                c = cython.cast(cython.pointer[uint8_t], text.data)[i]
            elif text.width == 2:
                c = cython.cast(cython.pointer[uint16_t], text.data)[i]
            else:
                c = cython.cast(cython.pointer[uint32_t], text.data)[i]
            letter: cython.bint = (c | 32) - 97 < 26 or c - 48 < 10 or 0xC0 <= c < 0x2000
            if self.letters[n - 1] != GAP and not (letter and joins):
                self.letters[n] = GAP
                self.origins[n] = i
                n += 1
            joins = letter
            if letter or 0x3400 <= c < 0xD800 or (c > GAP and not self.plain):
                self.letters[n] = c | 32 if 65 <= c <= 90 else c
                self.origins[n] = i
                n += 1
        middle: cython.Py_ssize_t = 2 * text.length
        found: Digests = Digests(
            cython.address(self.words[0]),
            cython.address(self.ends[1]),
            0,
            cython.address(self.room[middle]),
            0,
        )
        self.ends[0] = 0
        digest(cython.address(self.letters[0]), 1, n, cython.address(found))
        n_pairs: cython.Py_ssize_t = max(found.n_words - 1, 0) * self.pairs
        self.keys = found.pieces - n_pairs - found.n_words
        of_words(found.words, found.n_words, self.keys)
        of_pairs(found.words, found.words + 1, n_pairs, self.keys + found.n_words)
        self.bounds[0] = 0
        self.bounds[1] = found.n_words
        self.bounds[2] = found.n_words + n_pairs
        self.bounds[3] = self.bounds[2] + found.n_pieces * self.pieces
        return 0

    def spelling(self, word: cython.Py_ssize_t) -> Text:
        start: cython.Py_ssize_t = self.ends[word] + 1
        return Text(cython.address(self.letters[start]), self.ends[word + 1] - start, 4)

    def features(self, text: object) -> list[tuple[str, int, int]]:
        """Each feature's name and its span in `text`, in the order of `keys`."""
        self.extract(view(text))
        words = [
            (
                "".join([chr(self.letters[j]) for j in range(self.ends[i] + 1, self.ends[i + 1])]),
                self.origins[self.ends[i] + 1],
                self.origins[self.ends[i + 1]],
            )
            for i in range(self.bounds[1])
        ]
        found = list(words)
        if self.pairs:
            found += [(f"⟦{a[0]} {b[0]}⟧", a[1], b[2]) for a, b in itertools.pairwise(words)]
        for word, start, end in words if self.pieces else ():
            if len(word) >= 3:
                found += [(f"⟨{f' {word} '[i : i + 4]}⟩", start, end) for i in range(len(word) - 1)]
        return found
