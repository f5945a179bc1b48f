"""JSON for programs, on standard output: UTF-8 whatever the locale, and safe to show."""

import json
import re
import sys
from collections.abc import Sequence

import msgspec

# In UTF-8, the characters of `terminal.UNPRINTABLE` that JSON allows unescaped.
_UNPRINTABLE = re.compile(rb"\x7f|\xc2[\x80-\x9f]|\xe2\x80[\xa8-\xae]|\xe2\x81[\xa6-\xa9]")
_encoder = msgspec.json.Encoder()


def encode_lines(records: Sequence[object]) -> bytes:
    try:
        lines = _encoder.encode_lines(records)
    except UnicodeEncodeError:  # Half an emoji, which only an escape can write.
        return "".join(json.dumps(each, default=_fields) + "\n" for each in records).encode()
    if lines.isascii() and b"\x7f" not in lines:
        return lines
    return _UNPRINTABLE.sub(lambda found: rb"\u%04x" % ord(found[0].decode()), lines)


def write(data: bytes) -> None:
    # Under `python -u` the stream is raw, and may take only a part.
    while data := data[sys.stdout.buffer.write(data) :]:
        pass
    sys.stdout.buffer.flush()


def write_json(value: object) -> None:
    """One value, indented for a terminal and on one line for a pipe."""
    line = encode_lines([value])
    write(msgspec.json.format(line) + b"\n" if sys.stdout.isatty() else line)


def _fields(record: msgspec.Struct) -> dict[str, object]:
    return msgspec.structs.asdict(record)
