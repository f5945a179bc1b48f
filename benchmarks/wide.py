"""Every call of the models, on inputs unlike those that they were tuned on.

Everyone starts from raw strings, and only the fastest peer that does the same job is shown. Needs
the folder of streams.
"""

import copy
import pickle
import tempfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

import pandas as pd
from river import feature_extraction

import streamnb
from benchmarks import speed
from benchmarks.peers import DefaultVW, FastText, Ours, River, ScikitLearn
from benchmarks.streams import Stream, argument_parser, load
from benchmarks.synthetic import cyrillic, tenfold
from benchmarks.tables import print_table
from benchmarks.timing import Job, call_each, race

ROUNDS = 3
POST = 250  # tweets, which make about 5,000 words
Contenders = Mapping[str, Callable[[], Job]]


def inputs(folder: Path) -> Iterator[Stream]:
    english, german, emoji = load([folder], ("hateval", "germeval", "emoji"))
    yield Stream.of("three words", ((" ".join(x.split()[-3:]), y) for x, y in english))
    starts = range(0, len(english) - POST, 40)
    posts = [" ".join(english.texts[start : start + POST]) for start in starts]
    yield Stream("5,000 words", posts, [english.labels[start] for start in starts])
    yield cyrillic(german)
    yield Stream.of("1,000 comments", english[:1000])
    yield Stream.of("20 classes", emoji[:10_000])
    finer = ((x, f"{y}.{zlib.crc32(x.encode()) % 10}") for x, y in emoji[:5000])
    yield Stream.of("200 classes", finer)


def cell(contenders: Contenders, items: int, rounds: int = ROUNDS) -> str:
    """The time of the first contender, and how many times as fast it is as the best other."""
    ours, *peers = contenders
    times = race(contenders, items, rounds)
    if not peers:
        return f"{times.microseconds(ours):,.1f}"
    best = min(peers, key=times.microseconds)
    return f"{times.microseconds(ours):,.1f} ({times.ratio(best, ours):.1f}x {best})"


def fitting(kind: type[Ours | ScikitLearn], parts: list[Stream]) -> Job:
    return call_each(kind(parts[0].classes).fit, zip(parts))


def calls(stream: Stream) -> list[str]:
    head, tail = stream.split()
    fitted = {k: k(stream.classes).fit(head) for k in (Ours, FastText, DefaultVW, ScikitLearn)}

    def timed(set_up: Callable[..., Job], *kinds: type) -> str:
        return cell({k.name: partial(set_up, fitted[k], tail, True) for k in kinds}, len(tail))

    return [
        stream.name,
        timed(speed.predict_one, Ours, FastText, DefaultVW),
        timed(speed.predict_many, Ours, FastText, ScikitLearn),
        cell(
            {k.name: partial(speed.learn_one, k, stream, True) for k in (Ours, DefaultVW)},
            len(stream),
        ),
        cell({k.name: partial(fitting, k, [stream]) for k in (Ours, ScikitLearn)}, len(stream)),
    ]


def other_calls(stream: Stream, folder: Path) -> Iterator[tuple[str, str]]:
    head, tail = stream.split()
    ours, river = Ours(stream.classes).fit(head).model, River(stream.classes).fit(head).model
    exact = Ours(stream.classes, "MultinomialNB").fit(head).model
    texts, rows, series = list(zip(tail.texts)), list(tail), pd.Series(tail.texts)
    pipelines = {
        "Tokenizer() | StreamNB()": streamnb.Tokenizer() | ours,
        "BagOfWords() | MultinomialNB()": feature_extraction.BagOfWords() | exact,
    }
    for name, pipeline in pipelines.items():
        both = {"ours": pipeline, River.name: river}
        for method, arguments in [
            ("predict_proba_one", texts),
            ("learn_one", rows),
            ("predict_proba_many", [(series,)]),
        ]:
            jobs = {k: partial(call_each, getattr(m, method), arguments) for k, m in both.items()}
            yield f"`{name}`, `{method}`", cell(jobs, len(tail))
    scoring = {"ours": lambda: partial(ours.predict_proba_many, series)}
    yield "`predict_proba_many`, a pandas series", cell(scoring, len(tail))
    yield "`explain_one`", cell({"ours": partial(call_each, ours.explain_one, texts)}, len(tail))
    unlearning = {"ours": lambda: call_each(copy.deepcopy(exact).unlearn_one, head)}
    yield "`unlearn_one`, MultinomialNB", cell(unlearning, len(head))

    def merging() -> Job:
        return partial(copy.deepcopy(ours).merge, ours)

    path, pickled = folder / "model", folder / "pickle"
    saving = {
        "ours": lambda: partial(ours.save, path),
        "pickled River": lambda: lambda: pickled.write_bytes(pickle.dumps(river)),
    }
    loading = {
        "ours": lambda: partial(streamnb.load, path),
        "pickled River": lambda: lambda: pickle.loads(pickled.read_bytes()),
    }
    size = f"a whole model of {ours.n_features:,} features"
    yield f"`merge`, {size}", cell({"ours": merging}, 1)
    yield f"`save`, {size}", cell(saving, 1)
    yield f"`load`, {size}", cell(loading, 1)


def at_length(stream: Stream, comments: int) -> list[str]:
    part = tenfold(stream)
    parts = [part] * max(1, round(comments / len(part)))
    jobs = {kind.name: partial(fitting, kind, parts) for kind in (Ours, ScikitLearn)}
    total = len(part) * len(parts)
    return [f"{total:,} comments", "", "", "", cell(jobs, total, rounds=1)]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--comments", type=int, default=10_000_000, help="in the longest stream")
    options = parser.parse_args()
    (stream,) = load(options.paths, ["offenseval"])
    print_table(
        "StreamNB: µs per comment (how many times as fast as the fastest peer)",
        ["", "`predict_proba_one`", "`predict_proba_many`", "`learn_one`", "`learn_many`"],
        [*map(calls, inputs(options.paths[0])), at_length(stream, options.comments)],
    )
    with tempfile.TemporaryDirectory() as folder:
        print_table(
            f"Other calls, on {stream.name}: µs per comment or per model",
            ["", "µs"],
            list(other_calls(stream, Path(folder))),
        )


if __name__ == "__main__":
    main()
