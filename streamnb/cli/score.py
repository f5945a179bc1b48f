"""`streamnb score`"""

import sys
from typing import Annotated

from msgspec import Struct
from typer import Argument, Option

from streamnb.cli import options
from streamnb.cli.json_output import encode_lines, write
from streamnb.cli.progress import progress_bar
from streamnb.cli.store import note_readiness, open_store
from streamnb.cli.terminal import has_colour, note
from streamnb.readers import Batch, Options, Reader, feed, find_inputs

EXAMPLES = [
    "streamnb score comments.csv > verdicts.jsonl",
    "tail -f chat.log | streamnb score - --with-text",
]
COLOURS = {"allow": b"\x1b[32m", "hold": b"\x1b[33m", "remove": b"\x1b[31m"}
PLAIN = b"\x1b[0m"


class Scored(Struct, gc=False, omit_defaults=True):
    id: str | int | None
    action: str
    score: float
    label: str | None
    text: str | None = None


def score(
    files: Annotated[
        list[str] | None,
        Argument(metavar="FILE", help="Files or folders of comments; - or none: standard input."),
    ] = None,
    store: options.Store = options.DEFAULT_STORE,
    queue: Annotated[
        bool, Option("--queue", help="Put the comments that need a person in the review queue.")
    ] = False,
    with_text: Annotated[bool, Option("--with-text", help="Repeat each comment's text.")] = False,
    text: options.Text = None,
    id: options.Id = None,
    encoding: options.Encoding = "utf-8",
    format: options.Format = None,
    sheet: options.Sheet = None,
) -> None:
    """Write a JSON line for each comment, with its id, action, score and label."""
    reading = Options(
        text, id=id, encoding=encoding, format=format, sheet=sheet, labelled=False, live=True
    )
    reader = Reader(find_inputs(files or ["-"]), reading)
    size, coloured, scored = reader.size, has_colour(sys.stdout), 0
    with open_store(store) as moderator:
        note_readiness(moderator)
        if not files and sys.stdin.isatty():
            note("Type a comment on each line. Ctrl-D ends.", "dim")
        # A bar would fight for the screen with whatever shows the verdicts of a live feed.
        with progress_bar(size is not None and not sys.stdout.isatty()) as update:

            def answer(batch: Batch) -> None:
                nonlocal scored
                verdicts = moderator.check_many(batch.texts, batch.ids, store=queue)
                columns = (batch.ids, verdicts.actions, verdicts.scores.tolist(), verdicts.labels)
                rows = list(map(Scored, *columns, *[batch.texts] * with_text))
                write(_in_colour(rows) if coloured else encode_lines(rows))
                scored += len(rows)
                update("Scored", scored, reader.bytes_read, size)

            feed(reader, answer)


def _in_colour(rows: list[Scored]) -> bytes:
    lines = zip(rows, encode_lines(rows).splitlines(), strict=True)
    return b"".join(COLOURS[row.action] + line + PLAIN + b"\n" for row, line in lines)
