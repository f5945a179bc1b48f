"""The two threads that do whatever no caller should have to wait for.

One takes in other processes' labels as they come. The other has the slow jobs, so that those never
delay a label: replays, snapshots, the review queue and erasure.
"""

import logging
import threading
import time
from collections.abc import Callable

from streamnb.moderation.database import Database
from streamnb.moderation.edits import finish_erasure
from streamnb.moderation.errors import StoreError
from streamnb.moderation.follower import Follower
from streamnb.moderation.review import ReviewQueue

POLL = 0.1  # seconds between looks at the ledger, unless the database tells of a change sooner
TIDY = 1.0  # seconds between rounds of the slow jobs, unless a replay is needed sooner
EXPIRE = 3600.0

logger = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, database: Database, follower: Follower, queue: ReviewQueue) -> None:
        self._database, self._follower, self._queue = database, follower, queue
        self._stopping = follower.stopping
        self._next_expiry = 0.0
        self._troubles: dict[str, str | None] = {"follow": None, "tidy": None}
        self._threads = [
            threading.Thread(target=self._repeat, args=job, name=f"streamnb-{job[0]}", daemon=True)
            for job in (("follow", self._follow), ("tidy", self._tidy))
        ]
        for thread in self._threads:
            thread.start()

    @property
    def trouble(self) -> str | None:
        """Why the store could not be used, the last time it was tried."""
        return self._troubles["follow"] or self._troubles["tidy"]

    def stop(self) -> None:
        self._stopping.set()
        self._follower.needs_replay.set()
        if threading.current_thread() in self._threads:
            return  # the garbage collector ran here, in the middle of a job
        for thread in self._threads:
            thread.join()
        try:
            self._queue.flush(self._follower.state)
        except StoreError as error:
            logger.warning("the latest comments were not queued for review: %s", error)
        self._database.close()

    def _repeat(self, name: str, job: Callable[[], None]) -> None:
        while not self._stopping.is_set():
            try:
                job()
                self._troubles[name] = None
            except Exception as error:
                if not (self.trouble or self._stopping.is_set()):
                    logger.warning("%s", error, exc_info=not isinstance(error, StoreError))
                self._troubles[name] = str(error)
                self._stopping.wait(POLL)

    def _follow(self) -> None:
        self._database.wait_for_news(POLL, self._stopping)
        self._follower.advance()

    def _tidy(self) -> None:
        urgent = self._follower.needs_replay.wait(POLL if self._troubles["tidy"] else TIDY)
        self._follower.needs_replay.clear()
        if self._stopping.is_set():
            return
        head = self._follower.refresh()
        self._queue.flush(self._follower.state)
        if time.monotonic() >= self._next_expiry:
            self._next_expiry = time.monotonic() + EXPIRE
            self._queue.expire()
        if head.unscrubbed and not urgent:
            finish_erasure(self._database, head.unscrubbed, patience=0)
