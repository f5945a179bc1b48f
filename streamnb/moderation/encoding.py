"""How strings are digested and stored. Stores depend on all of it, so none of it may change."""

import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

# Parts the values of a column that is fetched as one string.
SEPARATOR = "\x1f"
_ESCAPE = "\x1a"
# Databases refuse NUL and lone surrogates.
_UNSTORABLE = re.compile(rf"[\x00{_ESCAPE}{SEPARATOR}\ud800-\udfff]")
_ESCAPED = re.compile(rf"{_ESCAPE}([0-9a-f]{{4}})")


def digest(string: str) -> int:
    try:
        return xxh3_64_intdigest(string.encode())  # quicker without an error handler
    except UnicodeEncodeError:
        return xxh3_64_intdigest(string.encode("utf-8", "surrogatepass"))


def digests(strings: Iterable[str]) -> NDArray[np.uint64]:
    strings = list(strings)
    try:
        return np.fromiter(map(xxh3_64_intdigest, map(str.encode, strings)), np.uint64)
    except UnicodeEncodeError:
        return np.fromiter(map(digest, strings), np.uint64)


def id_for(text: str) -> str:
    """The id of a comment that was checked without one."""
    return f"{digest(text):016x}"


def keys_of(ids: Iterable[str]) -> NDArray[np.int64]:
    """The numbers by which comments are indexed, and by which an import is ordered."""
    return (digests(ids) >> 1).view(np.int64)


def escape(text: str) -> str:
    return _UNSTORABLE.sub(lambda match: f"{_ESCAPE}{ord(match[0]):04x}", text)


def unescape(stored: str) -> str:
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), stored)


def escape_all(texts: list[str]) -> list[str]:
    try:
        joined = b"".join(map(str.encode, texts))
    except UnicodeEncodeError:
        return list(map(escape, texts))
    if any(byte in joined for byte in (0, ord(_ESCAPE), ord(SEPARATOR))):
        return list(map(escape, texts))
    return texts


def unescape_all(stored: list[str]) -> list[str]:
    return [unescape(text) if _ESCAPE in text else text for text in stored]


def split(joined: str) -> list[str]:
    """The texts of a column that was fetched as one string."""
    stored = joined.split(SEPARATOR)
    return unescape_all(stored) if _ESCAPE in joined else stored
