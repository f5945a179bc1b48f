# cython: infer_types=True
"""What Unicode says about each character, from the tables of scripts/unicode_tables.py.

Python's own `unicodedata` is never asked, because its version changes with Python's.
"""

import io
import os
import zlib

import cython
import numpy as np
from cython import pointer
from cython.cimports.libc.stdint import uint16_t, uint32_t, uint64_t
from cython.cimports.streamnb.text.arrays import data_of
from cython.cimports.streamnb.text.characters import BLOCK_BITS, BLOCK_MASK, Character, Lookup

# Not an .npz, as importing `zipfile` takes longer than all the rest.
with open(os.path.join(os.path.dirname(__file__), "unicode.tables"), "rb") as _file:
    _stream = io.BytesIO(zlib.decompress(_file.read()))
_tables = {}
for _name in np.load(_stream):
    _table = np.load(_stream)
    _tables[_name] = _table.astype(_table.dtype.newbyteorder("="), copy=False)
UNICODE_VERSION = str(_tables["version"])

blocks = cython.cast(pointer[uint16_t], data_of(_tables["blocks"]))
characters = cython.cast(pointer[Character], data_of(_tables["characters"]))
expansions = cython.cast(pointer[uint32_t], data_of(_tables["expansions"]))
_compositions = cython.declare(Lookup, Lookup(cython.NULL, len(_tables["compositions"])))
_compositions.rows = cython.cast(pointer[uint64_t], data_of(_tables["compositions"]))
_entities = cython.declare(Lookup, Lookup(cython.NULL, len(_tables["entities"])))
_entities.rows = cython.cast(pointer[uint64_t], data_of(_tables["entities"]))


def character(code: uint32_t) -> pointer[cython.const[Character]]:
    assert code <= 0x10FFFF
    return characters + (blocks[code >> BLOCK_BITS] + (code & BLOCK_MASK))


def compose(first: uint32_t, second: uint32_t) -> uint32_t:
    """The one character that stands for these two, or 0."""
    # Hangul is arithmetic: 19 leading consonants by 21 vowels by 27 trailing consonants or none.
    if 0x1100 <= first <= 0x1112 and 0x1161 <= second <= 0x1175:
        return 0xAC00 + ((first - 0x1100) * 21 + second - 0x1161) * 28
    if 0xAC00 <= first <= 0xD7A3 and (first - 0xAC00) % 28 == 0 and 0x11A8 <= second <= 0x11C2:
        return first + second - 0x11A7
    return _find(_compositions, cython.cast(uint64_t, first) << 32 | second)


def entity(name: uint64_t) -> uint32_t:
    """The character of the HTML entity whose name has these bytes, or 0."""
    return _find(_entities, name)


def _find(lookup: Lookup, key: uint64_t) -> uint32_t:
    row: pointer[cython.const[uint64_t]] = lookup.rows
    count = lookup.count
    while count > 1:
        half = count // 2
        row += 2 * half * (row[2 * half] <= key)
        count -= half
    return row[1] if row[0] == key else 0
