"""What the user has said about the files."""

from dataclasses import dataclass

from streamnb.readers.errors import ReadError


@dataclass(frozen=True)
class Options:
    """Columns are given by name, by dotted path in JSON, or by number from 1.

    `label` may list several 0/1 columns; a row with none of them set gets the `clean` label.
    With `labelled` off, labels are not looked for and rows without a text are kept.
    With `live` on, a pipe's lines are handed over as they arrive.
    """

    text: str | None = None
    label: str | None = None
    id: str | None = None
    clean: str = "ok"
    encoding: str = "utf-8"
    format: str | None = None
    sheet: str | None = None
    labelled: bool = True
    live: bool = False

    def __post_init__(self) -> None:
        try:
            "text".encode(self.encoding)
        except (LookupError, ValueError):
            raise ReadError(
                f"there is no encoding {self.encoding!r}. Try utf-8, utf-16 or cp1252."
            ) from None
