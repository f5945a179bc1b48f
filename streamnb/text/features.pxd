from libc.stdint cimport uint32_t, uint64_t

from streamnb.text.fingerprint cimport FAMILIES, Text

cdef class Extractor:
    # The last text's fingerprints, repeats included, grouped by family:
    # family f is keys[bounds[f]:bounds[f + 1]].
    cdef uint64_t* keys
    cdef Py_ssize_t bounds[FAMILIES + 1]

    cdef bint pairs, pieces, plain
    cdef uint32_t[::1] letters, origins, ends
    cdef uint64_t[::1] words, room

    cdef int extract(self, Text text) except -1 nogil
    cdef Text spelling(self, Py_ssize_t word) noexcept nogil
    cdef int allocate(self, Py_ssize_t length) except -1
