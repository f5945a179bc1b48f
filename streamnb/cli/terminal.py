"""Text for people: coloured on a terminal, plain on a pipe, and never able to control either."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

# Control codes, line separators, the marks that reorder a line, and halves of a character.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
PASSWORD = re.compile(r"(://[^\s:/]*:)\S*(?=@)|(password=)[^\s&]*")


def printable(text: str) -> str:
    r"""
    >>> print(printable("hi \x1b[2J"))
    hi \x1b[2J
    """
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def console(file: TextIO | None = None) -> "Console":
    """Strings are printed as they are: brackets and colons in them mean nothing to Rich."""
    from rich.console import Console

    file = file or sys.stdout
    # A pipe has no width to wrap at.
    width = None if file.isatty() else 10_000
    return Console(file=file, width=width, markup=False, emoji=False, highlight=False)


def has_colour(file: TextIO) -> bool:
    return file.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def note(message: str, style: str = "yellow") -> None:
    """A line on standard error. A store's URL may have been typed anywhere, so passwords go."""
    line = printable(PASSWORD.sub(r"\1\2***", message))
    if has_colour(sys.stderr):
        console(sys.stderr).print(line, style=style, soft_wrap=True)
    else:
        print(line, file=sys.stderr, flush=True)


def say(message: str) -> None:
    print(printable(message), flush=True)


def show(*parts: "RenderableType") -> None:
    """Each part, with an empty line between them."""
    out = console()
    for place, part in enumerate(parts):
        if place:
            out.print()
        out.print(part)


def table(
    header: Sequence[str] | None, rows: Iterable[Sequence[str]], numbers: bool = True
) -> "RenderableType":
    """Columns after the first are aligned as numbers, unless `numbers` is false."""
    from rich.table import Table

    cells = [list(map(printable, row)) for row in rows]
    grid = Table(box=None, show_header=bool(header), pad_edge=False, padding=(0, 2, 0, 0))
    for place, name in enumerate(header or [""] * len(cells[0])):
        grid.add_column(
            printable(name),
            justify="right" if place and numbers else "left",
            style=None if place else "cyan",
            overflow="fold",
        )
    for row in cells:
        grid.add_row(*row)
    return grid


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
