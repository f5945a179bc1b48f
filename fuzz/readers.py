"""Any file gives comments or a `ReadError`. An input's first two bytes say how it is read."""

import gzip
import io
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import openpyxl
import pyarrow as pa
from pyarrow import parquet

from streamnb.readers import FORMATS, Input, Options, Reader, ReadError, source

SUFFIXES = [".txt", ".csv", ".tsv", ".json", ".jsonl", ".xlsx", ".parquet", ".csv.gz"]
OPTIONS = [
    Options(),
    Options(labelled=False),
    Options(text="2", label="1", id="3"),
    Options(text="a.b", label="x,y"),
    Options(encoding="utf-16"),
    Options(encoding="cp1252"),
    *[Options(format=name) for name in FORMATS],
]
TEXT_FILES = [
    (".csv", 'A title\n\nid,Text,label\n1,"a, ""b""\nc",ok\n2,,spam\r\n'),
    (".csv", "\ufeffsep=;\ncomment;toxic;insult;x;y\nhello there;0;1.0;true;0\n"),
    (".tsv", 'ham\tsay "hi" to them\t1\nspam\tfree cash now\t2\n'),
    (".txt", "__label__ok hello there\n\n__label__a __label__b bye\n"),
    (".jsonl", '{"id": 1.0, "text": "\\ud83d", "label": true}\n{"text": null, "label": [NaN]}\n'),
    (".jsonl", '{"a": {"b": "hi"}, "x": 1, "y": 0, "body": "[deleted]", "label": -1e3}\n'),
    (".json", '[{"id": "a", "text": "hi", "label": 0},\n"bare"]'),
    (".json", '{"messages": [{"type": "message", "text": ["a", {"text": "b"}], "label": "ok"}]}'),
    (".json", '{"items": [{"snippet": {"textOriginal": "a"}, "message": {"body": "b"}}]}'),
]


def seeds() -> list[bytes]:
    files = [(suffix, text.encode()) for suffix, text in TEXT_FILES]
    files.append((".csv.gz", gzip.compress(files[0][1], mtime=0)))
    table, sheet, book = io.BytesIO(), io.BytesIO(), openpyxl.Workbook()
    parquet.write_table(pa.table({"id": [1], "text": ["hi"], "label": [0.0]}), table)
    for row in ["text", "label"], ["hi", 1]:
        book.active.append(row)
    book.save(sheet)
    files += [(".parquet", table.getvalue()), (".xlsx", sheet.getvalue())]
    return [bytes([SUFFIXES.index(suffix), way]) + file for suffix, file in files for way in (0, 1)]


def check(data: bytes) -> None:
    suffix, way = data[:2].ljust(2, b"\0")
    options = OPTIONS[way % len(OPTIONS)]
    # Small chunks make a small file cross the boundaries between blocks.
    chunks = patch.object(source, "CHUNK_BYTES", 32 if way & 128 else source.CHUNK_BYTES)
    with chunks, tempfile.TemporaryDirectory() as folder, suppress(ReadError):
        path = Path(folder, "comments" + SUFFIXES[suffix % len(SUFFIXES)])
        path.write_bytes(data[2:])
        for batch in Reader([Input(str(path))], options):
            assert len(batch.ids) == len(batch.texts)
            assert len(batch.labels) == len(batch.texts) * options.labelled
            assert all(type(each) is str for each in batch.texts + batch.labels)
