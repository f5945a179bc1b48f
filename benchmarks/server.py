"""Checks per second over HTTP, beside an empty route and River's pipeline behind FastAPI.

The servers learn the first 80% of a stream, and are asked about the rest.
"""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import median

import uvloop

from benchmarks import streams
from benchmarks.server_load import Server, fill, flat_out, request, serve, started
from benchmarks.tables import print_table

BATCH = 100
OURS = "streamnb serve"

Contenders = dict[str, tuple[Server, list[bytes]]]


def compare(title: str, contenders: Contenders, size: int, seconds: float, rounds: int) -> None:
    rates: dict[str, list[float]] = {name: [] for name in contenders}
    costs: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, (server, requests) in contenders.items():
            cpu, start = server.cpu_seconds(), time.perf_counter()
            load = uvloop.run(flat_out(server, requests, seconds, 16 if size == 1 else 4))
            if load.errors:
                raise SystemExit(f"{name} answered {dict(load.statuses)}")
            comments = size * load.statuses.total()
            rates[name].append(comments / (time.perf_counter() - start))
            costs[name].append((server.cpu_seconds() - cpu) * 1e6 / comments)
    rows = [
        (
            name,
            f"{median(rates[name]):,.0f}",
            f"{median(a / b for a, b in zip(rates[OURS], rates[name], strict=True)):.2f}x",
            f"{median(costs[name]):.1f}",
        )
        for name in contenders
    ]
    print_table(title, ["", "comments per second", "ours is", "server CPU, µs a comment"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="a stream file")
    parser.add_argument("--seconds", type=float, default=2, help="of each turn")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()

    known, new = streams.read(options.path).split()
    comments = [{"text": text, "id": f"new{i}"} for i, text in enumerate(new.texts)]
    singles = [request("POST", "/v1/check", comment) for comment in comments]

    def batches(path: str) -> list[bytes]:
        starts = range(0, len(comments) - BATCH + 1, BATCH)
        return [request("POST", path, {"comments": comments[at : at + BATCH]}) for at in starts]

    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder, "store.db")
        fill(store, known)
        with (
            serve(store) as ours,
            started("benchmarks.server_peers", "empty") as empty,
            started("benchmarks.server_peers", "river", str(options.path)) as river,
        ):
            singly = {
                OURS: (ours, singles),
                "an empty JSON route": (empty, singles),
                "River behind FastAPI": (river, singles),
            }
            compare("Single checks", singly, 1, options.seconds, options.rounds)
            batched = {
                OURS: (ours, batches("/v1/check")),
                "River behind FastAPI, in a loop": (river, batches("/loop")),
                "River behind FastAPI, predict_proba_many": (river, batches("/many")),
            }
            compare(f"Batches of {BATCH}", batched, BATCH, options.seconds, options.rounds)


if __name__ == "__main__":
    main()
