"""`streamnb undo`"""

from typing import Annotated

from typer import Argument, BadParameter, Option

from streamnb.cli import options
from streamnb.cli.by_id import change_each
from streamnb.cli.store import open_store
from streamnb.cli.terminal import counted, say

EXAMPLES = ["streamnb undo c17 c18", "streamnb undo --import 2", "streamnb undo --last-import"]


def undo(
    ids: Annotated[
        list[str] | None, Argument(metavar="ID", help="The ids of labelled comments.")
    ] = None,
    store: options.Store = options.DEFAULT_STORE,
    number: Annotated[
        int | None,
        Option("--import", metavar="NUMBER", help="Take back a whole import; info lists them."),
    ] = None,
    last_import: Annotated[
        bool, Option("--last-import", help="Take back the latest import.")
    ] = False,
) -> None:
    """Take back a comment's last label, so that an earlier one returns, or a whole import."""
    if bool(ids) + (number is not None) + last_import != 1:
        raise BadParameter("give ids, --import NUMBER or --last-import, and only one of them")
    with open_store(store) as moderator:
        if ids:
            change_each(moderator, moderator.undo, ids, "Undid the last label of")
        else:
            labels = moderator.undo_import(number)
            moderator.sync()
            say(f"Undid an import of {counted(labels, 'label')}.")
