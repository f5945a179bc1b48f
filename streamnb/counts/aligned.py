"""Tables that start on a cache line, so that a row of two classes never straddles two.

Compiled, so that no signal handler runs between a table's move and its owner's learning of it.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.stdint import uint64_t
from numpy.typing import NDArray

LINE = 8  # cells in a cache line

Table = NDArray[np.uint64]


def zeros(rows: int, width: int) -> Table:
    memory = np.zeros(rows * width + LINE, np.uint64)
    return memory[_start(memory) :][: rows * width].reshape(rows, width)


def grown(table: Table, rows: int) -> Table:
    """Adds rows of zeros, in place if it can. No earlier view of the table may be read again."""
    memory: Any = table.base
    width, before = table.shape[1], _start(memory)
    memory.resize(rows * width + LINE, refcheck=False)
    after = _start(memory)
    if after != before:
        memory[after:][: table.size] = memory[before:][: table.size]
        memory[after + table.size :][:LINE] = 0
    resized: Table = memory[after:][: rows * width].reshape(rows, width)
    return resized


def _start(memory: uint64_t[::1]) -> int:
    address: cython.size_t = cython.cast(cython.size_t, cython.address(memory[0]))
    return int(-address // cython.sizeof(uint64_t) % LINE)
