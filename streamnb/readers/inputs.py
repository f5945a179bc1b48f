"""Arguments become the files that they name."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from streamnb.readers.errors import ReadError

STDIN = "-"


@dataclass(frozen=True)
class Input:
    """A file, and the label that all its comments have, if it was given one."""

    path: str
    label: str | None = None

    @property
    def name(self) -> str:
        return os.path.basename(str(self))

    @property
    def source(self) -> str:
        """The same wherever the command is run, and not for mon/chat.csv and tue/chat.csv."""
        return self.path if self.size is None else os.path.realpath(self.path)

    @property
    def size(self) -> int | None:
        """None for a pipe, which has no size and cannot be read twice."""
        is_file = self.path != STDIN and os.path.isfile(self.path)
        return os.path.getsize(self.path) if is_file else None

    def __str__(self) -> str:
        return "standard input" if self.path == STDIN else self.path


def find_inputs(arguments: Iterable[str | os.PathLike[str]]) -> list[Input]:
    """Each argument is a file, a folder or `-`, and may follow `LABEL=`.

    A file that is named twice, say by itself and by its folder, is read once.
    """
    inputs: dict[str, Input] = {}
    for argument in arguments:
        for found in _expand(os.fspath(argument)):
            first = inputs.setdefault(found.source, found)
            if first.label != found.label:
                raise ReadError(f"{found}: named twice, with different labels")
    return list(inputs.values())


def _expand(argument: str) -> Iterator[Input]:
    label, path = None, argument
    if "=" in argument and not os.path.exists(argument):
        label, _, path = argument.partition("=")
        path = os.path.expanduser(path)
    if os.path.isdir(path):
        files = sorted(_visible_files(Path(path)))
        if not files:
            raise ReadError(f"{path}: the folder holds no files")
        for file in files:
            yield Input(str(file), label)
    elif path == STDIN or os.path.exists(path):
        yield Input(path, label)
    else:
        raise ReadError(f"{argument}: no such file or folder")


def _visible_files(folder: Path) -> Iterator[Path]:
    for file in folder.rglob("*"):
        # "~$" starts the lock file of a workbook that is open in Excel.
        hidden = any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
        if file.is_file() and not hidden:
            yield file
