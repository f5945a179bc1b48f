"""The tables of a store, and the way from each earlier version of them to this one."""

from collections.abc import Callable

from sqlalchemy import (
    DDL,
    BigInteger,
    Boolean,
    Column,
    Connection,
    Double,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    event,
    inspect,
    select,
    true,
)

from streamnb.moderation.errors import StoreError
from streamnb.moderation.settings import Settings

# MIGRATIONS[n] takes a store from version n + 1 to the next. To change a table, change it below
# and append a step.
MIGRATIONS: list[Callable[[Connection], None]] = []

metadata = MetaData()
# SQLite numbers rows only for a key that is spelled INTEGER, which has 64 bits there.
_RowNumber = BigInteger().with_variant(Integer, "sqlite")

# One row. Every writer locks it first, so positions commit in order.
store = Table(
    "streamnb_store",
    metadata,
    Column("version", Integer, nullable=False),
    Column("position", BigInteger, nullable=False),
    Column("settings", Text, nullable=False),
    Column("longest_text", Integer, nullable=False, default=0),
    # The time in ns of an erasure whose text may still lie in the database's own log, or 0.
    Column("unscrubbed", BigInteger, nullable=False, default=0),
)

# Every label a comment has had; the latest is `live`. A row without text and label is a
# tombstone. Rows are appended and blanked but, short of compacting the store, never moved or
# deleted, as that strews copies of them about the file.
labels = Table(
    "streamnb_labels",
    metadata,
    Column("entry", _RowNumber, primary_key=True),
    Column("position", BigInteger, nullable=False, index=True),
    Column("key", BigInteger, nullable=False, index=True),  # a digest of `id`
    Column("id", Text, nullable=False),
    Column("live", Boolean, nullable=False, server_default=true()),
    Column("imported", Integer),  # the import's number; NULL for a label given singly
    Column("at", Double),  # when a person dealt with this one comment; imports then leave it alone
    Column("label", Text),
    Column("text", Text),
)

label_names = Table("streamnb_label_names", metadata, Column("name", Text, primary_key=True))

# An import's rows count only while it is published.
imports = Table(
    "streamnb_imports",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("published", Boolean, nullable=False),
    Column("labels", BigInteger, nullable=False, default=0),
    Column("at", Double, nullable=False),
    Column("shared_range", BigInteger),  # with `lane`, see `ordering.Interleaved`
    Column("lane", Integer),
)

# The change at `position` altered which labels are live from `back_to` on.
rewinds = Table(
    "streamnb_rewinds",
    metadata,
    Column("position", _RowNumber, primary_key=True, autoincrement=False),
    Column("back_to", BigInteger, nullable=False),
)

# What was learned from the live labels up to `position`: at most one snapshot, in parts.
snapshots = Table(
    "streamnb_snapshots",
    metadata,
    Column("position", BigInteger, nullable=False),
    Column("recipe", Text, nullable=False),
    Column("part", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
)
# Compressing a snapshot would take longer than all else, and under the write lock.
_UNCOMPRESSED = DDL("ALTER TABLE %(table)s ALTER data SET STORAGE EXTERNAL")  # type: ignore[no-untyped-call]
event.listen(snapshots, "after_create", _UNCOMPRESSED.execute_if(dialect="postgresql"))

queue = Table(
    "streamnb_queue",
    metadata,
    Column("id", Text, primary_key=True),
    Column("key", BigInteger, nullable=False),
    Column("held", Boolean, nullable=False),
    Column("at", Double, nullable=False),
    Column("family", BigInteger, nullable=False),  # shared by near-copies
    Column("sketch", Text, nullable=False),
    Column("text", Text, nullable=False),
)

# Ids forgotten while nothing of them was stored: another process may be about to queue one.
forgotten = Table(
    "streamnb_forgotten",
    metadata,
    Column("id", Text, nullable=False),
    Column("at", Double, nullable=False),
)

is_visible = labels.c.imported.is_(None) | labels.c.imported.not_in(
    select(imports.c.number).where(~imports.c.published)
)
is_live = labels.c.live & is_visible


def current_version() -> int:
    return len(MIGRATIONS) + 1


def stored_version(connection: Connection) -> int:
    """The store's version, or 0 where it has no tables yet."""
    if not inspect(connection).has_table(store.name):
        return 0
    version: int = connection.execute(select(store.c.version)).scalar_one()
    if version > current_version():
        raise StoreError("this store was written by a later release: upgrade streamnb")
    return version


def create(connection: Connection) -> None:
    metadata.create_all(connection, checkfirst=False)
    first = {"version": current_version(), "position": 0, "settings": Settings().to_json()}
    connection.execute(store.insert().values(first))


def upgrade(connection: Connection, version: int) -> None:
    for migrate in MIGRATIONS[version - 1 :]:
        migrate(connection)
    connection.execute(store.update().values(version=current_version()))
