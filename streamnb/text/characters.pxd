from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

cdef enum:
    BLOCK_BITS = 6
    BLOCK_MASK = 63
    TWIN_SCRIPTS = 3
    LONGEST_EXPANSION = 8

cdef struct Character:
    int32_t shift  # from the code point to its folded, composed form
    uint16_t expansion  # where its folded, decomposed form starts in `expansions`, or 0
    uint16_t twins[TWIN_SCRIPTS]  # the letter that looks like it in each alphabet, or 0
    uint8_t kind
    uint8_t scanned_as
    uint8_t order  # canonical combining class
    uint8_t traits

# Rows of a key and a character, sorted by key.
cdef struct Lookup:
    const uint64_t* rows
    Py_ssize_t count

cdef const uint16_t* blocks
cdef const Character* characters
cdef const uint32_t* expansions  # each ends with 0

cdef const Character* character(uint32_t code) noexcept nogil
cdef uint32_t compose(uint32_t first, uint32_t second) noexcept nogil
cdef uint32_t entity(uint64_t name) noexcept nogil
cdef uint32_t _find(Lookup lookup, uint64_t key) noexcept nogil
