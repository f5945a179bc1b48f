"""Parquet, a batch of the wanted columns at a time."""

from collections.abc import Iterator
from typing import Any

from streamnb.extras import how_to_install
from streamnb.readers.columns import Columns, Rows, choose
from streamnb.readers.errors import ReadError
from streamnb.readers.options import Options
from streamnb.readers.source import Source

BATCH_ROWS = 8192
BUFFER_BYTES = 1 << 20


def read(source: Source, options: Options) -> Iterator[Rows]:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError:
        raise ReadError(f"reading Parquet needs pyarrow. {how_to_install('parquet')}") from None
    try:
        file = parquet.ParquetFile(source.seekable(), buffer_size=BUFFER_BYTES, pre_buffer=False)
        names = file.schema_arrow.names
        columns = choose(names, options)
        first = 1
        for batch in file.iter_batches(BATCH_ROWS, columns=[names[n] for n in columns.used]):
            yield _pick(batch, first, names, columns)
            first += len(batch)
    except (ArrowException, OSError, UnicodeError) as error:
        raise ReadError(f"not a Parquet file that can be read ({error})") from None


def _pick(batch: Any, first: int, names: list[str], columns: Columns) -> Rows:
    numbers = range(first, first + len(batch))
    return columns.pick(numbers, lambda place: batch.column(names[place]).to_pylist())
