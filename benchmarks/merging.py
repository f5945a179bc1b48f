"""StreamNB merged from shards, against one sequential pass.

The first 80% of a stream is cut into consecutive shards, each learned by its own model. The
figures are on the last 20%.
"""

from itertools import pairwise

from benchmarks.metrics import Predictions, held_out
from benchmarks.peers import Ours
from benchmarks.streams import Stream, argument_parser, load
from benchmarks.tables import print_figures

SHARDS = (2, 8, 64)


def merged(stream: Stream, shards: int) -> Predictions:
    head, tail = stream.split()
    cuts = pairwise(len(head) * i // shards for i in range(shards + 1))
    first, *others = (Ours(stream.classes).fit(head[start:end]) for start, end in cuts)
    for other in others:
        first.model.merge(other.model)
    return held_out(first, tail)


def main() -> None:
    streams = load(argument_parser(__doc__).parse_args().paths)
    cases = {"one pass": 1} | {f"{shards} shards": shards for shards in SHARDS}
    results = {case: [merged(stream, n) for stream in streams] for case, n in cases.items()}
    for title, figure, style in (
        ("macro-F1 (target: within 1 point of one pass)", Predictions.macro_f1, ".1f"),
        ("log loss", Predictions.log_loss, ".3f"),
    ):
        rows = {case: list(map(figure, row)) for case, row in results.items()}
        print_figures(f"Merged shards: {title}", [stream.name for stream in streams], rows, style)


if __name__ == "__main__":
    main()
