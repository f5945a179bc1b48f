"""Replicas on PostgreSQL: how soon a label shows on another, and what checks cost there.

python -m benchmarks.replicas STREAM.jsonl [--labels 1000] [--seconds 3] [--rounds 5]

It starts a throw-away server on loopback, with PostgreSQL's default, durable settings.
"""

import multiprocessing
import tempfile
import time
from collections.abc import Callable
from itertools import count, cycle
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median

import numpy as np
import psycopg

from benchmarks.streams import Stream, argument_parser, load
from benchmarks.tables import print_table
from streamnb.moderation import Moderator, id_for
from tests.postgres_server import PostgresServer, find_binaries

PAUSE = 0.005  # seconds between labels


def replica(url: str, pipe: Connection) -> None:
    """Answers each text with the time at which it first got a person's verdict."""
    with Moderator.open(url) as moderator:
        while text := pipe.recv():
            pipe.send("watching")
            while not moderator.check(text, store=False).by_person:
                time.sleep(0.0001)
            pipe.send(time.monotonic())


def listener(url: str, pipe: Connection) -> None:
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("LISTEN bare")
        while pipe.recv():
            pipe.send("watching")
            list(connection.notifies(stop_after=1))
            pipe.send(time.monotonic())


def delays(url: str, stream: Stream, labels: int) -> None:
    """From the start of the call that writes, to the moment that another process knows."""
    context = multiprocessing.get_context("spawn")
    with Moderator.open(url) as moderator, psycopg.connect(url, autocommit=True) as bare:
        bare.execute("CREATE TABLE bare (text text)")
        notify = "WITH new AS (INSERT INTO bare VALUES (%s)) SELECT pg_notify('bare', '')"
        writers: dict[Callable[..., None], Callable[[str, str], object]] = {
            listener: lambda text, _: bare.execute(notify, [text]),
            replica: lambda text, label: moderator.label(id_for(text), text, label),
        }
        pipes = {watcher: context.Pipe() for watcher in writers}
        processes = [context.Process(target=each, args=(url, pipes[each][1])) for each in writers]
        for process in processes:
            process.start()
        taken: dict[object, list[float]] = {watcher: [] for watcher in writers}
        for n, (text, label) in zip(range(labels), cycle(stream)):
            for watcher, write in writers.items():
                pipe = pipes[watcher][0]
                pipe.send(f"{text} {n}")
                pipe.recv()
                time.sleep(PAUSE)
                start = time.monotonic()
                write(f"{text} {n}", label)
                taken[watcher].append(1000 * (pipe.recv() - start))
        for (pipe, _), process in zip(pipes.values(), processes, strict=True):
            pipe.send(None)
            process.join()
    theirs, ours = (np.quantile(taken[watcher], [0.5, 0.99]) for watcher in writers)
    rows = {
        "bare commit and notify, ms": theirs,
        "a label shows on another replica, ms": ours,
        "over the bare median": ours / theirs[0],
        "over the same quantile": ours / theirs,
    }
    cells = ([name, *(f"{figure:.2f}" for figure in row)] for name, row in rows.items())
    print_table(f"{labels:,} labels", ["", "median", "p99"], cells)


def checks_a_second(store: str, texts: list[str], seconds: float, ids: "count[int]") -> float:
    """Long enough for the review queue to be written meanwhile."""
    with Moderator.open(store) as moderator:
        start, done = time.perf_counter(), 0
        while (elapsed := time.perf_counter() - start) < seconds:
            for text in texts:
                moderator.check(text, f"c{next(ids)}")
            done += len(texts)
    return done / elapsed


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--labels", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=3)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    head, tail = load(options.paths)[0].split()
    if (binaries := find_binaries()) is None:
        raise SystemExit("PostgreSQL's server is not installed")
    with PostgresServer(binaries, fsync=True) as server, tempfile.TemporaryDirectory() as folder:
        stores = {"SQLite": str(Path(folder, "store.db")), "PostgreSQL": server.new_database()}
        for store in stores.values():
            with Moderator.open(store) as moderator:
                moderator.label_many((f"h{n}", *row) for n, row in enumerate(head))
        ids = count()
        rates = [
            [checks_a_second(store, tail.texts, options.seconds, ids) for store in stores.values()]
            for _ in range(options.rounds)
        ]
        figures = [f"{rate:,.0f}" for rate in np.median(rates, axis=0)]
        share = f"{median(there / here for here, there in rates):.0%}"
        print_table("Checks a second, queue on", [*stores, "share"], [[*figures, share]])
        delays(stores["PostgreSQL"], tail, options.labels)


if __name__ == "__main__":
    main()
