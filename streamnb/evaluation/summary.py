"""The figures in words, the same on a terminal and in the report."""

from typing import Any

CLASS_HEADER = ("label", "comments", "precision", "recall", "F1")


def headline(figures: dict[str, Any]) -> dict[str, str]:
    return {
        "comments": f"{figures['comments']:,}",
        "accuracy": f"{figures['accuracy']:.1%}",
        "macro-F1": f"{figures['macro_f1']:.1%}",
        "log loss": f"{figures['log_loss']:.3f}",
        "calibration error": f"{figures['calibration_error']:.3f}",
        "comments per second": f"{figures['comments_per_second']:,.0f}",
    }


def class_rows(figures: dict[str, Any]) -> list[list[str]]:
    return [
        [label, f"{row['comments']:,}", *(f"{row[k]:.1%}" for k in ("precision", "recall", "f1"))]
        for label, row in figures["classes"].items()
    ]
