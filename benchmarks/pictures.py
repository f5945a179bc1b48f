"""The learning curves and the reliability diagram shown in docs/."""

from collections.abc import Mapping, Sequence
from math import ceil
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.curves import Curve
from benchmarks.metrics import Predictions

PANELS_ACROSS = 4


def draw_learning_curves(curves: Mapping[str, Mapping[str, Curve]], path: Path) -> None:
    """A panel for each stream, and a line in it for each learner."""
    rows = ceil(len(curves) / PANELS_ACROSS)
    figure = Figure(figsize=(9, 2.1 * rows + 0.6), layout="constrained")
    for panel, (stream, learners) in enumerate(curves.items(), start=1):
        axes = figure.add_subplot(rows, PANELS_ACROSS, panel, title=stream, xscale="log")
        for name, curve in learners.items():
            axes.plot(curve.labels, curve.macro_f1, label=name)
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.grid(alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[0].legend(frameon=False, loc="lower right")
    figure.supxlabel("labels learned", fontsize="medium")
    figure.supylabel("macro-F1 on held-out comments", fontsize="medium")
    figure.savefig(path, dpi=90)


def draw_reliability(results: Mapping[str, Sequence[Predictions]], path: Path) -> None:
    """A line for each learner, over its predictions on all the streams together."""
    figure = Figure(figsize=(4.6, 4.4), layout="constrained")
    axes = figure.add_subplot(xlabel="stated probability", ylabel="share that came true")
    axes.plot([0, 1], [0, 1], ":", color="grey")
    for name, streams in results.items():
        pooled = Predictions(
            np.concatenate([each.probabilities for each in streams]),
            np.concatenate([each.truth for each in streams]),
        )
        stated, observed, _ = pooled.reliability()
        axes.plot(stated, observed, marker="o", markersize=4, label=name)
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(path, dpi=90)
