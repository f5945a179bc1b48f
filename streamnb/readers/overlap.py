"""Reading the next batch while the model, which releases the GIL, works on the last."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from streamnb.readers.reader import Batch

Result = TypeVar("Result")


def feed(
    batches: Iterable[Batch],
    work: Callable[[Batch], Result],
    then: Callable[[Batch, Result], object] = lambda batch, result: None,
) -> None:
    """Calls `work` on each batch in turn, on another thread, as soon as it has been read.

    `then` follows on this thread, one batch behind, so that the worker never waits for it.
    Reading stays on this thread too, where Ctrl-C can interrupt a wait for input.
    """

    def work_after(earlier: Future[Result] | None, batch: Batch) -> Result:
        if earlier:
            earlier.result()  # Nothing may follow a failure.
        return work(batch)

    last: tuple[Batch, Future[Result]] | None = None
    with ThreadPoolExecutor(1) as worker:
        for batch in batches:
            future = worker.submit(work_after, last[1] if last else None, batch)
            if last:
                then(last[0], last[1].result())
            last = batch, future
        if last:
            then(last[0], last[1].result())
