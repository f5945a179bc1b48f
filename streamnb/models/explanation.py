"""Why a document got its score: the features' contributions, laid out on its own text."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import fsum
from typing import Any, NamedTuple

Span = tuple[int, int]


@dataclass(frozen=True)
class Part:
    text: str
    span: Span | None
    """Where the part starts and ends in the text; None if the document was not a string."""
    contribution: float


@dataclass(frozen=True)
class Explanation:
    label: Any
    base: float
    """What the label would score with no part's contribution."""
    parts: tuple[Part, ...]

    @property
    def score(self) -> float:
        """StreamNB's log-odds of the label, or an exact model's joint log likelihood."""
        return fsum([self.base, *(part.contribution for part in self.parts)])

    def __str__(self) -> str:
        """A table, strongest part first. `repr` keeps a text's control characters harmless."""
        ranked = sorted(self.parts, key=lambda part: -abs(part.contribution))
        rows = [
            (repr(part.text), "{}:{}".format(*part.span) if part.span else "", part.contribution)
            for part in ranked
        ]
        rows += [("base", "", self.base), (f"score of {self.label!r}", "", self.score)]
        lines = [f"{value:>+12.4f}  {span:<11}{name}" for name, span, value in rows]
        return "\n".join([f"{'Contribution':>12}  {'Span':<11}Part", *lines])


class Term(NamedTuple):
    """One distinct feature of a document."""

    origin: int  # where it first stands among the document's features
    is_word: bool
    contribution: float


def parts_of_features(document: Iterable[Any], terms: Iterable[Term]) -> tuple[Part, ...]:
    features = list(document)
    return tuple(Part(str(features[term.origin]), None, term.contribution) for term in terms)


def parts_of_text(
    text: str, features: Sequence[tuple[str, int, int]], terms: Iterable[Term]
) -> tuple[Part, ...]:
    """One part per word. A feature is shared among its occurrences, and among their words."""
    by_name = {features[term.origin][0]: term for term in terms}
    counted = [feature for feature in features if feature[0] in by_name]
    repeats = Counter(name for name, _, _ in counted)
    spans = _join((start, end) for name, start, end in counted if by_name[name].is_word)
    starts, ends = [start for start, _ in spans], [end for _, end in spans]
    shares = [0.0] * len(spans)
    for name, start, end in counted:
        first = min(bisect_right(ends, start), len(spans) - 1)
        covered = range(first, max(bisect_left(starts, end), first + 1))
        for i in covered:
            shares[i] += by_name[name].contribution / (repeats[name] * len(covered))
    return tuple(
        Part(text[slice(*span)], span, share) for span, share in zip(spans, shares, strict=True)
    )


def _join(spans: Iterable[Span]) -> list[Span]:
    """Sorts spans, and makes one of any that overlap."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start < joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined
