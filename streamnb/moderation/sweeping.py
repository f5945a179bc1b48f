"""Taking an import back, and erasing the rows of one that was taken back or never finished."""

from sqlalchemy import func, select

from streamnb.moderation.database import Database
from streamnb.moderation.edits import editing
from streamnb.moderation.errors import InvalidInput
from streamnb.moderation.schema import imports, labels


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
