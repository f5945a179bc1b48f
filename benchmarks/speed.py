"""Speed, growth, memory and import time of StreamNB, beside its peers.

Models learn the first 80% of a stream and predict the rest. StreamNB always starts from raw
strings. Peers are timed on text prepared beforehand, which the targets refer to, and also from
raw strings. A folder stands for conda, davidson, cold, emoji and davidson in Cyrillic.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Mapping
from functools import partial

from benchmarks.peers import (
    DefaultVW,
    FastText,
    Learner,
    OnlineLearner,
    Ours,
    River,
    ScikitLearn,
    TunedVW,
)
from benchmarks.streams import Stream, argument_parser, load
from benchmarks.synthetic import cyrillic, tenfold
from benchmarks.tables import print_table
from benchmarks.timing import Job, Race, call_each, race

STREAMS = ("conda", "davidson", "cold", "emoji")
RAW = ", from raw strings"
# River is timed on fewer comments: it would take most of the run.
RIVER_PREDICTIONS = 1_000
# Below this, bytes per feature measure only the size of an empty table.
FEWEST_FEATURES = 10_000

# Each peer, and how many times as fast as it StreamNB aims to be with two classes.
Targets = Mapping[type[Learner], str]
PREDICT_ONE: Targets = {Ours: "", FastText: "3x", DefaultVW: "3x", TunedVW: "", River: "30x"}
LEARN_ONE: Targets = {Ours: "", DefaultVW: "3x", TunedVW: "", River: "10x"}
PREDICT_MANY: Targets = {Ours: "", FastText: "5x", ScikitLearn: "5x"}
IN_TURN: Targets = {Ours: "", DefaultVW: "", TunedVW: ""}


def needs_preparing(kind: type[Learner]) -> bool:
    return kind.prepare is not Learner.prepare


def predict_one(learner: Learner, tail: Stream, raw: bool) -> Job:
    if raw:
        return call_each(learner.predict, zip(map(learner.prepare, tail.texts)))
    return call_each(learner.predict, [(learner.prepare(text),) for text in tail.texts])


def predict_many(learner: Ours | FastText | ScikitLearn, tail: Stream, raw: bool) -> Job:
    if raw:
        return lambda: learner.predict_batch([learner.prepare(text) for text in tail.texts])
    return partial(learner.predict_batch, [learner.prepare(text) for text in tail.texts])


def learn_one(kind: type[OnlineLearner], stream: Stream, raw: bool) -> Job:
    learner = kind(stream.classes)
    examples = map(learner.example, stream.texts, stream.labels)
    return call_each(learner.learn, examples if raw else list(examples))


def in_turn(kind: type[OnlineLearner], stream: Stream, raw: bool) -> Job:
    learner = kind(stream.classes)
    rows = ((learner.prepare(x), learner.example(x, y)) for x, y in stream)
    comments = rows if raw else list(rows)

    def job() -> None:
        predict, learn = learner.predict, learner.learn
        for text, example in comments:
            predict(text)
            learn(*example)

    return job


def race_peers(
    set_up: Callable[..., Job],
    entries: Mapping[type[Learner], tuple[object, Stream]],
    rounds: int,
) -> Race:
    """Race `set_up(learner, stream, raw)` for each entry: prepared, and raw where that differs."""
    contenders, items = {}, {}
    for kind, (learner, stream) in entries.items():
        for suffix in ("", RAW) if needs_preparing(kind) else ("",):
            contenders[kind.name + suffix] = partial(set_up, learner, stream, suffix == RAW)
            items[kind.name + suffix] = len(stream)
    return race(contenders, items, rounds)


def print_races(title: str, targets: Targets, races: Mapping[str, Race]) -> None:
    aims = {kind.name: target for kind, target in targets.items()}
    print_table(
        f"{title}: µs per comment (how many times as fast StreamNB is)",
        ["", *races, "target"],
        (
            [name, *(each.against(name, Ours.name) for each in races.values()), aims.get(name, "")]
            for name in next(iter(races.values())).rounds
        ),
    )


def report_calls(streams: list[Stream], rounds: int) -> None:
    one, many, learning, turns = {}, {}, {}, {}
    for stream in streams:
        head, tail = stream.split()
        fitted = {
            kind: (kind(stream.classes).fit(head), tail) for kind in {*PREDICT_ONE, *PREDICT_MANY}
        }
        fitted[River] = (fitted[River][0], tail[:RIVER_PREDICTIONS])
        name = stream.name
        one[name] = race_peers(predict_one, {k: fitted[k] for k in PREDICT_ONE}, rounds)
        many[name] = race_peers(predict_many, {k: fitted[k] for k in PREDICT_MANY}, rounds)
        learning[name] = race_peers(learn_one, {k: (k, head) for k in LEARN_ONE}, rounds)
        turns[name] = race_peers(in_turn, {k: (k, tail) for k in IN_TURN}, rounds)
    print_races("`predict_proba_one`", PREDICT_ONE, one)
    print_races("`learn_one`", LEARN_ONE, learning)
    print_races(f"`predict_proba_many`, {usable_cores()} core(s)", PREDICT_MANY, many)
    print_races("Predicting and learning in turn", IN_TURN, turns)


def usable_cores() -> int | None:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()


def growth(stream: Stream, rounds: int) -> list[list[str]]:
    head, tail = stream.split()
    sizes = {"tenth": head[: len(head) // 10], "whole": head, "tenfold": tenfold(head)}
    models = {size: Ours(stream.classes).fit(part) for size, part in sizes.items()}
    races = {
        "predict": race(
            {size: partial(predict_one, model, tail, False) for size, model in models.items()},
            len(tail),
            rounds,
        ),
        "learn": race(
            {size: partial(learn_one, Ours, part, False) for size, part in sizes.items()},
            {size: len(part) for size, part in sizes.items()},
            rounds,
        ),
    }
    return [
        [
            f"{stream.name}, {call}",
            f"{times.microseconds('tenth'):.2f}",
            times.against("whole", "tenth"),
            times.against("tenfold", "whole"),
        ]
        for call, times in races.items()
    ]


def memory(stream: Stream) -> list[str]:
    learner, per_feature = Ours(stream.classes), []
    model = learner.model
    for start in range(0, len(stream), 10):
        learner.fit(stream[start : start + 10])
        if model.n_features >= FEWEST_FEATURES:
            per_feature.append(model.memory_usage()["table"] / model.n_features)
    usage = model.memory_usage()
    return [
        f"{stream.name}, {len(stream.classes)} classes",
        f"{model.n_features:,}",
        f"{usage['table'] / model.n_features:.1f}",
        f"{max(per_feature):.1f}" if per_feature else "",
        f"{usage['spellings'] / model.n_features:.1f}",
    ]


def import_microseconds(statement: str) -> float:
    script = f"from time import perf_counter as now; t = now(); {statement}; print(now() - t)"
    return 1e6 * float(subprocess.check_output([sys.executable, "-c", script]))


def report_imports(rounds: int) -> None:
    river = "import river.naive_bayes"
    statements = ("import streamnb", "from streamnb import StreamNB; StreamNB()", river)
    times = Race({statement: [] for statement in statements})
    for statement in statements * rounds:
        times.rounds[statement].append(import_microseconds(statement))
    print_table(
        "Import in a new process (target: under 0.33 of River's)",
        ["", "ms", "of River's"],
        (
            [
                f"`{each}`",
                f"{times.microseconds(each) / 1e3:.0f}",
                f"{times.ratio(each, river):.2f}",
            ]
            for each in statements
        ),
    )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="turns that each contender takes")
    parser.add_argument("--quick", action="store_true", help="only the calls, beside the peers")
    options = parser.parse_args()
    streams = load(options.paths, STREAMS)
    if any(path.is_dir() for path in options.paths):
        streams += [cyrillic(stream) for stream in streams if stream.name == "davidson"]
    report_calls(streams, options.rounds)
    if options.quick:
        return
    print_table(
        "Growth: µs per comment (against the column before; target: within 1.5x)",
        ["", "a tenth of the stream", "the stream", "ten times the stream and its words"],
        [row for stream in streams for row in growth(stream, options.rounds)],
    )
    print_table(
        "Memory: bytes per feature (target: 48 for the table, with two classes)",
        ["", "features", "table, at the end", "table, at its worst", "spellings"],
        [memory(stream) for stream in streams],
    )
    report_imports(options.rounds)


if __name__ == "__main__":
    main()
