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
    """`namespace` keeps these ids apart from other files'.

    `clean` is these files' word for acceptable comments. It becomes the store's, unless the store
    has clean labels already: then those comments are stored under its own word.
    """
    known, current = moderator.status().labels.keys(), moderator.settings.clean
    given = None if clean is None else normalise_label(clean)
    renamed = {given: current} if given and given != current and current in known else {}
    with moderator.start_import(namespace or _name(reader)) as staged:
        stage = _Stage(staged, reader, namespace, renamed, on_read)
        for input in reader.inputs:
            stage.add(input)
        if not stage.comments:
            raise ReadError(" ".join(["found no labelled comments.", *reader.skipped.describe()]))
        # Every other label counts as bad, so a file's own word for clean would poison the store.
        labels = reader.labels or staged.labels
        unvouched = len(labels) > 1 and labels - known and not (given or staged.settings)
        if (unvouched or (renamed and reader.labels)) and (
            lack := lack_of_clean(given or current, labels)
        ):
            raise InvalidInput(f"{lack[0]} If none does, give --clean {current}.")
        return staged.publish(current if renamed else given, on_stored)


@dataclass
class _Stage:
    staged: "Import"
    reader: Reader
    namespace: str | None
    renamed: dict[str, str]
    on_read: Callable[[int], object]
    comments: int = 0

    def add(self, input: Input) -> None:
        with self.reader.open(input) as source:
            if input.label is not None or not exports.is_export(source, self.reader.options):
                self._add_batches(self.reader.batches(input, source), input)
                return
            for records, edited in exports.read(source):
                for record in records if self.renamed else ():
                    if isinstance(record.get("label"), str):
                        record["label"] = self.renamed.get(record["label"], record["label"])
                self.staged.add_records(records, self.namespace)
                self._count(len(records))
                self._add_batches(self.reader.comments([edited], input), input)

    def _add_batches(self, batches: Iterable[Batch], input: Input) -> None:
        for batch in batches:
            labels = batch.labels
            if self.renamed:
                labels = list(map(self.renamed.get, labels, labels))
            self.staged.add(
                batch.texts, labels, batch.ids, source=input.source, namespace=self.namespace
            )
            self._count(len(batch.texts))

    def _count(self, comments: int) -> None:
        self.comments += comments
        self.on_read(self.comments)


def _name(reader: Reader) -> str:
    names = [input.name for input in reader.inputs]
    return ", ".join(names[:NAMED_FILES]) + ", ..." * (len(names) > NAMED_FILES)
