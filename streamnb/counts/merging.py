"""Adds two snapshots' counters together."""

from dataclasses import replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from streamnb.counts import spellings
from streamnb.counts.objects import are_pieces
from streamnb.counts.snapshot import Snapshot


def merge(
    ours: Snapshot, theirs: Snapshot, columns: list[int]
) -> tuple[Snapshot, NDArray[np.intp]]:
    """Returns the sum, with our weights, and the row in it of each of their features.

    `columns` gives the column of each of their classes. Our rows and columns keep their places.
    """
    rows = _known_rows(ours, theirs)
    new = rows < 0
    rows[new] = len(ours.keys) + np.arange(np.count_nonzero(new))
    keys = np.concatenate([ours.keys, theirs.keys[new]])
    width = max(len(ours.documents), max(columns, default=-1) + 1)
    rescale = ours.scale / theirs.scale

    def per_class(mine: NDArray[np.float64], other: NDArray[np.float64]) -> NDArray[np.float64]:
        both = np.pad(mine, (0, width - len(mine)))
        both[columns] += other * rescale
        return both

    counts = np.zeros((len(keys), width))
    counts[: len(ours.keys), : len(ours.documents)] = ours.counts
    for own, column in enumerate(columns):
        np.add.at(counts[:, column], rows, theirs.counts[:, own] * rescale)
    repeats = np.zeros(width)
    if ours.weights.shape[1]:
        repeated = (np.einsum("rc->r", counts) > ours.scale) & ~are_pieces(keys)
        repeats = np.einsum("r,rc->c", repeated, counts)
    merged = replace(
        ours,
        keys=keys,
        spellings=ours.spellings + _some_words(theirs.spellings, new[theirs.word_rows]),
        objects=[*ours.objects, *compress(theirs.objects, new[theirs.object_rows])],
        counts=counts,
        weights=np.pad(ours.weights, ((0, len(keys) - len(ours.keys)), (0, 0))),
        documents=per_class(ours.documents, theirs.documents),
        totals=per_class(ours.totals, theirs.totals),
        repeats=repeats,
        peaks=per_class(ours.peaks, theirs.peaks),
    )
    return merged, rows


def _some_words(words: bytes, wanted: NDArray[np.bool_]) -> bytes:
    letters = np.frombuffer(words, np.uint8)
    ends = np.flatnonzero(letters == spellings.TERMINATOR[0])
    return letters[wanted.repeat(np.diff(ends, prepend=-1))].tobytes()


def _known_rows(ours: Snapshot, theirs: Snapshot) -> NDArray[np.intp]:
    """Our row for each of their features, or -1."""
    rows = np.full(len(theirs.keys), -1)
    if len(ours.keys):
        our_order, their_order = np.argsort(ours.keys), np.argsort(theirs.keys)
        sought = theirs.keys[their_order]
        nearest = our_order.take(np.searchsorted(ours.keys[our_order], sought), mode="clip")
        rows[their_order] = np.where(ours.keys[nearest] == sought, nearest, -1)
    our_objects = dict(zip(ours.objects, ours.object_rows, strict=True))
    rows[theirs.object_rows] = [our_objects.get(name, -1) for name in theirs.objects]
    return rows
