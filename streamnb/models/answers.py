"""A batch's results, in the type of the batch: `like` is its frame or series, or None."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


def scores_like(like: Any, classes: Sequence[Any], scores: NDArray[np.float64]) -> Any:
    if like is None:
        return scores
    from river.utils.dataframe import to_native_frame

    if like.implementation.is_pandas_like():
        return to_native_frame(scores, like=like, columns=classes)
    if len(set(map(str, classes))) < len(classes):
        raise ValueError(f"the labels {classes} do not make distinct column names; pass a list")
    return to_native_frame(dict(zip(classes, scores.T, strict=True)), like=like)


def labels_like(like: Any, classes: Sequence[Any], choices: NDArray[np.float64]) -> Any:
    labels = _as_array(classes or [None])[choices[:, 0].astype(np.intp)]
    if like is None:
        return labels
    from river.utils.dataframe import to_native_series

    if like.implementation.is_pandas_like():
        return to_native_series(labels, name=None, like=like)
    if len({type(c.item() if isinstance(c, np.generic) else c) for c in classes}) > 1:
        raise ValueError(f"the labels {classes} do not fit in a series of one type; pass a list")
    return to_native_series(labels.tolist(), name="", like=like)


def _as_array(labels: Sequence[Any]) -> NDArray[Any]:
    """Of numbers, if the labels are all one plain kind of number; otherwise of objects."""
    kind, *others = set(map(type, labels))
    if not others and (kind in (bool, int, float) or issubclass(kind, np.number | np.bool_)):
        numbers = np.array(labels)
        if numbers.tolist() == list(labels):
            return numbers
    return np.fromiter(labels, object)
