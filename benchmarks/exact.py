"""The exact models beside River's and scikit-learn's.

Models learn the first 80% of a stream and predict the rest. Ours and River's get the same
ready-made `BagOfWords` dicts. A folder stands for davidson.
"""

import pickle
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import river.naive_bayes
import sklearn.naive_bayes
from river.feature_extraction import BagOfWords
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer
from sklearn.pipeline import make_pipeline

import streamnb
from benchmarks.streams import Stream, argument_parser, load
from benchmarks.synthetic import random_words, tenfold
from benchmarks.tables import print_table
from benchmarks.timing import Job, Race, call_each, race

Bags = list[tuple[dict[str, int], str]]

MODELS = ("MultinomialNB", "BernoulliNB", "ComplementNB")
LEARNING_TARGETS = ("20x", "10x", "10x")
LIBRARIES = {"streamnb": streamnb, "River": river.naive_bayes}
VECTORIZERS = {
    "CountVectorizer": CountVectorizer,
    "HashingVectorizer": partial(HashingVectorizer, n_features=2**18, alternate_sign=False),
}
# River's Bernoulli and Complement walk the whole vocabulary for each prediction.
RIVER_TURNS = 25


def bags_of(stream: Stream) -> Bags:
    words = BagOfWords()
    return [(words.transform_one(text), label) for text, label in stream]


def learned(kind: type, bags: Bags) -> Any:
    model = kind()
    call_each(model.learn_one, bags)()
    return model


def learn_one(kind: type, head: Bags) -> Job:
    return call_each(kind().learn_one, head)


def predict_one(kind: type, head: Bags, tail: Bags) -> Job:
    return call_each(learned(kind, head).predict_proba_one, [(bag,) for bag, _ in tail])


def in_turn(kind: type, head: Bags, tail: Bags) -> Job:
    model = learned(kind, head)

    def job() -> None:
        for bag, label in tail:
            model.predict_proba_one(bag)
            model.learn_one(bag, label)

    return job


def race_river(set_up: Callable[..., Job], name: str, items: int, *bags: Bags) -> Race:
    kinds = {library: getattr(module, name) for library, module in LIBRARIES.items()}
    return race({library: partial(set_up, kind, *bags) for library, kind in kinds.items()}, items)


def row(title: str, times: Race, target: str) -> list[str]:
    ours = next(iter(times.rounds))
    return [title, *(times.against(name, ours) for name in times.rounds), target]


def report_dicts(head: Bags, tail: Bags) -> None:
    rows = [
        row(f"{name} `learn_one`", race_river(learn_one, name, len(head), head), target)
        for name, target in zip(MODELS, LEARNING_TARGETS, strict=True)
    ]
    predicting = race_river(predict_one, MODELS[0], len(tail), head, tail)
    rows.append(row(f"{MODELS[0]} `predict_proba_one`", predicting, "75x"))
    for name in MODELS[1:]:
        few = tail[:RIVER_TURNS]
        times = race(
            {
                "streamnb": partial(in_turn, getattr(streamnb, name), head, tail),
                "River": partial(in_turn, getattr(river.naive_bayes, name), head, few),
            },
            {"streamnb": len(tail), "River": len(few)},
        )
        rows.append(row(f"{name} predicting and learning in turn", times, "2,000x"))
    print_table("On ready-made dicts: µs per comment", ["", *LIBRARIES, "target"], rows)


def report_growth(head: Bags, larger: Bags, tail: Bags) -> None:
    sizes = {
        f"{len({word for bag, _ in bags for word in bag}):,} terms": bags for bags in (head, larger)
    }
    rows = []
    for name in MODELS[1:]:
        kind = getattr(streamnb, name)
        contenders = {size: partial(in_turn, kind, bags, tail) for size, bags in sizes.items()}
        rows.append(row(name, race(contenders, len(tail)), "flat"))
    print_table("In turn, as the vocabulary grows: µs per comment", ["", *sizes, "target"], rows)


def batch_calls(name: str, library: str) -> tuple[Callable[..., Any], Callable[..., Any]]:
    """The calls that learn and predict raw strings, on a new model."""
    if library == "streamnb":
        model = getattr(streamnb, name)()
        return model.learn_many, model.predict_proba_many
    pipeline = make_pipeline(VECTORIZERS[library](), getattr(sklearn.naive_bayes, name)())
    return pipeline.fit, pipeline.predict_proba


def learn_many(name: str, library: str, head: Stream) -> Job:
    learn, _ = batch_calls(name, library)
    return partial(learn, head.texts, head.labels)


def predict_many(name: str, library: str, head: Stream, tail: Stream) -> Job:
    learn, predict = batch_calls(name, library)
    learn(head.texts, head.labels)
    return partial(predict, tail.texts)


def report_batches(head: Stream, tail: Stream) -> None:
    libraries, rows = ("streamnb", *VECTORIZERS), []
    for name in MODELS:
        learning = {each: partial(learn_many, name, each, head) for each in libraries}
        predicting = {each: partial(predict_many, name, each, head, tail) for each in libraries}
        rows.append(row(f"{name} `learn_many`", race(learning, len(head)), "5x"))
        rows.append(row(f"{name} `predict_proba_many`", race(predicting, len(tail)), "5x"))
    print_table(
        "From raw text, beside scikit-learn: µs per comment", ["", *libraries, "target"], rows
    )


def report_memory(bags: Bags) -> None:
    ours = learned(streamnb.MultinomialNB, bags)
    theirs = learned(river.naive_bayes.MultinomialNB, bags)
    our_bytes = sum(ours.memory_usage().values()) / ours.n_features
    their_bytes = theirs._raw_memory_usage / len(theirs.feature_counts)
    figures = [f"{our_bytes:.0f}", f"{their_bytes:.0f} ({their_bytes / our_bytes:.1f}x)"]
    print_table(
        "Memory: bytes per term, spellings included",
        ["", *LIBRARIES, "target"],
        [[MODELS[0], *figures, "3x"]],
    )


def report_load() -> None:
    texts = random_words(10_000, words=100)
    bags = [(dict.fromkeys(text.split(), 1), "ab"[i % 2]) for i, text in enumerate(texts)]
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "ours"), Path(folder, "theirs")
        learned(streamnb.MultinomialNB, bags).save(ours)
        theirs.write_bytes(pickle.dumps(learned(river.naive_bayes.MultinomialNB, bags)))
        times = race(
            {
                "streamnb": lambda: lambda: streamnb.load(ours),
                "River": lambda: lambda: pickle.loads(theirs.read_bytes()),
            },
            items=1_000,
            rounds=3,
        )
    print_table(
        "Loading a million features: ms", ["", *LIBRARIES, "target"], [row(MODELS[0], times, "5x")]
    )


def main() -> None:
    paths = argument_parser(__doc__).parse_args().paths
    for stream in load(paths, ["davidson"]):
        print(f"## {stream.name}\n")
        head, tail = stream.split()
        head_bags, tail_bags = bags_of(head), bags_of(tail)
        report_dicts(head_bags, tail_bags)
        report_growth(head_bags, bags_of(tenfold(head)), tail_bags)
        report_batches(head, tail)
        report_memory(head_bags + tail_bags)
    report_load()


if __name__ == "__main__":
    main()
