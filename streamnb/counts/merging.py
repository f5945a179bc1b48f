"""Adds two snapshots' counters together."""

from dataclasses import replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from streamnb.counts import spellings
from streamnb.counts.repeats import recount
from streamnb.counts.snapshot import Snapshot

Counts = NDArray[np.float64]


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

    def per_class(mine: Counts, other: Counts) -> Counts:
        both = np.pad(mine, (0, width - len(mine)))
        both[columns] += other
        return both

    counts = np.zeros((len(keys), width))
    counts[: len(ours.keys), : len(ours.documents)] = ours.counts
    for own, column in enumerate(columns):
        np.add.at(counts[:, column], rows, theirs.counts[:, own] * rescale)
    documents = per_class(ours.documents, theirs.documents * rescale)
    totals = per_class(ours.totals, theirs.totals * rescale)
    merged = replace(
        ours,
        keys=keys,
        spellings=ours.spellings + _some_words(theirs.spellings, new[theirs.word_rows]),
        objects=[*ours.objects, *compress(theirs.objects, new[theirs.object_rows])],
        counts=counts,
        weights=np.pad(ours.weights, ((0, len(keys) - len(ours.keys)), (0, 0))),
        documents=documents,
        totals=totals,
        repeats=np.zeros(width),
        errors=per_class(ours.errors, theirs.errors) + (documents + totals) * np.finfo(float).eps,
    )
    return replace(merged, repeats=recount(merged)) if ours.weights.shape[1] else merged, rows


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
