"""Opening a store, and saying when its model cannot yet be trusted."""

from typing import TYPE_CHECKING

from streamnb.cli.terminal import note
from streamnb.readers.clean import lack_of_clean

if TYPE_CHECKING:
    from streamnb.moderation import Moderator


def open_store(store: str, create: bool = False) -> "Moderator":
    from streamnb.moderation import Moderator

    return Moderator.open(store, create=create)


def note_readiness(moderator: "Moderator") -> None:
    status = moderator.status()
    for each in lack_of_clean(moderator.settings.clean, status.labels):
        note(each)
    if not status.ready:
        note(
            "The model is not ready: it needs more labels, both clean and not. "
            "Until then it allows every comment that nobody has labelled."
        )
