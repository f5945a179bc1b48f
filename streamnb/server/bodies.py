"""JSON in and out, within the limits.

msgspec refuses half of a surrogate pair, which is what JavaScript sends for a comment that was cut
in the middle of an emoji. Such a comment still needs its verdict, so `json` takes over there.
"""

import json
from collections.abc import Callable, Mapping
from typing import Any

import msgspec
import numpy as np
from starlette.types import Receive

from streamnb.server.errors import Refusal
from streamnb.server.limits import MAX_BODY_BYTES, MAX_NESTING

TOO_LARGE = f"a request's body may have {MAX_BODY_BYTES:,} bytes"

_BRACKETS_AS_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_ALL_BUT_STRUCTURE = bytes(set(range(256)) - set(b'[{]}"'))
_encode = msgspec.json.Encoder().encode


async def read_body(headers: Mapping[bytes, bytes], receive: Receive) -> bytes:
    if int(headers.get(b"content-length", 0)) > MAX_BODY_BYTES:
        raise Refusal(413, TOO_LARGE)
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise Refusal(400, "the connection closed before the body's end")
        chunk: bytes = message.get("body", b"")
        if len(body) + len(chunk) > MAX_BODY_BYTES:
            raise Refusal(413, TOO_LARGE)
        if not message.get("more_body"):
            return bytes(body + chunk) if body else chunk
        body += chunk


def decoder_for(kind: Any) -> Callable[[bytes], Any]:
    """Reads a body as a `kind`, whose `tidy`, if it has one, sees the plain JSON first."""
    tidy = getattr(kind, "tidy", None)
    quickly = msgspec.json.Decoder(Any if tidy else kind).decode

    def decode(body: bytes) -> Any:
        if is_too_deep(body):
            raise Refusal(400, f"JSON may be nested {MAX_NESTING} levels deep")
        try:
            try:
                value = quickly(body)
                if not tidy:
                    return value
            except msgspec.ValidationError:
                raise
            except msgspec.DecodeError:
                value = json.loads(body.decode("utf-8-sig"))
            return msgspec.convert(tidy(value) if tidy else value, kind)
        except msgspec.ValidationError as error:
            raise Refusal(400, str(error)) from None
        except ValueError as error:
            raise Refusal(400, f"the body is not JSON in UTF-8: {error}") from None

    return decode


def is_too_deep(body: bytes) -> bool:
    if body.count(b"[") + body.count(b"{") <= MAX_NESTING:
        return False
    unescaped = body.replace(b"\\\\", b"").replace(b'\\"', b"")
    structure = unescaped.translate(_BRACKETS_AS_STEPS, _ALL_BUT_STRUCTURE)
    outside_strings = b"".join(structure.replace(b'""', b"").split(b'"')[::2])
    return bool(np.frombuffer(outside_strings, np.int8).cumsum().max(initial=0) > MAX_NESTING)


def encode(value: object) -> bytes:
    try:
        return _encode(value)
    except UnicodeEncodeError:
        return json.dumps(msgspec.to_builtins(value)).encode()
