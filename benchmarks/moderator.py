"""The Moderator's speed: checks, an import, opening, and exact undo in a large ledger.

python -m benchmarks.moderator STREAMS [--comments 1000000] [--rounds 3]
"""

import sqlite3
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.streams import Stream, argument_parser, load
from benchmarks.tables import print_table
from benchmarks.timing import call_each, race, seconds
from streamnb.moderation import Moderator

BATCH = 20_000


def distinct(streams: list[Stream], size: int) -> Stream:
    """The streams over and over, each round with a number of its own after every text."""
    rows = list(sum(streams, streams[0][:0]).shuffled())
    numbered = enumerate(islice(cycle(rows), size))
    return Stream.of("all", ((f"{text} {n // len(rows)}", label) for n, (text, label) in numbered))


def checks(streams: list[Stream], stores: Iterator[Path], rounds: int) -> None:
    table = []
    for stream in streams:
        head, tail = stream.split()
        texts = [(text,) for text in tail.texts] * (20_000 // len(tail) + 1)
        with Moderator.open(next(stores)) as moderator:
            moderator.label_many(zip(count(), head.texts, head.labels))
            moderator.sync()
            calls = {
                "model": moderator.model.predict_proba_one,
                "check": lambda text: moderator.check(text, store=False),
                "stored": moderator.check,
            }
            jobs = {name: partial(call_each, call, texts) for name, call in calls.items()}
            result = race(jobs, len(texts), 2 * rounds + 1)
        table.append([stream.name, *(result.against(name, "model") for name in calls)])
    print_table("µs a comment", ["", "predict_proba_one", "check, store=False", "check"], table)


def insert_bare(path: Path, ids: list[str], stream: Stream) -> None:
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("CREATE TABLE labels (id TEXT PRIMARY KEY, text TEXT, label TEXT)")
        rows = zip(ids, stream.texts, stream.labels, strict=True)
        connection.executemany("INSERT INTO labels VALUES (?, ?, ?)", rows)


def learn(path: Path, ids: list[str], stream: Stream) -> None:
    with Moderator.open(path) as moderator, moderator.start_import("benchmark") as batch:
        for at in range(0, len(ids), BATCH):
            part = stream[at : at + BATCH]
            batch.add(part.texts, part.labels, ids[at : at + BATCH])
        batch.publish()
        moderator.sync()


def imports(stream: Stream, stores: Iterator[Path], rounds: int) -> None:
    ids = [f"c{n}" for n in range(len(stream))]
    contenders = {
        "bare SQLite": lambda: partial(insert_bare, next(stores), ids, stream),
        "import, learn and snapshot": lambda: partial(learn, next(stores), ids, stream),
    }
    result = race(contenders, len(stream), rounds)
    rows = [[name, result.against(name, "bare SQLite")] for name in contenders]
    print_table(f"Importing {len(stream):,} comments", ["", "µs a comment"], rows)


def undo(stream: Stream, path: Path, rounds: int) -> None:
    learn(path, [f"c{n}" for n in range(len(stream))], stream)
    opening = median(seconds(lambda: Moderator.open(path).close()) for _ in range(rounds))
    with Moderator.open(path) as moderator:

        def exactly(id: str) -> None:
            moderator.undo(id)
            moderator.sync()

        recent, replays, labels = [], [], []
        for round in range(rounds):
            for _ in range(5):
                for n in range(20):
                    row = (f"{round}-{len(labels)}", stream.texts[n], stream.labels[n])
                    labels.append(seconds(partial(moderator.label, *row)))
                moderator.sync()
                recent.append(seconds(partial(exactly, f"{round}-{len(labels) - 10}")))
            replays.append(seconds(partial(exactly, oldest(moderator))))
        waits = []
        with ThreadPoolExecutor(1) as pool:
            replay = pool.submit(exactly, oldest(moderator))
            while not replay.done():
                waits.append(seconds(partial(moderator.check, stream.texts[0], store=False)))
                time.sleep(0.001)
    figures = {
        "open": opening,
        "label": median(labels),
        "undo a recent label, and sync": median(recent),
        "undo the first label, and sync: a full replay": median(replays),
        "a check during that replay, p99": np.quantile(waits, 0.99),
        "the longest of those checks": max(waits),
    }
    rows = [[name, f"{1000 * figure:,.2f}"] for name, figure in figures.items()]
    rows.append(["full replay over recent undo", f"{median(replays) / median(recent):.0f}x"])
    print_table(f"A ledger of {len(stream):,} labels", ["", "ms"], rows)


def oldest(moderator: Moderator) -> str:
    with closing(moderator.export()) as records:
        return next(records)["id"]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=["check", "import", "undo"])
    parser.add_argument("--comments", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    streams = load(options.paths)
    many = distinct(streams, options.comments)
    with tempfile.TemporaryDirectory() as folder:
        stores = (Path(folder, f"{n}.db") for n in count())
        if options.only in (None, "check"):
            checks(streams, stores, options.rounds)
        if options.only in (None, "import"):
            imports(many, stores, options.rounds)
        if options.only in (None, "undo"):
            undo(many, next(stores), options.rounds)


if __name__ == "__main__":
    main()
