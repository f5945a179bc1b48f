"""Giving labels, reading them and taking them back. An answer of 200 means that it is durable."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from streamnb.moderation.ledger import Labelled
from streamnb.server.errors import Refusal
from streamnb.server.limits import BATCH, MAX_BATCH, PageSize, Text
from streamnb.server.operations import Call, Operations

operations = Operations()


class Label(Struct):
    text: Text
    label: str | int | float | bool


class LabelWithId(Label):
    id: str | int


class Labels(Struct):
    labels: Annotated[list[LabelWithId], BATCH]


class Ids(Struct):
    ids: Annotated[list[str | int], BATCH]


class Changed(Struct):
    """How many comments the call changed."""

    changed: int


class HistoryQuery(Struct):
    before: Annotated[int, Meta(ge=1, le=2**53)] | UnsetType = UNSET
    limit: PageSize = 100


class History(Struct):
    labels: list[Labelled]


class Synced(Struct):
    position: int


@operations.add("PUT", "/v1/labels/{id}", uses_store=True)
def label(call: Call, id: str, body: Label) -> Changed:
    """Label a comment, or relabel it. The same label again changes nothing."""
    return Changed(int(call.moderator.label(id, body.text, body.label)))


@operations.add("POST", "/v1/labels", uses_store=True)
def label_many(call: Call, body: Labels) -> Changed:
    """Label many comments: all of them, or none."""
    return Changed(call.moderator.label_many((x.id, x.text, x.label) for x in body.labels))


@operations.add("POST", "/v1/labels/{id}/undo", uses_store=True)
def undo(call: Call, id: str) -> Changed:
    """Take back a comment's last label. An earlier one returns."""
    if not call.moderator.undo(id):
        raise Refusal(404, f"comment {id!r} has no label")
    return Changed(1)


@operations.add("POST", "/v1/undo", uses_store=True)
def undo_many(call: Call, body: Ids) -> Changed:
    """Take back the last label of each of these comments that has one."""
    return Changed(call.moderator.undo_many(body.ids))


@operations.add("DELETE", "/v1/labels/{id}", uses_store=True)
def forget(call: Call, id: str) -> Changed:
    """Erase a comment's labels and its text, from the review queue too."""
    if not call.moderator.forget(id):
        raise Refusal(404, f"nothing is stored of comment {id!r}")
    return Changed(1)


@operations.add("GET", "/v1/labels", uses_store=True)
def history(call: Call, query: HistoryQuery) -> History:
    """Labels, newest first, from `before` a position."""
    return History(call.moderator.history(before=query.before or None, limit=query.limit))


@operations.add("GET", "/v1/labels/{id}", uses_store=True)
def history_of(call: Call, id: str) -> History:
    """One comment's labels, newest first."""
    if not (labels := call.moderator.history(id, limit=MAX_BATCH)):
        raise Refusal(404, f"comment {id!r} has no label")
    return History(labels)


@operations.add("POST", "/v1/sync", uses_store=True)
def sync(call: Call) -> Synced:
    """Wait until the model reflects the ledger exactly, and erased text has left the disk."""
    call.moderator.sync()
    return Synced(call.moderator.status().position)
