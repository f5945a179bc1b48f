"""Text without columns: a comment a line, fastText's lines, or a comment a file."""

import re
from collections.abc import Iterator

from streamnb.readers.columns import Rows
from streamnb.readers.errors import ReadError
from streamnb.readers.options import Options
from streamnb.readers.source import LONGEST_LINE, Source

fasttext_label = re.compile(r"(?<!\S)__label__(\S*)\s*")


def read_plain(source: Source, options: Options) -> Iterator[Rows]:
    _require_label(options)
    for numbers, lines in source.lines():
        yield Rows(numbers, lines, labels={"label": [options.label] * len(lines)})


def read_fasttext(source: Source, options: Options) -> Iterator[Rows]:
    """A line's first label counts."""
    for numbers, lines in source.lines():
        # Splitting gives texts and labels by turns.
        parts = list(map(fasttext_label.split, lines))
        labels = [part[1] if len(part) > 1 else None for part in parts]
        yield Rows(numbers, ["".join(part[::2]) for part in parts], labels={"label": labels})


def read_whole(source: Source, options: Options) -> Iterator[Rows]:
    _require_label(options)
    text = ""
    for chunk in source.chunks():
        text += chunk
        if len(text) > LONGEST_LINE:
            raise ReadError(f"one comment cannot be longer than {LONGEST_LINE:,} characters")
    yield Rows([1], [text.strip()], labels={"label": [options.label]})


def _require_label(options: Options) -> None:
    """Where there are no columns, `label` can only be the label itself."""
    if options.labelled and (options.label is None or options.label.isdecimal()):
        raise ReadError(
            "this looks like plain text, without labels. If all the comments are of one kind, "
            "give the file as LABEL=FILE. If it is a table, give --format csv."
        )
