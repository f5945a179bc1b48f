from libc.stdint cimport uint64_t

# A fingerprint's two lowest bits are its feature's family.
cdef enum:
    WORD = 0
    PAIR = 1
    PIECE = 2
    FAMILIES = 3
    FAMILY_MASK = 3

# Code points that can be read without the GIL, while their owner lives.
cdef struct Text:
    const void* data
    Py_ssize_t length
    int width  # bytes per code point: 1, 2 or 4

cdef Text view(object string) except *
cdef uint64_t of_key(Text key) noexcept nogil
