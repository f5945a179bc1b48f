"""Counts of 64-bit keys, in an open-addressed table of 12 bytes a slot.

A key's lowest bits are its tag, which is never 0. Keys that differ only in their tags start from
the same slot, so one probe finds every tag that a digest has.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.stdint import int32_t, uint32_t, uint64_t

TAG_BITS = cython.declare(cython.int, 10)
TAG_MASK = cython.declare(uint64_t, (1 << TAG_BITS) - 1)
FIRST_SLOTS = 1024


def tagged(digests: Any, tags: Any) -> Any:
    return digests >> TAG_BITS << TAG_BITS | np.asarray(tags, np.uint64)


@cython.final
@cython.cclass
class Tally:
    keys: uint64_t[::1]
    counts: uint32_t[::1]
    used: cython.Py_ssize_t

    def __init__(self) -> None:
        self.allocate(FIRST_SLOTS)

    def add(self, keys: cython.const[uint64_t][::1]) -> Any:
        """Counts each key in turn, and returns how often it had been counted before."""
        result = np.empty(keys.shape[0], np.uint32)
        before: uint32_t[::1] = result
        self.make_room(keys.shape[0])
        i: cython.Py_ssize_t
        for i in range(keys.shape[0]):
            slot: uint64_t = self.claim(keys[i])
            before[i] = self.counts[slot]
            self.counts[slot] += 1
        return result

    def discard(self, key: uint64_t) -> None:
        slot: uint64_t = self.find(key)
        if self.counts[slot]:
            self.counts[slot] -= 1

    @cython.ccall
    @cython.exceptval(check=False)
    def sole_tag(self, digest: uint64_t) -> int32_t:
        """The tag that this digest was counted with; 0 if there is none, or more than one."""
        mask: uint64_t = self.keys.shape[0] - 1
        slot: uint64_t = digest >> TAG_BITS & mask
        tag: int32_t = 0
        while self.keys[slot]:
            if self.keys[slot] ^ digest <= TAG_MASK and self.counts[slot]:
                if tag:
                    return 0
                tag = self.keys[slot] & TAG_MASK
            slot = slot + 1 & mask
        return tag

    def sole_tags(self, digests: cython.const[uint64_t][::1]) -> Any:
        result = np.empty(digests.shape[0], np.int32)
        tags: int32_t[::1] = result
        i: cython.Py_ssize_t
        for i in range(digests.shape[0]):
            tags[i] = self.sole_tag(digests[i])
        return result

    def items(self) -> tuple[Any, Any]:
        counts = np.asarray(self.counts)
        counted = counts > 0
        return np.asarray(self.keys)[counted], counts[counted]

    def update(
        self, keys: cython.const[uint64_t][::1], counts: cython.const[uint32_t][::1]
    ) -> None:
        if keys.shape[0] != counts.shape[0]:
            raise ValueError("each key needs one count")
        self.make_room(keys.shape[0])
        i: cython.Py_ssize_t
        for i in range(keys.shape[0]):
            slot: uint64_t = self.claim(keys[i])
            self.counts[slot] += counts[i]

    def __deepcopy__(self, memo: object) -> Tally:
        twin: Tally = Tally()
        twin.keys = np.array(self.keys)
        twin.counts = np.array(self.counts)
        twin.used = self.used
        return twin

    @cython.cfunc
    def allocate(self, slots: cython.Py_ssize_t) -> None:
        keys, counts = np.zeros(slots, np.uint64), np.zeros(slots, np.uint32)
        self.keys, self.counts, self.used = keys, counts, 0

    @cython.cfunc
    def make_room(self, more: cython.Py_ssize_t) -> None:
        slots: cython.Py_ssize_t = self.keys.shape[0]
        while 4 * (self.used + more) > 3 * slots:
            slots *= 2
        if slots > self.keys.shape[0]:
            # NumPy lets other threads run, so the table is built aside and then swapped in.
            grown: Tally = Tally()
            grown.allocate(slots)
            grown.update(*self.items())
            self.keys, self.counts, self.used = grown.keys, grown.counts, grown.used

    @cython.cfunc
    @cython.exceptval(check=False)
    def find(self, key: uint64_t) -> uint64_t:
        mask: uint64_t = self.keys.shape[0] - 1
        slot: uint64_t = key >> TAG_BITS & mask
        while self.keys[slot] and self.keys[slot] != key:
            slot = slot + 1 & mask
        return slot

    @cython.cfunc
    @cython.exceptval(check=False)
    def claim(self, key: uint64_t) -> uint64_t:
        slot: uint64_t = self.find(key)
        self.used += not self.keys[slot]
        self.keys[slot] = key
        return slot
