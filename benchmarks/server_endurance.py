"""Memory and errors under a long mixed load, and labels lost to kill -9."""

import argparse
import asyncio
import random
import tempfile
from collections.abc import Iterator
from itertools import count, cycle
from pathlib import Path

import uvloop

from benchmarks import streams
from benchmarks.server_load import Server, connect, fill, request, serve, steadily
from benchmarks.streams import Stream
from benchmarks.tables import print_table
from streamnb.moderation import Moderator

STRETCHES = 10


def mixed_load(stream: Stream) -> list[tuple[Iterator[bytes], float]]:
    """Each kind of request, with how many are sent a second."""

    def posts(path: str, bodies: Iterator[object]) -> Iterator[bytes]:
        return (request("POST", path, body) for body in bodies)

    def comments() -> Iterator[dict[str, str]]:
        return ({"id": f"c{i}", "text": f"{x} {i}"} for i, x in enumerate(cycle(stream.texts)))

    def labels() -> Iterator[bytes]:
        for i, (text, label) in enumerate(cycle(stream)):
            yield request("PUT", f"/v1/labels/live{i}", {"text": text, "label": label})
            if i % 10 == 9:  # of a label that is some seconds old
                yield request("POST", f"/v1/labels/live{i - 9}/undo")

    supply, toxicity = comments(), {"requestedAttributes": {"TOXICITY": {}}}
    batches = ({"comments": [next(supply) for _ in range(100)]} for _ in count())
    pages = ["/v1/queue", "/v1/status", "/v1/labels", "/metrics", "/healthz"]
    return [
        (posts("/v1/check", comments()), 200),
        (posts("/v1/check", batches), 2),
        (posts("/v1alpha1/comments:analyze", ({"comment": x, **toxicity} for x in comments())), 50),
        (posts("/v1/moderations", ({"input": x["text"]} for x in comments())), 50),
        (labels(), 4),
        ((request("DELETE", f"/v1/labels/known{i}") for i in count()), 1 / 30),
        (cycle([request("GET", page) for page in pages]), 2),
    ]


async def soak(server: Server, stream: Stream, seconds: float) -> None:
    kinds, rows, length = mixed_load(stream), [], seconds / STRETCHES
    for stretch in range(1, STRETCHES + 1):
        loads = await asyncio.gather(*(steadily(server, x, length, rate) for x, rate in kinds))
        sent, errors = sum(x.statuses.total() for x in loads), sum(x.errors for x in loads)
        megabytes = server.process.memory_info().rss / 1e6
        rows.append((f"{stretch * length:.0f}", f"{sent:,}", errors, f"{megabytes:.0f}"))
    print_table("Mixed load", ["until second", "requests", "errors", "resident MB"], rows)


async def label_until_killed(server: Server, stream: Stream, ids: Iterator[int]) -> list[str]:
    """The ids of the labels that were acknowledged."""
    acknowledged, supply = [], cycle(stream)

    async def work() -> None:
        connection = await connect(server)
        for text, label in supply:
            id = f"killed{next(ids)}"
            body = {"text": text, "label": label}
            if await connection.send(request("PUT", f"/v1/labels/{id}", body)) != 200:
                return
            acknowledged.append(id)

    async def kill() -> None:
        await asyncio.sleep(random.uniform(0.3, 1))
        server.process.kill()

    await asyncio.gather(kill(), *(work() for _ in range(8)))
    return acknowledged


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="a stream file")
    parser.add_argument("--seconds", type=float, default=600, help="of mixed load")
    parser.add_argument("--kills", type=int, default=20)
    options = parser.parse_args()

    known, new = streams.read(options.path).split()
    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder, "store.db")
        fill(store, known)
        if options.seconds:
            with serve(store) as server:
                uvloop.run(soak(server, new, options.seconds))
        if options.kills:
            acknowledged, ids = set(), count()
            for _ in range(options.kills):
                with serve(store) as server:
                    acknowledged.update(uvloop.run(label_until_killed(server, new, ids)))
            with Moderator.open(store) as moderator:
                lost = acknowledged - {row["id"] for row in moderator.export()}
            row = (options.kills, f"{len(acknowledged):,}", len(lost))
            print_table("kill -9 while labelling", ["kills", "labels acknowledged", "lost"], [row])


if __name__ == "__main__":
    main()
