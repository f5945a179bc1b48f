"""The label that people gave to each very text, where they agree."""

import numpy as np
from numpy.typing import NDArray

from streamnb.moderation.encoding import digest, digests
from streamnb.moderation.tally import Tally, tagged


class Precedents:
    """Knows texts by their digests. Space around a text is no part of it."""

    def __init__(self) -> None:
        self.tally = Tally()
        self.labels: list[str | None] = [None]  # by tag

    def add(self, texts: list[str], labels: list[str]) -> None:
        self.tally.add(self._keys(texts, labels))

    def discard(self, text: str, label: str) -> None:
        self.tally.discard(self._keys([text], [label])[0])

    def of(self, text: str) -> str | None:
        label: str | None = self.labels[self.tally.sole_tag(digest(text.strip()))]
        return label

    def of_many(self, texts: list[str]) -> NDArray[np.object_]:
        tags = self.tally.sole_tags(digests(map(str.strip, texts)))
        labels: NDArray[np.object_] = np.array(self.labels, object)[tags]
        return labels

    def _keys(self, texts: list[str], labels: list[str]) -> NDArray[np.uint64]:
        self.labels += sorted(set(labels).difference(self.labels))
        tag_of = {label: tag for tag, label in enumerate(self.labels)}
        keys: NDArray[np.uint64] = tagged(
            digests(map(str.strip, texts)), list(map(tag_of.__getitem__, labels))
        )
        return keys
