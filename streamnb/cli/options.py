"""The arguments and options that several commands share."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from streamnb.readers import FORMATS

if TYPE_CHECKING:
    FormatName = str
else:
    FormatName = StrEnum("FormatName", list(FORMATS))

DEFAULT_STORE = "streamnb.db"
READING = "Reading files"

Store = Annotated[
    str,
    Option(
        envvar="STREAMNB_STORE",
        metavar="PATH|URL",
        help="The store: an SQLite file, or a postgresql:// URL.",
    ),
]
Json = Annotated[bool, Option("--json", help="Write JSON, for programs.")]

LabelledFiles = Annotated[
    list[str],
    Argument(
        metavar="FILE",
        help="Files or folders of labelled comments, or - for standard input. "
        "LABEL=FILE gives all the comments in FILE that label.",
    ),
]


def _reading(metavar: str, help: str, name: str) -> object:
    return Option(name, metavar=metavar, help=help, rich_help_panel=READING)


Text = Annotated[
    str | None, _reading("COLUMN", "The text's column: a name, a number or a JSON path.", "--text")
]
Label = Annotated[
    str | None, _reading("COLUMN", "The label's column, or 0/1 columns as in a,b,c.", "--label")
]
Id = Annotated[str | None, _reading("COLUMN", "The id's column.", "--id")]
Encoding = Annotated[str, _reading("NAME", "Such as utf-16 or cp1252.", "--encoding")]
Sheet = Annotated[str | None, _reading("NAME", "The sheet of a workbook.", "--sheet")]
Format = Annotated[
    FormatName | None,
    _reading("NAME", f"Found from the content, or one of {', '.join(FORMATS)}.", "--format"),
]
