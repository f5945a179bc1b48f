"""`streamnb export`"""

from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

from streamnb.cli import options
from streamnb.cli.json_output import encode_lines, write
from streamnb.cli.outputs import require_writable
from streamnb.cli.store import open_store
from streamnb.cli.terminal import note

EXAMPLES = [
    "streamnb export > labels.jsonl",
    "streamnb export --all | gzip > backup.jsonl.gz",
    "streamnb export --model chat.model",
]
BATCH_ROWS = 1024


def export(
    store: options.Store = options.DEFAULT_STORE,
    everything: Annotated[
        bool, Option("--all", help="Add the settings, earlier labels and tombstones.")
    ] = False,
    model: Annotated[
        Path | None, Option(metavar="FILE", help="Save the model instead, for streamnb.load.")
    ] = None,
) -> None:
    """Write a store's labels as JSON Lines, in order. `learn` reads them back."""
    if model and everything:
        raise BadParameter("--all is for the labels, so it does not go with --model")
    if model:
        require_writable(model, [store])
    with open_store(store) as moderator:
        if model:
            moderator.sync()
            moderator.model.save(model)
            note(f"Wrote {model}.", "green")
            return
        records = moderator.export(everything)
        while batch := list(islice(records, BATCH_ROWS)):
            write(encode_lines(batch))
