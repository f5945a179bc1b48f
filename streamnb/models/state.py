"""Everything that a model has learned, as plain values: what is copied, merged and saved."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from streamnb.counts.snapshot import Snapshot

Arrays = dict[str, NDArray[np.float64]]


@dataclass(frozen=True)
class State:
    labels: list[Any]
    """By column of the counters, which is their order of arrival."""
    counters: Snapshot
    arrays: Arrays = field(default_factory=dict)
    """Whatever else the model's kernel keeps."""
    lossy: bool = False
    """Whether the counters were ever told to forget or evict."""
