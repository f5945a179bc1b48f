"""Labelled streams: JSON Lines files with a `text` and a `label` on each line."""

import argparse
import json
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

CLEAN = "ok"
EIGHT = ("davidson", "conda", "offenseval", "hateval", "cold", "germeval", "sms", "youtube")


@dataclass(frozen=True)
class Stream:
    """Comments in order. Iterating gives (text, label); slicing and `+` give streams."""

    name: str
    texts: list[str]
    labels: list[str]

    @classmethod
    def of(cls, name: str, comments: Iterable[tuple[str, str]]) -> "Stream":
        rows = list(comments)
        return cls(name, [text for text, _ in rows], [label for _, label in rows])

    def __len__(self) -> int:
        return len(self.texts)

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return zip(self.texts, self.labels, strict=True)

    def __getitem__(self, rows: slice) -> "Stream":
        return Stream(self.name, self.texts[rows], self.labels[rows])

    def __add__(self, other: "Stream") -> "Stream":
        return Stream(self.name, self.texts + other.texts, self.labels + other.labels)

    @property
    def classes(self) -> list[str]:
        return sorted(set(self.labels))

    def split(self, held_out: float = 0.2) -> tuple["Stream", "Stream"]:
        """The head, to learn from, and the held-out tail."""
        cut = round(len(self) * (1 - held_out))
        return self[:cut], self[cut:]

    def shuffled(self, seed: int = 0) -> "Stream":
        return Stream.of(self.name, random.Random(seed).sample(list(self), len(self)))

    def clean(self) -> "Stream":
        return Stream.of(self.name, (row for row in self if row[1] == CLEAN))

    def flagged(self) -> "Stream":
        return Stream.of(self.name, (row for row in self if row[1] != CLEAN))


def read(path: Path) -> Stream:
    with path.open(encoding="utf-8") as lines:
        return Stream.of(path.stem, ((row["text"], row["label"]) for row in map(json.loads, lines)))


def load(paths: Iterable[Path], names: Sequence[str] = EIGHT) -> list[Stream]:
    """Each file as it is, and from each folder the streams called `names`."""
    files: list[Path] = []
    for path in paths:
        files += [path / f"{name}.jsonl" for name in names] if path.is_dir() else [path]
    if missing := [str(file) for file in files if not file.is_file()]:
        raise SystemExit(f"No such stream file: {', '.join(missing)}")
    return [read(file) for file in files]


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    """A command line that takes `paths`, for `load`."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="+", type=Path, help="stream files, or a folder of them")
    return parser
