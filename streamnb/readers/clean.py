"""What to say when none of the labels is the clean one."""

from collections.abc import Collection

from streamnb.readers.errors import excerpt

MOST_LISTED = 8


def lack_of_clean(clean: str, labels: Collection[str]) -> list[str]:
    """A note, or none if there is nothing to say."""
    if not labels or clean in labels:
        return []
    listed = ", ".join(map(excerpt, sorted(labels)[:MOST_LISTED]))
    more = ", ..." if len(labels) > MOST_LISTED else ""
    return [
        f"No comment has the clean label, {clean!r}. "
        f"If one of {listed}{more} marks acceptable comments, name it with --clean."
    ]
