"""What `max_features` costs in accuracy, and what a flood of random words pushes out."""

import random

from benchmarks.metrics import held_out, progressive
from benchmarks.peers import Ours
from benchmarks.streams import Stream, argument_parser, load
from benchmarks.synthetic import random_words
from benchmarks.tables import print_figures

MODELS = ("StreamNB", "MultinomialNB")
FLOOD = 30_000


def report_quarter(streams: list[Stream]) -> None:
    rows = {}
    for name in MODELS:
        whole, lost = [], []
        for stream in streams:
            unbounded = Ours(stream.classes, name)
            whole.append(progressive(unbounded, stream).macro_f1())
            bounded = Ours(stream.classes, name, max_features=unbounded.model.n_features // 4)
            lost.append(whole[-1] - progressive(bounded, stream).macro_f1())
        rows |= {name: whole, f"{name}, points lost at a quarter": lost}
    print_figures(
        "`max_features` at a quarter of the vocabulary: test-then-train macro-F1 "
        "(target: under 0.5 lost in the mean)",
        [stream.name for stream in streams],
        rows,
        ".2f",
    )


def through_flood(name: str, stream: Stream, noise: list[str]) -> tuple[float, float, float]:
    """Macro-F1 before the flood; after it; and after it with room for the real vocabulary only.

    The flood's labels are random too, so it also misleads a model that evicts nothing.
    """
    head, tail = stream.split()
    flood = Stream("flood", noise, random.Random(0).choices(head.labels, k=len(noise)))
    unbounded = Ours(stream.classes, name).fit(head)
    bounded = Ours(stream.classes, name, max_features=unbounded.model.n_features).fit(head)
    return (
        held_out(unbounded, tail).macro_f1(),
        held_out(unbounded.fit(flood), tail).macro_f1(),
        held_out(bounded.fit(flood), tail).macro_f1(),
    )


def report_flood(streams: list[Stream]) -> None:
    noise, rows = random_words(FLOOD), {}
    for name in MODELS:
        figures = zip(*(through_flood(name, stream, noise) for stream in streams), strict=True)
        cases = ("before", "after, with default room", "after, with no room to spare")
        rows |= {f"{name} {case}": each for case, each in zip(cases, figures, strict=True)}
    print_figures(
        f"A flood of {FLOOD:,} comments of ten random words: macro-F1 on the held-out last 20%",
        [stream.name for stream in streams],
        rows,
    )


def main() -> None:
    streams = load(argument_parser(__doc__).parse_args().paths)
    report_quarter(streams)
    report_flood(streams)


if __name__ == "__main__":
    main()
