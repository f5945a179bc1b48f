"""Moderating a live stream: the ledger of labels, the policy and the review queue."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from streamnb.moderation.encoding import id_for
from streamnb.moderation.errors import InvalidInput, StoreError, StoreUnavailable
from streamnb.moderation.limits import normalise_label

if TYPE_CHECKING:
    from streamnb.moderation.moderator import Moderator
    from streamnb.moderation.verdict import Verdict

__all__ = [
    "InvalidInput",
    "Moderator",
    "StoreError",
    "StoreUnavailable",
    "Verdict",
    "id_for",
    "normalise_label",
]


def __getattr__(name: str) -> Any:
    # These two bring in SQLAlchemy and River, which the other names do not need.
    if name in ("Moderator", "Verdict"):
        return getattr(import_module(f"{__name__}.{name.lower()}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
