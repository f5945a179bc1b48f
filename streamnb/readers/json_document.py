"""JSON documents, streamed: an array of comments, or a chat export with one inside it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import ijson

from streamnb.readers.columns import Rows, matches
from streamnb.readers.errors import ReadError
from streamnb.readers.options import Options
from streamnb.readers.records import Fields, Record, require_object
from streamnb.readers.source import LONGEST_LINE, Source

DEEPEST_NESTING = 200
# Without `use_float`, a number of thousands of digits crashes ijson's C parser.
SETTINGS = {"multiple_values": True, "use_float": True}


def read(source: Source, options: Options) -> Iterator[Rows]:
    prefix = find_comments(source.look_ahead(), options)
    fields = None
    for found in _parse(source.chunks(), lambda out: ijson.items_coro(out, prefix, **SETTINGS)):
        numbers, records = [], []
        for line, item in found:
            record = _record(item, line)
            # Telegram lists joins, pins and calls among the messages.
            if record.get("type") != "service":
                numbers.append(line)
                records.append(record)
        if records:
            fields = fields or Fields(records, options)
            yield fields.pick_from(numbers, records)


def holds_comments(document: str, options: Options) -> bool:
    return find_comments([document], options, guess=False) != ""


def find_comments(chunks: Iterable[str], options: Options, guess: bool = True) -> str:
    """ijson's prefix for the records: the first array whose objects have a text.

    Failing that, a guess at any array of objects lets the error list their fields.
    """
    arrays: list[str] = []
    first_array, has_own_text, tried = None, False, set()
    for events in _parse(_start_of(chunks), lambda out: ijson.parse_coro(out, **SETTINGS), 1 << 12):
        for line, (prefix, event, _) in events:
            if prefix.count(".") > DEEPEST_NESTING:
                raise ReadError("the JSON is nested too deeply", line)
            if event == "start_array":
                arrays.append(f"{prefix}.item".removeprefix("."))
                if not prefix:
                    return "item"
            elif event == "end_array":
                arrays.pop()
            elif event == "start_map" and arrays and guess:
                first_array = first_array or arrays[0]
            elif event == "end_map" and not prefix:
                return "" if has_own_text else first_array or ""
            elif event == "string" and prefix not in tried:
                tried.add(prefix)
                array = arrays[-1] if arrays else ""
                if _is_text(prefix.removeprefix(array).removeprefix("."), array, options):
                    if array:
                        return array
                    has_own_text = True
    return first_array or ""


def _is_text(field: str, array: str, options: Options) -> bool:
    """An array of bare strings is named for them, as in {"comments": ["hi"]}."""
    name = field or array.removesuffix(".item").rpartition(".")[2]
    return bool(matches([name], "text", options.text))


def _record(item: Any, line: int) -> Record:
    return {"text": item} if isinstance(item, str) else require_object(item, line)


def _start_of(chunks: Iterable[str]) -> Iterator[str]:
    length = 0
    for chunk in chunks:
        length += len(chunk)
        if length > LONGEST_LINE:
            raise ReadError(
                f"found no list of comments in the first {LONGEST_LINE:,} characters. "
                "Name the field that holds a comment's text with --text."
            )
        yield chunk


def _parse(
    chunks: Iterable[str], start: Callable[[Any], Any], step: int = LONGEST_LINE
) -> Iterator[list[tuple[int, Any]]]:
    """What ijson makes of each chunk. It counts no lines, so it is given one at a time."""
    out = ijson.sendable_list()
    parser, line = start(out), 1
    try:
        for chunk in chunks:
            for at in range(0, len(chunk), step):
                found = []
                for piece in chunk[at : at + step].encode(errors="replace").splitlines(True):
                    parser.send(piece)
                    if out:
                        found += [(line, item) for item in out]
                        out.clear()
                    line += piece.endswith(b"\n")
                yield found
        parser.close()
    except UnicodeError:
        raise ReadError("a \\u escape gives only the second half of a character", line) from None
    except ijson.JSONError as error:
        reason = error.args[0] if error.args else ""
        reason = reason.decode(errors="replace") if isinstance(reason, bytes) else str(reason)
        raise ReadError(f"not valid JSON ({reason.splitlines()[0].rstrip('.')})", line) from None
