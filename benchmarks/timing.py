"""Timing on a noisy machine: contenders take turns, and ratios are medians over the rounds."""

import gc
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import starmap
from statistics import median
from typing import Any

Job = Callable[[], object]


@dataclass(frozen=True)
class Race:
    """Each contender's microseconds per item, round by round."""

    rounds: dict[str, list[float]]

    def microseconds(self, name: str) -> float:
        return median(self.rounds[name])

    def ratio(self, name: str, over: str) -> float:
        """How many times as long `name` takes as `over`."""
        return median(a / b for a, b in zip(self.rounds[name], self.rounds[over], strict=True))

    def against(self, name: str, ours: str) -> str:
        """A table cell: the time of `name`, and how many times as fast `ours` is."""
        time_taken = f"{self.microseconds(name):,.2f}"
        return time_taken if name == ours else f"{time_taken} ({self.ratio(name, ours):,.1f}x)"


def race(
    contenders: Mapping[str, Callable[[], Job]], items: int | Mapping[str, int] = 1, rounds: int = 5
) -> Race:
    """Time jobs of `items` items each. A contender is the untimed set-up that returns its job."""
    sizes = dict.fromkeys(contenders, items) if isinstance(items, int) else items
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, set_up in contenders.items():
            times[name].append(seconds(set_up()) * 1e6 / sizes[name])
    return Race(times)


def seconds(job: Job) -> float:
    """Wall time. As in `timeit`, no job pays for collecting what another left behind."""
    gc.disable()
    try:
        start = time.perf_counter()
        result = job()
        elapsed = time.perf_counter() - start
        del result  # Freeing what the job made is not part of the job.
        return elapsed
    finally:
        gc.enable()


def call_each(function: Callable[..., object], arguments: Iterable[tuple[Any, ...]]) -> Job:
    """The job of calling `function` on each tuple, with no Python loop to pay for."""
    return lambda: deque(starmap(function, arguments), maxlen=0)
