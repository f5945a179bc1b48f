"""Lets the text kernels point into NumPy arrays.

They assert their bounds in place of using typed memoryviews, whose support code would make each
of these small modules take five times as long to compile.
"""

from typing import Any

import cython


def data_of(array: Any) -> cython.p_void:
    """Where a contiguous array's items start. The caller keeps the array alive."""
    assert array.flags.c_contiguous
    start: cython.size_t = array.__array_interface__["data"][0]
    return cython.cast(cython.p_void, start)
