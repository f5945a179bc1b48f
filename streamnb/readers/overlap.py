"""Reading the next batch while the model, which releases the GIL, works on the last."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor

from streamnb.readers.reader import Batch


def feed(batches: Iterable[Batch], consume: Callable[[Batch], object]) -> None:
    """Calls `consume` on each batch in turn, as soon as it has been read.

    The reading stays on the calling thread, where Ctrl-C can interrupt a wait for input.
    """
    with ThreadPoolExecutor(1) as worker:
        busy: Future[object] = worker.submit(lambda: None)
        for batch in batches:
            busy.result()
            busy = worker.submit(consume, batch)
        busy.result()
