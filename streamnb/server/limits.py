"""How much one request may bring. Ids and labels have the ledger's own limits."""

from typing import Annotated

from msgspec import Meta

MAX_HEAD_BYTES = 64 * 1024
MAX_BODY_BYTES = 4 * 1024 * 1024
MAX_NESTING = 64
MAX_BATCH = 1000
MAX_TEXT_LENGTH = 100_000

Text = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH)]
BATCH = Meta(max_length=MAX_BATCH)
Probability = Annotated[float, Meta(ge=0, le=1)]
PageSize = Annotated[int, Meta(ge=1, le=MAX_BATCH)]
