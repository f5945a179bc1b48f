"""Learns an import on a second core while it is being written, to spare the replay after it.

Like a snapshot, this is only a short cut: if anything gets in its way, it is dropped.
"""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from streamnb.moderation.edits import Edit
from streamnb.moderation.follower import Follower
from streamnb.moderation.ledger import Page, rewound
from streamnb.moderation.settings import Settings
from streamnb.moderation.state import State


class HeadStart:
    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        self._state: State | None = None
        self._pool = ThreadPoolExecutor(1, "streamnb-import")
        self._jobs: deque[Future[None]] = deque()
        self._waiting: list[list[Any]] = [[], [], []]  # texts, labels and positions

    def branch(self, settings: Settings) -> None:
        """Call before the import's positions are reserved."""
        self._state = self._follower.branch(settings)
        self._learning = settings.learning

    def begin_at(self, first: int) -> None:
        if self._state is not None and self._state.as_of < first:
            self._submit(self._follower.learn, self._state, first - 1)
        else:
            self.drop()  # the rows go among labels that are already learned

    def add(self, texts: list[str], labels: list[str], positions: list[int]) -> None:
        if self._state is None:
            return
        columns: list[list[Any]] = [texts, labels, positions]
        for waiting, more in zip(self._waiting, columns, strict=True):
            waiting += more
        # The state is to become the checkpoint, which stays behind the latest labels.
        if (ready := len(self._waiting[0]) - self._follower.lag) > 0:
            texts, labels, positions = (waiting[:ready] for waiting in self._waiting)
            self._waiting = [waiting[ready:] for waiting in self._waiting]
            self._submit(self._state.learn, Page(texts, labels, positions[-1], imported=True))

    def drop(self) -> None:
        self._state = None

    @contextmanager
    def handing_over(self) -> Iterator[None]:
        """Surrounds the transaction that publishes the import, and that calls `confirm`."""
        self._wait(0)
        if self._state is None:
            yield
            return
        with self._follower.paused():
            yield
            if self._state is not None:
                self._follower.adopt(self._state)

    def confirm(self, edit: Edit) -> None:
        if (
            self._state is not None
            and self._learning == edit.head.settings.learning
            and rewound(edit.connection, self._state.as_of) is None
        ):
            self._state.as_of = edit.head.position
        else:
            self.drop()

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        self.drop()

    def _submit(self, job: Callable[..., None], *arguments: object) -> None:
        self._wait(2)
        self._jobs.append(self._pool.submit(job, *arguments))

    def _wait(self, unfinished: int) -> None:
        while len(self._jobs) > unfinished:
            self._jobs.popleft().result()
