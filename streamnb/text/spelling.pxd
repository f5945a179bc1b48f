cimport cython
from libc.stdint cimport uint32_t

from streamnb.text.glyphs cimport Glyph

# Which accents to keep.
cdef enum Accents:
    ALL
    COMPOSED  # those that make one character with their letter
    NONE

# What the accents that are left over say about a word.
cdef enum Marking:
    PROPER
    DOUBTFUL  # a stress mark, or a rare letter
    STACKED

@cython.final
cdef class Spelling:
    cdef uint32_t* letters
    cdef Py_ssize_t length
    cdef Py_ssize_t capacity
    cdef object memory

    cdef int spell(self, const Glyph* word, Py_ssize_t count, Accents keep) except -1 nogil
    cdef bint has_sharp_s(self) noexcept nogil
    cdef void spell_out_sharp_s(self) noexcept nogil

cdef bint _is_stacked(const Glyph* word, Py_ssize_t count) noexcept nogil
