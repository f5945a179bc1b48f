"""A progress bar on standard error, where that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from streamnb.cli.terminal import console, counted


class Update(Protocol):
    def __call__(self, stage: str, comments: int, done: int, total: int | None) -> None: ...


@contextmanager
def progress_bar(wanted: bool = True) -> Iterator[Update]:
    if not (wanted and sys.stderr.isatty()):
        yield lambda stage, comments, done, total: None
        return

    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    bar = Progress(*columns, console=console(sys.stderr), transient=True, redirect_stdout=False)
    task = bar.add_task("Reading", total=None)

    def update(stage: str, comments: int, done: int, total: int | None) -> None:
        # Rich would stop its clock at the end of the first stage.
        before_end = min(done, total * 0.999) if total else 0
        description = f"{stage} {counted(comments, 'comment')}"
        bar.update(task, description=description, completed=before_end, total=total)

    with bar:
        yield update
