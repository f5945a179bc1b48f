"""JSON Lines: an object a line."""

import json
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any

import msgspec

from streamnb.readers.columns import Rows
from streamnb.readers.errors import ReadError
from streamnb.readers.options import Options
from streamnb.readers.records import Fields, Record, require_object
from streamnb.readers.source import Source

_objects = msgspec.json.Decoder(Record)


def read(source: Source, options: Options) -> Iterator[Rows]:
    picker = None
    for numbers, block in source.blocks():
        if picker and (rows := picker.pick(numbers, block)):
            yield rows
            continue
        for lines, records in parse(numbers, block):
            picker = picker or _Picker(Fields(records, options))
            yield picker.fields.pick_from(lines, records)


def parse(numbers: range, block: str) -> Iterator[tuple[Sequence[int], list[Record]]]:
    """A block's records with their lines. Those before a malformed line come before its error."""
    if records := _decode_all(_objects, block):
        yield numbers, records
        return
    found, failure = {}, None
    try:
        for number, line in zip(numbers, block.split("\n"), strict=True):
            if line.strip():
                found[number] = parse_line(line, number)
    except ReadError as error:
        failure = error
    if found:
        yield list(found), list(found.values())
    if failure:
        raise failure


def parse_line(line: str, number: int) -> Record:
    """Python's parser takes what real files hold and msgspec refuses: NaN, half an emoji."""
    try:
        return require_object(json.loads(line), number)
    except json.JSONDecodeError as error:
        reason = error.msg.removesuffix(" at")
        raise ReadError(f"not valid JSON ({reason} at column {error.colno})", number) from None
    except ReadError:
        raise
    except (RecursionError, ValueError):
        raise ReadError("the JSON is nested too deeply or has a huge number", number) from None


class _Picker:
    """Decodes only the wanted keys, which is twice as quick as making dicts."""

    def __init__(self, fields: Fields) -> None:
        self.fields = fields
        self._slots = {key: f"slot{place}" for place, key in enumerate(fields.keys)}
        slots = [(slot, Any, None) for slot in self._slots.values()]
        # msgspec refuses some characters in a key. Such files are read as dicts.
        plain = all(key.isprintable() and not set(key) & set('"\\') for key in self._slots)
        keys = {slot: key for key, slot in self._slots.items()}
        row = msgspec.defstruct("Row", slots, rename=keys, gc=False) if plain else None
        self._decoder = msgspec.json.Decoder(row) if row else None

    def pick(self, numbers: range, block: str) -> Rows | None:
        rows = self._decoder and _decode_all(self._decoder, block)
        if not rows:
            return None
        return self.fields.pick(numbers, lambda key: list(map(attrgetter(self._slots[key]), rows)))


def _decode_all(decoder: msgspec.json.Decoder[Any], block: str) -> list[Any]:
    """A value for each line, or nothing if the lines need a closer look."""
    try:
        return list(map(decoder.decode, block.split("\n")))
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return []
