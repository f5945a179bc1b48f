"""`streamnb forget`"""

from typing import Annotated

from typer import Argument

from streamnb.cli import options
from streamnb.cli.by_id import change_each
from streamnb.cli.store import open_store

EXAMPLES = ["streamnb forget c17 c18"]


def forget(
    ids: Annotated[list[str], Argument(metavar="ID", help="The ids of comments.")],
    store: options.Store = options.DEFAULT_STORE,
) -> None:
    """Erase comments for good: their labels, their text and what the model learned from them."""
    with open_store(store) as moderator:
        change_each(moderator, moderator.forget, ids, "Forgot")
