"""The HTTP service: a thin layer over `Moderator`. It needs the `serve` extra."""

from streamnb.server.access import Tokens
from streamnb.server.app import App

__all__ = ["App", "Tokens"]
