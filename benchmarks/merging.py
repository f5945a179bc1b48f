"""StreamNB learned in parts, against one sequential pass.

Each way learns the first 80% of a stream, and the figures are on the last 20%. `merge` joins
models of consecutive shards. Dask is given 64 partitions that hold one label each: with its
defaults, and with `shard_rows` so small that it must cut even these streams into shards.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import dask
import dask.dataframe as dd
import pandas as pd

import streamnb.dask
from benchmarks.metrics import Predictions
from benchmarks.streams import Stream, argument_parser, load
from benchmarks.tables import print_figures
from streamnb import StreamNB

PARTITIONS = 64


def merged(stream: Stream, shards: int) -> StreamNB:
    models = [StreamNB() for _ in range(shards)]
    cuts = pairwise(len(stream) * i // shards for i in range(shards + 1))
    for model, (start, end) in zip(models, cuts, strict=True):
        model.learn_many(stream.texts[start:end], stream.labels[start:end])
    while len(models) > 1:
        for model, other in zip(models[::2], models[1::2], strict=True):
            model.merge(other)
        models = models[::2]
    return models[0]


def on_dask(stream: Stream, shards: int | None = None) -> StreamNB:
    groups = pd.DataFrame({"text": stream.texts, "label": stream.labels}).groupby("label")
    each = max(PARTITIONS // len(groups), 1)
    frame = dd.concat([dd.from_pandas(rows, npartitions=each) for _, rows in groups])
    options = {"shard_rows": len(stream) // shards + 1} if shards else {}
    with dask.config.set(scheduler="sync"):  # The result is the same on any cluster.
        return streamnb.dask.learn(StreamNB(), frame, **options)


CASES = {
    "one pass": partial(merged, shards=1),
    **{f"merge, {n} shards": partial(merged, shards=n) for n in (2, 8, 64)},
    "Dask": on_dask,
    **{f"Dask, {n} shards": partial(on_dask, shards=n) for n in (8, 64)},
}


def held_out(learn: Callable[[Stream], StreamNB], stream: Stream) -> Predictions:
    head, tail = stream.split()
    model = learn(head)
    return Predictions.of(model.predict_proba_many(tail.texts), tail.labels, list(model.classes))


def main() -> None:
    streams = load(argument_parser(__doc__).parse_args().paths)
    results = {case: [held_out(learn, s) for s in streams] for case, learn in CASES.items()}
    for title, figure, style in (
        ("macro-F1 (target: within 1 point of one pass)", Predictions.macro_f1, ".1f"),
        ("log loss", Predictions.log_loss, ".3f"),
        ("calibration error", Predictions.calibration_error, ".3f"),
    ):
        rows = {case: list(map(figure, row)) for case, row in results.items()}
        print_figures(f"Learned in parts: {title}", [s.name for s in streams], rows, style)


if __name__ == "__main__":
    main()
