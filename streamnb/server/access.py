"""Who may do what. There are no cookies, so a browser has nothing that another site could use."""

import os
import secrets
from collections.abc import Mapping
from enum import IntEnum
from hmac import compare_digest
from pathlib import Path
from urllib.parse import unquote_to_bytes

from starlette.types import Scope


class Role(IntEnum):
    ANYONE = 0
    READER = 1  # may only score
    MODERATOR = 2


class Tokens:
    def __init__(self, token: str, read_token: str | None = None) -> None:
        if not token:
            raise ValueError("the token must not be empty")
        if token == read_token:
            raise ValueError("the read token must differ from the token, or it could label too")
        self._roles = [(os.fsencode(token), Role.MODERATOR)]
        if read_token:
            self._roles.append((os.fsencode(read_token), Role.READER))

    def role_of(self, presented: bytes) -> Role:
        for token, role in self._roles:
            if compare_digest(presented, token):
                return role
        return Role.ANYONE


def bearer_token(headers: Mapping[bytes, bytes]) -> bytes:
    scheme, _, token = headers.get(b"authorization", b"").partition(b" ")
    return token.strip() if scheme.lower() == b"bearer" else b""


def google_key(scope: Scope, headers: Mapping[bytes, bytes]) -> bytes:
    for parameter in scope["query_string"].split(b"&"):
        if parameter.startswith(b"key="):
            # A plus sign stays one: people paste base64 tokens into addresses unescaped.
            return unquote_to_bytes(parameter.removeprefix(b"key="))
    return headers.get(b"x-goog-api-key", b"")


def token_kept_in(path: Path) -> str:
    """The token in a file, which is made, private to its owner, if it is missing."""
    with open(path, "a+", encoding="utf-8", opener=_open_privately) as file:
        if not file.tell():
            print(secrets.token_hex(24), file=file, flush=True)
        # Two servers that start at once may each add a line. Both then take the first.
        file.seek(0)
        return file.readline().strip()


def _open_privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
