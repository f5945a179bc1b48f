"""Which values may be labels, and the order in which they are reported."""

import reprlib
from collections.abc import Sequence
from itertools import pairwise
from typing import Any


def check_label(label: object) -> None:
    try:
        hash(label)
    except TypeError:
        raise TypeError(f"a label must be hashable, not {reprlib.repr(label)}") from None
    try:
        missing = label is None or bool(label != label)
    except TypeError:  # pandas' NA has no truth value
        missing = True
    if missing:
        raise ValueError(f"a label cannot be {label!r}")


def sorted_columns(labels: Sequence[Any]) -> list[int]:
    """Positions from the smallest label up; by type name and `repr` if they do not compare."""
    try:
        order = sorted(range(len(labels)), key=labels.__getitem__)
        # Sets sort without an error, but into no definite order.
        if all(labels[a] < labels[b] for a, b in pairwise(order)):
            return order
    except (TypeError, ValueError):
        pass
    return sorted(range(len(labels)), key=lambda i: (type(labels[i]).__name__, repr(labels[i])))
