"""Where in the ledger an import's rows go, and so in what order they are learned."""

from collections.abc import Iterator
from contextlib import closing

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import func, select

from streamnb.moderation.edits import Edit
from streamnb.moderation.schema import imports, labels
from streamnb.moderation.spill import Rows, Spill

Positions = NDArray[np.int64]

# A shared range has room for LANES imports of up to SLOTS rows each.
LANES = 256
SLOT_BITS = 23
SLOTS = 1 << SLOT_BITS
# Far below 2**53, so that positions stay exact in JSON.
GREATEST_KEPT = 2**48


class Shuffled:
    """By the digests of their ids, so that a file sorted by label teaches as well as any."""

    def __init__(self, size: int) -> None:
        self._size = size
        self.first = 0  # no row goes before this position

    def arrange(self, runs: Iterator[Rows]) -> Iterator[Rows]:
        """Takes the rows by key, and gives them in the order that `place` needs."""
        return runs

    def reserve(self, edit: Edit, number: int) -> None:
        self.first = self._next = edit.reserve(self._size).start

    def place(self, rows: Rows) -> Positions:
        self._next += len(rows["key"])
        return np.arange(self._next - len(rows["key"]), self._next)


class Interleaved(Shuffled):
    """For imports that are all clean or all bad: one after another, they mix as if one file.

    They share a wide range of positions. A row's key picks its slot, and its import its lane.
    """

    def reserve(self, edit: Edit, number: int) -> None:
        start, self._lane = self._free_lane(edit) or (edit.reserve(2 * SLOTS * LANES).start, 0)
        this = imports.update().where(imports.c.number == number)
        edit.connection.execute(this.values(shared_range=start, lane=self._lane))
        super().reserve(edit, number)
        self.first, self._slots = start, _Rising()

    def _free_lane(self, edit: Edit) -> tuple[int, int] | None:
        latest = select(imports).where(imports.c.published).order_by(imports.c.number.desc())
        last = edit.connection.execute(latest.limit(1)).first()
        if last is None or last.shared_range is None or last.lane + 1 == LANES:
            return None
        # New rows must not be buried under a longer history than their own.
        since = select(func.count()).where(
            labels.c.position >= last.shared_range + 2 * SLOTS * LANES
        )
        if edit.connection.execute(since).scalar_one() > self._size:
            return None
        return last.shared_range, last.lane + 1

    def place(self, rows: Rows) -> Positions:
        slots = self._slots.next(rows["key"] >> 63 - SLOT_BITS)
        # A relabel goes to the end, as it must follow the label that it replaces.
        return np.where(
            rows["relabel"], super().place(rows), self.first + slots * LANES + self._lane
        )


class AsExported(Shuffled):
    """By the positions they came with, which they keep where the ledger has not used them."""

    def __init__(self, positions: list[Positions]) -> None:
        self._positions = np.sort(np.concatenate(positions))
        self._ranks = _Rising()
        super().__init__(len(self._positions))

    def arrange(self, runs: Iterator[Rows]) -> Iterator[Rows]:
        with closing(Spill("rank", below=self._size)) as by_rank:
            for rows in runs:
                by_rank.add(rows | {"rank": np.searchsorted(self._positions, rows["position"])})
            yield from by_rank.runs()

    def reserve(self, edit: Edit, number: int) -> None:
        given, used = self._positions, edit.head.position
        if used < given[0] and given[-1] <= GREATEST_KEPT and np.diff(given).all():
            self.first = edit.reserve(int(given[-1]) - used).start
        else:
            super().reserve(edit, number)
            self._positions = self.first + np.arange(self._size)

    def place(self, rows: Rows) -> Positions:
        return self._positions[self._ranks.next(rows["rank"])]


class _Rising:
    """Makes a sorted series rise strictly, by moving ties along."""

    def __init__(self) -> None:
        self._least = 0

    def next(self, values: Positions) -> Positions:
        steps = np.arange(len(values))
        rising: Positions = np.maximum.accumulate(np.maximum(values - steps, self._least)) + steps
        self._least = int(rising[-1]) + 1
        return rising
