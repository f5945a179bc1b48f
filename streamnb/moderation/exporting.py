"""The ledger as records that an import can read back."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, select

from streamnb.moderation.database import Database
from streamnb.moderation.encoding import unescape
from streamnb.moderation.ledger import PAGE_ROWS, read_head
from streamnb.moderation.schema import is_live, is_visible, labels

Record = dict[str, Any]

_ROWS = select(*labels.c["id", "text", "label", "position", "live", "at"]).order_by(
    labels.c.position, labels.c.entry
)


def export(database: Database, everything: bool) -> Iterator[Record]:
    with database.frozen() as connection:
        if everything:
            yield {"settings": asdict(read_head(connection).settings)}
            yield from _comments(connection)
        else:
            for id, text, label, position, _, _ in _streamed(connection, is_live):
                yield {"id": id, "text": unescape(text), "label": label, "position": position}


def _streamed(connection: Connection, which: Any) -> Iterator[Any]:
    with connection.execute(_ROWS.where(which).execution_options(yield_per=PAGE_ROWS)) as rows:
        yield from rows


def _comments(connection: Connection) -> Iterator[Record]:
    """One record for each comment: its live label with the earlier ones, or its tombstone.

    `at` is the last time that a person labelled, undid or forgot that one comment.
    """
    pasts = defaultdict(list)
    for row in _streamed(connection, is_visible & ~labels.c.live):
        pasts[row.id].append(row)
    for row in _streamed(connection, is_live):
        record = {"id": row.id, **_label(row)}
        if past := pasts.pop(row.id, None):
            if earlier := [_label(each) for each in past if each.label]:
                record["earlier"] = earlier
            if times := [each.at for each in (*past, row) if each.at]:
                record["at"] = max(times)
        yield record
    for id, past in sorted(pasts.items(), key=lambda item: item[1][-1].position):
        yield {"id": id, "tombstone": True, "position": past[-1].position, "at": past[-1].at}


def _label(row: Any) -> Record:
    record = {"text": unescape(row.text), "label": row.label, "position": row.position}
    return record | {"at": row.at} if row.at else record
