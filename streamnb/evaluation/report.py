"""The report: one HTML page that loads nothing and runs nothing."""

import math
from collections.abc import Iterator
from importlib.resources import files

from streamnb.evaluation import summary
from streamnb.evaluation.charts import Axes, Line, chart
from streamnb.evaluation.markup import Markup, table, tag
from streamnb.evaluation.run import Evaluation

HEAD = Markup(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">"
)
NAMED_FILES = 3
TOP_FEATURES = 12
FEW_LABELS = 6  # Their matrix fits in half the page.
LARGEST_MATRIX = 30
LONGEST_QUOTE = 500
LISTED_THRESHOLDS = (0.5, 0.7, 0.9, 0.95, 0.99)


def render(evaluation: Evaluation) -> bytes:
    """The page for an evaluation that was run with `details`."""
    figures, inputs = evaluation.figures(), evaluation.reader.inputs
    title = f"{figures['model']} on {', '.join(each.name for each in inputs[:NAMED_FILES])}"
    if len(inputs) > NAMED_FILES:
        title += f" and {len(inputs) - NAMED_FILES:,} more"
    cards = summary.headline(figures).items()
    few = len(figures["classes"]) <= FEW_LABELS
    sections = [
        ("Learning curve", _learning_curve(evaluation), ""),
        ("Reliability diagram", _reliability(evaluation), ""),
        ("Precision and recall by threshold", _thresholds(evaluation), "tall" * few),
        ("Labels", [table(summary.CLASS_HEADER, summary.class_rows(figures))], ""),
        ("Confusion matrix", _confusion(evaluation), "" if few else "wide"),
        ("Top features", _top_features(evaluation), "wide"),
        ("Worst mistakes", _mistakes(evaluation), "wide"),
    ]
    body = tag(
        "body",
        tag("h1", title),
        tag("p", "Each comment was predicted first, and learned afterwards."),
        *(tag("p", note, class_="note") for note in evaluation.notes()),
        tag("dl", *(tag("div", tag("dt", name), tag("dd", value)) for name, value in cards)),
        tag("main", *(tag("section", tag("h2", h), *parts, class_=c) for h, parts, c in sections)),
    )
    style = Markup(files(__package__).joinpath("report.css").read_text("utf-8"))
    page = tag("html", tag("head", HEAD, tag("title", title), tag("style", style)), body, lang="en")
    return f"<!doctype html>\n{page}\n".encode(errors="replace")


def _learning_curve(evaluation: Evaluation) -> Iterator[Markup]:
    curve = evaluation.curve
    so_far = [(int(each.actual.sum()), each) for each in curve.so_far()]
    recent = [(n * curve.width, each.macro_f1) for n, each in enumerate(curve.windows(), 1)]
    lines = [
        Line(f"macro-F1 of the last {curve.width:,}", "faint", recent),
        Line("macro-F1 so far", "first", [(n, each.macro_f1) for n, each in so_far]),
        Line("accuracy so far", "second", [(n, each.accuracy) for n, each in so_far]),
    ]
    lowest = min(y for line in lines for _, y in line.points)
    axes = Axes("comments", so_far[-1][0], min(math.floor(lowest * 10) / 10, 0.9))
    yield tag("p", "How the predictions changed as labels came in.")
    yield chart("Learning curve", axes, lines)


def _reliability(evaluation: Evaluation) -> Iterator[Markup]:
    subject, calibration = evaluation.tally.calibration
    bins = list(zip(*calibration.reliability(), strict=True))
    tips = [f"{n:,.0f} comments: stated {p:.1%}, true {share:.1%}" for n, p, share in bins]
    lines = [
        Line("perfect calibration", "guide", [(0, 0), (1, 1)]),
        Line("share that came true", "first", [(p, share) for _, p, share in bins], tips),
    ]
    yield tag("p", "On the diagonal, a probability means what it says.")
    yield chart("Reliability diagram", Axes(f"probability of {subject}"), lines)


def _thresholds(evaluation: Evaluation) -> Iterator[Markup]:
    tally = evaluation.tally
    if tally.clean in tally.labels:
        calibration = tally.score
        rule = f"A comment is flagged if its score, 1 − P({tally.clean}), reaches the threshold."
    else:
        subject, calibration = tally.calibration
        rule = f"With no clean label, the threshold is on the probability of {subject}."
    rows = list(zip(*calibration.by_threshold(), strict=True))
    lines = [
        Line("precision", "first", [(threshold, precision) for threshold, precision, _ in rows]),
        Line("recall", "second", [(threshold, recall) for threshold, _, recall in rows]),
    ]
    yield tag("p", rule)
    yield chart("Precision and recall by threshold", Axes("threshold"), lines)
    yield table(
        ("threshold", "precision", "recall"),
        ((f"{t:.2f}", f"{p:.1%}", f"{r:.1%}") for t, p, r in rows if t in LISTED_THRESHOLDS),
    )


def _confusion(evaluation: Evaluation) -> Iterator[Markup]:
    labels, confusion = evaluation.tally.labels, evaluation.tally.confusion
    totals = confusion.sum(axis=1)
    shown = sorted((-totals).argsort(kind="stable")[:LARGEST_MATRIX], key=labels.__getitem__)

    def cell(truth: int, guess: int) -> Markup:
        count = confusion[truth, guess]
        share = f"--share:{count / max(totals[truth], 1):.2f}"
        return tag("span", f"{count:,}", class_="hit" if truth == guess else "miss", style=share)

    which = f" These are the {len(shown)} commonest labels." * (len(shown) < len(labels))
    yield tag("p", f"Rows are the true labels and columns the predicted ones.{which}")
    yield table(
        ["label", *(labels[n] for n in shown)],
        ([labels[truth], *(cell(truth, guess) for guess in shown)] for truth in shown),
        "matrix",
    )


def _top_features(evaluation: Evaluation) -> Iterator[Markup]:
    top = evaluation.model.top_features(TOP_FEATURES)
    tables = (
        table((label, "weight"), ((tag("bdi", word), f"{weight:.2f}") for word, weight in words))
        for label, words in top.items()
    )
    yield tag("p", "The words that speak most for each label, at the end of the stream.")
    yield tag("div", *tables, class_="columns")


def _mistakes(evaluation: Evaluation) -> Iterator[Markup]:
    yield tag("p", "The wrong predictions made with most confidence. Some may be wrong labels.")
    yield table(
        ("comment", "label", "predicted", "confidence"),
        (
            (tag("bdi", _quote(each.text)), each.label, each.guess, f"{each.confidence:.1%}")
            for each in evaluation.mistakes.worst
        ),
    )


def _quote(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"
