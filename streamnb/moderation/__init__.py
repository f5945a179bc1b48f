"""Moderating a live stream: the ledger of labels, the policy and the review queue."""

from streamnb.moderation.errors import InvalidInput, StoreError, StoreUnavailable
from streamnb.moderation.limits import normalise_label

__all__ = ["InvalidInput", "StoreError", "StoreUnavailable", "normalise_label"]
