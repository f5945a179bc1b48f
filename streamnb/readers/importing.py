"""Files go into a Moderator's store as one import: all of them, or nothing."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from streamnb.moderation import InvalidInput, normalise_label
from streamnb.readers import exports
from streamnb.readers.clean import lack_of_clean
from streamnb.readers.errors import ReadError
from streamnb.readers.inputs import Input
from streamnb.readers.reader import Batch, Reader

if TYPE_CHECKING:
    from streamnb.moderation import Moderator
    from streamnb.moderation.importing import Import, ImportReport

NAMED_FILES = 5


def import_files(
    moderator: "Moderator",
    reader: Reader,
    *,
    namespace: str | None = None,
    clean: str | None = None,
    on_read: Callable[[int], object] = lambda comments: None,
    on_stored: Callable[[int, int], object] | None = None,
) -> "ImportReport":
    """`namespace` keeps these ids apart from other files'. `clean` becomes the store's setting."""
    with moderator.start_import(namespace or _name(reader)) as staged:
        stage = _Stage(staged, reader, namespace, on_read)
        for input in reader.inputs:
            stage.add(input)
        if not stage.comments:
            raise ReadError(" ".join(["found no labelled comments.", *reader.skipped.describe()]))
        if clean is not None:
            known = staged.labels | moderator.status().labels.keys()
            _refuse_to_lose_clean(normalise_label(clean), staged.clean, known)
        return staged.publish(clean, on_stored)


@dataclass
class _Stage:
    staged: "Import"
    reader: Reader
    namespace: str | None
    on_read: Callable[[int], object]
    comments: int = 0

    def add(self, input: Input) -> None:
        with self.reader.open(input) as source:
            if input.label is not None or not exports.is_export(source, self.reader.options):
                self._add_batches(self.reader.batches(input, source), input)
                return
            for records, edited in exports.read(source):
                self.staged.add_records(records, self.namespace)
                self._count(len(records))
                self._add_batches(self.reader.comments([edited], input), input)

    def _add_batches(self, batches: Iterable[Batch], input: Input) -> None:
        for batch in batches:
            self.staged.add(
                batch.texts, batch.labels, batch.ids, source=input.source, namespace=self.namespace
            )
            self._count(len(batch.texts))

    def _count(self, comments: int) -> None:
        self.comments += comments
        self.on_read(self.comments)


def _name(reader: Reader) -> str:
    names = [input.name for input in reader.inputs]
    return ", ".join(names[:NAMED_FILES]) + ", ..." * (len(names) > NAMED_FILES)


def _refuse_to_lose_clean(new: str, old: str, labels: set[str]) -> None:
    """A mistyped --clean would turn every clean comment into a bad one."""
    if new not in labels and old in labels:
        raise InvalidInput(lack_of_clean(new, labels)[0])
