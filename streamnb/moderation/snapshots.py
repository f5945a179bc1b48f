"""A state, kept in the store so that it opens quickly. It is only a cache of the ledger."""

import io
import json
from collections import Counter
from dataclasses import fields
from typing import Any, cast

import numpy as np
from sqlalchemy import select
from xxhash import xxh3_64_digest, xxh3_64_hexdigest

from streamnb.models import ModelFileError, StreamNB, from_bytes
from streamnb.moderation.database import Database
from streamnb.moderation.errors import StoreError
from streamnb.moderation.ledger import Head, Page, rewound
from streamnb.moderation.record import TrackRecord
from streamnb.moderation.schema import snapshots
from streamnb.moderation.settings import Settings
from streamnb.moderation.state import State

VERSION = 1
PART_BYTES = 1 << 24
_CHECKSUM = 8  # bytes, at the end
_SAMPLE = Page(
    [
        f"Sample {n % 7} of w0rds, {'abcde'[n % 5] * 4} 样本 http://{n % 3}.example"
        for n in range(60)
    ],
    ["abc"[n * n % 11 % 3] for n in range(60)],
    0,
)


def recipe(settings: Settings) -> str:
    """Differs wherever the same labels would give another state.

    The model is identified by what it makes of a sample, so that no change to it can be missed.
    """
    state = State(settings)
    state.learn(_SAMPLE)
    behaviour = xxh3_64_hexdigest(state.predict(_SAMPLE.texts)[1].tobytes())
    return f"{VERSION} {behaviour} {settings.learning}"


def load(database: Database, head: Head) -> State | None:
    """The stored state, unless it is missing, damaged or outdated."""
    query = select(snapshots.c.part, snapshots.c.data).where(
        snapshots.c.recipe == recipe(head.settings), snapshots.c.position <= head.position
    )
    try:
        with database.reading() as connection:
            data = b"".join(part for _, part in sorted(connection.execute(query).all()))
        return _decode(data, head.settings)
    except (StoreError, ModelFileError, KeyError, TypeError):
        return None


def save(database: Database, state: State, settings: Settings) -> None:
    data = _encode(state)
    parts = [data[at : at + PART_BYTES] for at in range(0, len(data), PART_BYTES)]
    columns: dict[str, Any] = {
        "position": [state.position] * len(parts),
        "recipe": [recipe(settings)] * len(parts),
        "part": range(len(parts)),
        "data": parts,
    }
    with database.writing() as connection:
        # Labels taken back since the state was learned must not return to the store in it.
        back_to = rewound(connection, state.as_of)
        if back_to is None or back_to > state.position:
            connection.execute(snapshots.delete())
            database.insert(connection, snapshots, columns)


def _encode(state: State) -> memoryview:
    keys, counts = state.precedents.tally.items()
    file = io.BytesIO()
    np.savez(
        file,
        header=json.dumps([state.position, state.labels, state.precedents.labels]),
        model=np.frombuffer(state.model.to_bytes(), np.uint8),
        keys=keys,
        counts=counts,
        **vars(state.record),
    )
    file.write(xxh3_64_digest(file.getbuffer()))
    return file.getbuffer()


def _decode(data: bytes, settings: Settings) -> State | None:
    if xxh3_64_digest(memoryview(data)[:-_CHECKSUM]) != data[-_CHECKSUM:]:
        return None
    state = State(settings)
    with np.load(io.BytesIO(data)) as arrays:
        state.position, labels, state.precedents.labels = json.loads(arrays["header"].item())
        state.labels = Counter(labels)
        state.model = cast(StreamNB, from_bytes(arrays["model"].tobytes()))
        state.precedents.tally.update(arrays["keys"], arrays["counts"])
        for field in fields(TrackRecord):
            array = arrays[field.name]
            setattr(state.record, field.name, array if array.ndim else array.item())
    return state
