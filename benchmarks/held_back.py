"""Figures on data that no choice of design may rest on: the test sets, and HateCheck."""

import csv
from collections import defaultdict
from pathlib import Path

from benchmarks.metrics import held_out
from benchmarks.peers import FastText, Ours, RiverSplit, TunedFastText, TunedVW
from benchmarks.streams import CLEAN, Stream, load
from benchmarks.tables import print_figures, print_table

TESTED = ("offenseval", "cold")
ENGLISH_TWEETS = ("davidson", "offenseval", "hateval")
LEARNERS = (Ours, TunedVW, RiverSplit, FastText, TunedFastText)


def report_test_sets(folder: Path) -> None:
    tests = load([folder], [f"{name}-test" for name in TESTED])
    pairs = list(zip(load([folder], TESTED), tests, strict=True))
    print_figures(
        "Macro-F1 on the test sets, after one pass (fastText: 5 epochs; tuned, 25)",
        [test.name for test in tests],
        {
            kind.name: [held_out(kind(a.classes).fit(a), b).macro_f1() for a, b in pairs]
            for kind in LEARNERS
        },
    )


def read_hatecheck(path: Path) -> dict[tuple[str, bool], list[str]]:
    """The test cases, by functionality and whether they are hateful."""
    cases = defaultdict(list)
    with path.open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines):
            cases[row["functionality"], row["label_gold"] == "hateful"].append(row["test_case"])
    return cases


def report_hatecheck(folder: Path, path: Path) -> None:
    streams = load([folder], ENGLISH_TWEETS)
    learners = [Ours(stream.classes).fit(stream) for stream in streams]
    flag = streams[0].flagged().labels[0]
    rows = []
    for (name, hateful), texts in read_hatecheck(path).items():
        cases = Stream(name, texts, [flag if hateful else CLEAN] * len(texts))
        right = (f"{held_out(learner, cases).accuracy():.0f}" for learner in learners)
        rows.append([f"`{name}`", "yes" if hateful else "no", len(cases), *right])
    print_table(
        "HateCheck: % right, by the stream that StreamNB learned",
        ["functionality", "hateful", "cases", *ENGLISH_TWEETS],
        rows,
    )
