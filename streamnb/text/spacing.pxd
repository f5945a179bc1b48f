from libc.stdint cimport uint32_t

from streamnb.text.tokens cimport Tokens, Transcript

# How one lone letter is set apart from the next.
cdef struct Spacing:
    uint32_t symbol  # a gap if there is only space
    uint32_t width

cdef int join_spaced_letters(Transcript transcript) except -1 nogil
cdef Py_ssize_t _run_length(Tokens chain, Py_ssize_t start, Spacing* spacing) noexcept nogil
cdef bint _is_lone_letter(Tokens chain, Py_ssize_t at) noexcept nogil
cdef int _add_parts(Transcript transcript, Py_ssize_t start, Py_ssize_t length) except -1 nogil
