"""Accuracy and calibration of StreamNB and the online peers, and the labels that it needs.

Each comment is predicted, then learned. The labels needed are measured apart: on a shuffled stream,
tuned Vowpal Wabbit learns the first 80% and is scored on the rest, and the count is where
StreamNB's score on the same comments reaches that level for good. A folder stands for the eight
streams and emoji.
"""

from pathlib import Path

import numpy as np

from benchmarks.curves import Curve, learning_curve
from benchmarks.held_back import report_hatecheck, report_test_sets
from benchmarks.metrics import Predictions, progressive
from benchmarks.peers import (
    DefaultVW,
    OnlineLearner,
    Ours,
    River,
    RiverLogistic,
    RiverSplit,
    TunedVW,
)
from benchmarks.pictures import draw_learning_curves, draw_reliability
from benchmarks.streams import EIGHT, Stream, argument_parser, load
from benchmarks.tables import print_figures, print_table

LEARNERS = (Ours, TunedVW, DefaultVW, River, RiverSplit, RiverLogistic)
# One River pipeline is enough here: each is slow over 20 classes.
MANY_CLASS_LEARNERS = (Ours, TunedVW, DefaultVW, River)
PICTURED = (Ours, TunedVW, RiverSplit)
FIGURES = {
    "macro-F1": (Predictions.macro_f1, ".1f"),
    "log loss": (Predictions.log_loss, ".3f"),
    "calibration error, ten bins": (Predictions.calibration_error, ".3f"),
}
# Where a learning curve is measured, as shares of the labels. The peer's needs only its shape.
OUR_SHARES = np.arange(1, 101) / 100
PEER_SHARES = np.geomspace(0.01, 1, 8)


def report_two_classes(streams: list[Stream]) -> dict[str, list[Predictions]]:
    results = {
        kind.name: [progressive(kind(stream.classes), stream) for stream in streams]
        for kind in LEARNERS
    }
    for title, (figure, style) in FIGURES.items():
        rows = {name: list(map(figure, row)) for name, row in results.items()}
        print_figures(f"Test-then-train {title}", [stream.name for stream in streams], rows, style)
    return results


def many_class_row(kind: type[OnlineLearner], stream: Stream) -> list[str]:
    result = progressive(kind(stream.classes), stream)
    figures = (format(figure(result), style) for figure, style in FIGURES.values())
    return [kind.name, f"{result.accuracy():.1f}", *figures]


def report_many_classes(stream: Stream) -> None:
    print_table(
        f"Test-then-train on {stream.name}, {len(stream.classes)} classes",
        ["", "accuracy", *FIGURES],
        [many_class_row(kind, stream) for kind in MANY_CLASS_LEARNERS],
    )


def report_labels_needed(streams: list[Stream]) -> dict[str, dict[str, Curve]]:
    curves, rows = {}, []
    for stream in streams:
        ours = learning_curve(Ours, stream, OUR_SHARES)
        peer = learning_curve(TunedVW, stream, PEER_SHARES)
        curves[stream.name] = {Ours.name: ours, TunedVW.name: peer}
        level, labels = peer.macro_f1[-1], peer.labels[-1]
        needed = ours.labels_to_hold(level)
        cell = f"{needed:,} ({needed / labels:.0%})" if needed else "not reached"
        rows.append([stream.name, f"{level:.1f}", f"{labels:,}", cell])
    print_table(
        "Labels needed to reach tuned VW's final macro-F1 (target: 50%, on each stream)",
        ["", "VW's macro-F1", "VW's labels", "StreamNB's labels"],
        rows,
    )
    return curves


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="draw two pictures there")
    parser.add_argument(
        "--held-back",
        type=Path,
        metavar="HATECHECK.csv",
        help="instead, measure on the folder's -test files and on HateCheck",
    )
    options = parser.parse_args()
    if options.held_back:
        if not options.paths[0].is_dir():
            parser.error("--held-back needs the folder of streams")
        report_test_sets(options.paths[0])
        report_hatecheck(options.paths[0], options.held_back)
        return
    streams = load(options.paths, (*EIGHT, "emoji"))
    if binary := [stream for stream in streams if len(stream.classes) == 2]:
        results = report_two_classes(binary)
        curves = report_labels_needed(binary)
        if options.pictures:
            draw_learning_curves(curves, options.pictures / "learning-curves.png")
            pictured = {kind.name: results[kind.name] for kind in PICTURED}
            draw_reliability(pictured, options.pictures / "reliability.png")
    for stream in streams:
        if len(stream.classes) > 2:
            report_many_classes(stream)
            # Where emoji were cut out to become the labels, this leftover gives some of them away.
            texts = [text.replace("\N{VARIATION SELECTOR-16}", "") for text in stream.texts]
            if texts != stream.texts:
                report_many_classes(Stream(f"{stream.name} without U+FE0F", texts, stream.labels))


if __name__ == "__main__":
    main()
