"""Whether `half_life` stays right over 100 million documents.

The first 80% of a stream is learned over and over. Whatever is older than 60 half-lives weighs
nothing, so an exact model must end up equal to a young one that learned only that much. StreamNB's
weights go on learning, so it can only be expected to score about as well as the young one on the
last 20%. A folder stands for conda.
"""

from math import ceil

from benchmarks.metrics import held_out
from benchmarks.peers import Ours
from benchmarks.streams import Stream, argument_parser, load
from benchmarks.tables import print_table

MODELS = ("MultinomialNB", "StreamNB")
HALF_LIFE = 2_000


def aged(name: str, head: Stream, documents: int) -> Ours:
    learner = Ours(head.classes, name, half_life=HALF_LIFE)
    for _ in range(ceil(documents / len(head))):
        learner.fit(head)
    return learner


def row(name: str, stream: Stream, documents: int) -> list[str]:
    head, tail = stream.split()
    learners = aged(name, head, 60 * HALF_LIFE), aged(name, head, documents)
    young, old = (held_out(learner, tail) for learner in learners)
    young_weight, old_weight = (sum(each.model.class_counts.values()) for each in learners)
    return [
        f"{name}, {stream.name}",
        f"{young.macro_f1():.1f}; {old.macro_f1():.1f}",
        f"{young.log_loss():.3f}; {old.log_loss():.3f}",
        f"{abs(old_weight / young_weight - 1):.0e}",
        f"{abs(old.probabilities - young.probabilities).max():.0e}",
    ]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--documents", type=int, default=100_000_000)
    options = parser.parse_args()
    streams = load(options.paths, ["conda"])
    print_table(
        f"`half_life={HALF_LIFE}`: young; after {options.documents:,} documents",
        ["", "macro-F1", "log loss", "relative drift of class counts", "largest probability gap"],
        [row(name, stream, options.documents) for stream in streams for name in MODELS],
    )


if __name__ == "__main__":
    main()
