"""Markdown tables, ready to paste into docs/."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(str(cell).replace("|", "\\|") for cell in row) + " |")
    print(flush=True)


def print_figures(
    title: str, columns: Sequence[str], rows: Mapping[str, Sequence[float]], style: str = ".1f"
) -> None:
    """A row of figures for each name, followed by its mean."""
    print_table(
        title,
        ["", *columns, "mean"],
        ([name, *(format(x, style) for x in (*row, fmean(row)))] for name, row in rows.items()),
    )
