"""The second half of an import: its rows are written unseen, and then published at once.

They go in by many short transactions, into positions reserved for them, so that live labels never
wait long. Publishing flips one flag and rewinds followers to the first of those positions.
"""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from sqlalchemy import exists, func, select

from streamnb.moderation import ordering
from streamnb.moderation.database import Database
from streamnb.moderation.edits import BLANK, Edit, editing
from streamnb.moderation.encoding import escape, keys_of, unescape_all
from streamnb.moderation.errors import InvalidInput, StoreError
from streamnb.moderation.follower import Follower
from streamnb.moderation.head_start import HeadStart
from streamnb.moderation.ledger import LedgerRow, in_pages, live_labels, read_head, rows_of
from streamnb.moderation.schema import imports, is_live, labels, queue
from streamnb.moderation.settings import Settings
from streamnb.moderation.spill import Rows, take
from streamnb.moderation.staging import NO_LABEL, Staging

KEPT_IDS = 10
MANY_ROWS = 10_000


@dataclass
class ImportReport:
    number: int | None = None  # None where no label changed
    added: int = 0
    relabelled: int = 0
    unchanged: int = 0
    kept: int = 0  # rows left out because their comment has since been relabelled or undone
    kept_ids: list[str] = field(default_factory=list)  # the first few of those

    def keep(self, id: str) -> None:
        self.kept += 1
        if len(self.kept_ids) < KEPT_IDS:
            self.kept_ids.append(id)


class Import(Staging):
    """Made by `Moderator.start_import`. Nothing reaches the store before `publish`."""

    def __init__(self, database: Database, follower: Follower, name: str) -> None:
        super().__init__()
        self._database = database
        self._head_start = HeadStart(follower)
        self._name = name
        self._report = ImportReport()
        self._checked_at = 0  # the ledger's position when the rows began to be compared with it
        self._relabelled: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.spill.close()

    @property
    def labels(self) -> set[str]:
        return set(self.names)

    @property
    def clean(self) -> str:
        """The clean label, as it will be once this is published."""
        with self._database.reading() as connection:
            return read_head(connection).settings.changed(self.settings).clean

    def publish(
        self, clean: object = None, progress: Callable[[int, int], object] | None = None
    ) -> ImportReport:
        """Adds all of the rows to the ledger, or none. `clean` also sets the clean label."""
        changes = self.settings if clean is None else self.settings | {"clean": clean}
        with closing(self.spill), closing(self._head_start), self._database.exclusively():
            sweep(self._database)
            with self._database.reading() as connection:
                head = read_head(connection)
            self._checked_at = head.position
            settings = head.settings.changed(changes)
            order = self._order(settings.clean)
            try:
                done = 0
                for rows in order.arrange(map(self._news, self.spill.runs())):
                    if len(rows["id"]):
                        if self._report.number is None:
                            self._begin(order, settings)
                        self._write(rows, order)
                    done += len(rows["id"])
                    if progress:
                        progress(done, self.spill.size)
                if self._report.added >= MANY_ROWS:
                    self._database.analyse(labels)
                with self._head_start.handing_over(), editing(self._database) as edit:
                    edit.configure(changes)
                    if self._report.number is not None:
                        self._reveal(edit, order.first)
            except BaseException:
                with suppress(StoreError):  # else the next import sweeps up
                    sweep(self._database)
                raise
        return self._report

    def _order(self, clean: str) -> ordering.Shuffled:
        size = self.spill.size
        if size and size == sum(map(len, self.positions)):
            return ordering.AsExported(self.positions)
        one_sided = clean not in self.names or len(self.names) == 1
        if one_sided and size <= ordering.SLOTS:
            return ordering.Interleaved(size)
        return ordering.Shuffled(size)

    def _news(self, rows: Rows) -> Rows:
        """Those of a run of rows that change the ledger, and which of them are relabels."""
        wanted = self._last_of_each_id(rows)
        relabel = np.zeros_like(wanted)
        if self._checked_at:
            ids, texts = rows["id"].tolist(), rows["text"].tolist()
            names = self._names(rows).tolist()
            with self._database.reading() as connection:
                known, live = live_labels(connection, rows["key"].tolist())
                same = np.fromiter(
                    map(live.__contains__, zip(ids, texts, names, strict=True)), bool
                )
                is_known = np.fromiter(map(known.__contains__, ids), bool)
                differing = np.flatnonzero(wanted & is_known & ~same).tolist()
                pasts = rows_of(connection, [ids[row] for row in differing])
            self._report.unchanged += int((wanted & same & rows["live"]).sum())
            for row in differing:
                relabel[row] = self._relabels(
                    pasts[ids[row]], texts[row], names[row], rows["live"][row]
                )
            wanted &= relabel | ~is_known
        return take(rows | {"relabel": relabel}, wanted)

    def _last_of_each_id(self, rows: Rows) -> Any:
        ids, texts, live = rows["id"], rows["text"], rows["live"]
        wanted = np.ones(len(ids), bool)
        for row in np.flatnonzero(rows["key"][1:] == rows["key"][:-1])[::-1].tolist():
            if ids[row] != ids[row + 1]:
                continue
            if live[row] and live[row + 1] and texts[row] != texts[row + 1]:
                raise _other_text(ids[row], "comes twice, with different texts")
            # An exported comment's earlier labels stand or fall with the row after them.
            is_earlier = not live[row] and rows["label"][row] != NO_LABEL
            wanted[row] = is_earlier and wanted[row + 1]
            self._report.unchanged += bool(live[row])
        return wanted

    def _relabels(self, past: list[LedgerRow], text: str, label: str | None, live: bool) -> bool:
        last = past[-1]
        given = [(row.text, row.label) for row in past if row.label]
        if not live:
            if label is None and given:
                self._report.keep(last.id)
        elif given and all(text != known for known, _ in given):
            raise _other_text(last.id, "is known already, with a different text")
        elif (text, label) in given or any(row.at is not None for row in past):
            self._report.keep(last.id)
        else:
            self._relabelled.add(last.id)
            return True
        return False

    def _write(self, rows: Rows, order: ordering.Shuffled) -> None:
        columns = {
            "position": order.place(rows),
            "key": rows["key"],
            "id": rows["id"],
            "imported": np.full(len(rows["id"]), self._report.number),
            "label": self._names(rows),
            "text": np.where(rows["label"] == NO_LABEL, None, rows["text"]),  # type: ignore[call-overload]
        }
        if not rows["live"].all():
            columns["live"] = rows["live"]
        if rows["at"].any():
            columns["at"] = np.where(rows["at"], rows["at"], None)  # type: ignore[call-overload]
        texts, given, positions = (
            columns[name][rows["live"]].tolist() for name in ("text", "label", "position")
        )
        if rows["relabel"].any():
            self._head_start.drop()
        self._head_start.add(unescape_all(texts), given, positions)
        values = {name: column.tolist() for name, column in columns.items()}
        with self._database.writing() as connection:
            self._database.insert(connection, labels, values)
        self._report.added += len(texts)

    def _names(self, rows: Rows) -> Any:
        return np.array([*self.names, None], object)[rows["label"]]  # NO_LABEL is the last

    def _begin(self, order: ordering.Shuffled, settings: Settings) -> None:
        self._head_start.branch(settings)
        with editing(self._database) as edit:
            edit.admit(self.labels, self.longest_text)
            number = (edit.connection.scalar(select(func.max(imports.c.number))) or 0) + 1
            row = {"number": number, "name": escape(self._name), "at": time.time()}
            edit.connection.execute(imports.insert().values(published=False, **row))
            order.reserve(edit, number)
        self._report.number = number
        self._head_start.begin_at(order.first)

    def _reveal(self, edit: Edit, first: int) -> None:
        report, connection = self._report, edit.connection
        edit.reserve(1)
        edit.rewind(first)
        edit.admit(self.labels, self.longest_text)
        self._yield_to_people(edit)
        this = imports.update().where(imports.c.number == report.number)
        connection.execute(this.values(published=True, labels=report.added))
        for keys in in_pages(keys_of(self._relabelled).tolist()):
            edit.settle(labels.c.key.in_(keys))
        report.relabelled = len(self._relabelled)
        report.added -= report.relabelled
        labelled = exists().where(labels.c.key == queue.c.key, labels.c.id == queue.c.id, is_live)
        connection.execute(queue.delete().where(labelled))
        self._head_start.confirm(edit)

    def _yield_to_people(self, edit: Edit) -> None:
        """Drops the rows of comments that were labelled, undone or forgotten in the meantime."""
        meanwhile = select(labels.c.id).where(
            labels.c.position > self._checked_at, labels.c.imported.is_(None)
        )
        for ids in in_pages(sorted(set(edit.connection.scalars(meanwhile)))):
            mine = labels.c.key.in_(keys_of(ids).tolist()) & labels.c.id.in_(ids)
            mine &= labels.c.imported == self._report.number
            dropped = select(labels.c.id).where(mine).distinct()
            for id in edit.connection.scalars(dropped).all():
                self._report.keep(id)
                self._report.added -= 1
            self._relabelled.difference_update(ids)
            if edit.connection.execute(labels.update().where(mine).values(BLANK)).rowcount:
                edit.note_erasure()
                self._head_start.drop()


def _other_text(id: str, fault: str) -> InvalidInput:
    return InvalidInput(
        f"the id {id!r} {fault}. If two files number their comments separately,"
        " learn each with its own --source NAME"
    )


def undo_import(database: Database, number: int | None) -> int:
    """Takes back an import, by default the latest, and returns how many labels it had brought."""
    which = select(imports).where(imports.c.published).order_by(imports.c.number.desc())
    with database.exclusively():
        with editing(database) as edit:
            rows = edit.connection.execute(which).all()
            found = next((row for row in rows if number in (None, row.number)), None)
            if found is None:
                raise InvalidInput(f"there is no import {'to undo' if number is None else number}")
            its_rows = labels.c.imported == found.number
            edit.reserve(1)
            first = select(func.min(labels.c.position)).where(its_rows)
            edit.rewind(edit.connection.execute(first).scalar_one())
            this = imports.update().where(imports.c.number == found.number)
            edit.connection.execute(this.values(published=False))
            edit.settle(~labels.c.live)
        sweep(database)
    return int(found.labels)


def sweep(database: Database) -> None:
    """Erases imports that were undone or never finished. The caller holds the exclusive lock."""
    unpublished = select(imports.c.number).where(~imports.c.published)
    with database.reading() as connection:
        if connection.scalar(unpublished) is None:
            return
    with database.writing() as connection:
        connection.execute(labels.delete().where(labels.c.imported.in_(unpublished)))
    database.compact()
    with editing(database) as edit:
        edit.connection.execute(imports.delete().where(~imports.c.published))
        edit.note_erasure()
