"""JSON objects as rows: their fields, nested ones too, are the columns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from streamnb.readers.columns import Rows, choose, matches
from streamnb.readers.errors import ReadError, excerpt
from streamnb.readers.options import Options

Record = dict[str, Any]
Path = tuple[str, ...]

DEEPEST_FIELD = 8
# YouTube gives the original text only to some callers.
STAND_INS = {"textOriginal": "textDisplay", "textDisplay": "textOriginal"}


class Fields:
    """The wanted fields, chosen from the first records."""

    def __init__(self, sample: Iterable[Record], options: Options) -> None:
        self._paths = list(dict.fromkeys(path for record in sample for path in _leaves(record)))
        names = [".".join(path) for path in self._paths]
        self._columns = choose(names, options)
        if self._columns.id is None:
            # Any field may be missing from the first records.
            self._columns = replace(self._columns, id=len(self._paths))
            self._paths.append(("id",))

    @property
    def keys(self) -> list[str]:
        """The top-level keys that `pick` asks for."""
        return sorted({self._paths[place][0] for place in self._columns.used})

    def pick(self, numbers: Sequence[int], values: Callable[[str], list[Any]]) -> Rows:
        """`values` gives each record's value for a top-level key."""

        def column(place: int) -> list[Any]:
            key, *rest = self._paths[place]
            return [_descend(value, rest) for value in values(key)] if rest else values(key)

        return self._columns.pick(numbers, column)

    def pick_from(self, numbers: Sequence[int], records: list[Record]) -> Rows:
        return self.pick(numbers, lambda key: [record.get(key) for record in records])


def has_text(records: Iterable[Record], options: Options) -> bool:
    names = [".".join(path) for record in records for path in _leaves(record)]
    return bool(matches(names, "text", options.text))


def require_object(value: Any, line: int) -> Record:
    if not isinstance(value, dict):
        raise ReadError(f"expected a JSON object, not {excerpt(value)}", line)
    return value


def _leaves(record: Record, above: Path = ()) -> Iterator[Path]:
    for key, value in record.items():
        if isinstance(value, dict) and len(above) < DEEPEST_FIELD:
            yield from _leaves(value, (*above, key))
        else:
            yield (*above, key)


def _descend(value: Any, keys: list[str]) -> Any:
    for key in keys:
        if not isinstance(value, dict):
            return None
        value = value.get(key) if key in value else value.get(STAND_INS.get(key))
    return value
