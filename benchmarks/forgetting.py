"""How soon a model recovers from a change, with `half_life` and without.

A model learns one stream, and is then tested and trained on another. It has recovered once its
macro-F1 over the latest 1,000 comments is within 2 points of a model that saw only the new
stream, or above it. Needs the folder of streams.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from benchmarks.metrics import Predictions, progressive
from benchmarks.peers import Ours
from benchmarks.streams import CLEAN, Stream, load
from benchmarks.tables import print_table

MODELS = ("StreamNB", "MultinomialNB")
HALF_LIVES = (None, 5_000, 1_000)
AFTER = 8_000
WINDOW = 1_000
STEP = 100
TOLERANCE = 2


def words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def with_ban(stream: Stream) -> Stream:
    """A new rule: the ten words most common in clean comments are no longer allowed."""
    common = Counter(word for text in stream.clean().texts for word in sorted(words_of(text)))
    banned = {word for word, _ in common.most_common(10)}
    flag = stream.flagged().labels[0]
    return Stream.of(stream.name, ((x, flag if banned & words_of(x) else y) for x, y in stream))


def with_swapped_labels(stream: Stream) -> Stream:
    flag = stream.flagged().labels[0]
    return Stream.of(stream.name, ((x, flag if y == CLEAN else CLEAN) for x, y in stream))


def changes(folder: Path) -> dict[str, tuple[Stream, Stream]]:
    names = ("davidson", "conda", "offenseval", "hateval")
    davidson, conda, offenseval, hateval = load([folder], names)
    early, late = conda[:-AFTER], conda[-AFTER:]
    return {
        "topic: davidson, then conda": (davidson, conda[:AFTER]),
        "topic: conda, then offenseval": (conda, offenseval[:AFTER]),
        "rule: davidson (offence), then hateval (hate only)": (davidson, hateval[:AFTER]),
        "rule: conda, ten common words banned": (early, with_ban(late)),
        "rule: conda, labels swapped": (early, with_swapped_labels(late)),
    }


def recovery(changed: Predictions, fresh: Predictions) -> str:
    for end in range(WINDOW, len(fresh.truth) + 1, STEP):
        window = slice(end - WINDOW, end)
        if changed[window].macro_f1() >= fresh[window].macro_f1() - TOLERANCE:
            return f"{end:,}"
    return "not yet"


def row(name: str, before: Stream, after: Stream) -> list[str]:
    fresh = progressive(Ours(after.classes, name), after)
    cells = []
    for half_life in HALF_LIVES:
        changed = progressive(Ours(after.classes, name, half_life=half_life).fit(before), after)
        cells.append(f"{recovery(changed, fresh)} ({changed.macro_f1():.1f})")
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder of stream files")
    cases = changes(parser.parse_args().folder)
    for name in MODELS:
        print_table(
            f"{name}: comments until recovery (macro-F1 over the {AFTER:,} after the change)",
            ["", *(f"`half_life={half_life}`" for half_life in HALF_LIVES)],
            [[case, *row(name, *streams)] for case, streams in cases.items()],
        )


if __name__ == "__main__":
    main()
