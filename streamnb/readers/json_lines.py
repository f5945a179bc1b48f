"""JSON Lines: an object a line."""

import json
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any

import msgspec

from streamnb.readers.columns import Rows
from streamnb.readers.errors import ReadError
from streamnb.readers.options import Options
from streamnb.readers.records import Fields, Record, has_text, require_object
from streamnb.readers.source import Source

Block = tuple[Sequence[int], list[str]]

MOST_HELD_BACK = 20

_objects = msgspec.json.Decoder(Record)


def read(source: Source, options: Options) -> Iterator[Rows]:
    picker = None
    for numbers, lines in _start_with_sample(source.lines(), options):
        if picker and (rows := picker.pick(numbers, lines)):
            yield rows
            continue
        for parsed, records in parse(numbers, lines):
            picker = picker or _Picker(Fields(records, options))
            yield picker.fields.pick_from(parsed, records)


def parse(numbers: Sequence[int], lines: list[str]) -> Iterator[tuple[Sequence[int], list[Record]]]:
    """A block's records with their lines. Those before a malformed line come before its error."""
    records, failure = _decode_all(_objects, lines), None
    try:
        for place in range(len(records), len(lines)):
            records.append(parse_line(lines[place], numbers[place]))
    except ReadError as error:
        failure = error
    if records:
        yield numbers[: len(records)], records
    if failure:
        raise failure


def _start_with_sample(blocks: Iterator[Block], options: Options) -> Iterator[Block]:
    """A live feed may open with events that have no text, so they wait for one that has."""
    numbers: list[int] = []
    lines: list[str] = []
    for block in blocks:
        numbers += block[0]
        lines += block[1]
        if len(lines) >= MOST_HELD_BACK or has_text(next(parse(*block))[1], options):
            break
    if lines:
        yield numbers, lines
    yield from blocks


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

    def pick(self, numbers: Sequence[int], lines: list[str]) -> Rows | None:
        rows = self._decoder and _decode_all(self._decoder, lines)
        if not rows:
            return None
        return self.fields.pick(numbers, lambda key: list(map(attrgetter(self._slots[key]), rows)))


def _decode_all(decoder: msgspec.json.Decoder[Any], lines: list[str]) -> list[Any]:
    """A value for each line, or nothing if the lines need a closer look."""
    try:
        return list(map(decoder.decode, lines))
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return []
