"""What `streamnb export` wrote. Its order, histories, tombstones and settings are all kept."""

from collections.abc import Iterator

from streamnb.readers.columns import Rows
from streamnb.readers.errors import ReadError
from streamnb.readers.formats import detect
from streamnb.readers.json_lines import parse, parse_line
from streamnb.readers.options import Options
from streamnb.readers.records import Record
from streamnb.readers.source import Source

LABEL_KEYS = {"id", "text", "label", "position"}
HISTORY_KEYS = {"earlier", "at"}


def is_export(source: Source, options: Options) -> bool:
    if any(getattr(options, role) not in (None, role) for role in ("text", "label", "id")):
        return False
    if (options.format or detect(source, options)) != "jsonl":
        return False
    try:
        first = parse_line(source.head.lstrip().partition("\n")[0], 1)
    except ReadError:
        return False
    return first.keys() == {"settings"} or first.keys() - HISTORY_KEYS == LABEL_KEYS


def read(source: Source) -> Iterator[tuple[list[Record], Rows]]:
    """Each block's records, and apart from them any that someone has added or blanked by hand."""
    for block in source.lines():
        for lines, records in parse(*block):
            intact = list(filter(_is_intact, records))
            pairs = zip(lines, records, strict=True) if len(intact) < len(records) else ()
            edited = {line: record for line, record in pairs if not _is_intact(record)}
            texts, ids, labels = (
                [record.get(key) for record in edited.values()] for key in ("text", "id", "label")
            )
            yield intact, Rows(list(edited), texts, ids, {"label": labels})


def _is_intact(record: Record) -> bool:
    if "text" not in record:
        return "settings" in record or "tombstone" in record
    return (
        type(record["text"]) is str
        and type(record.get("position")) is int
        and record.get("label") not in (None, "")
        and "id" in record
    )
