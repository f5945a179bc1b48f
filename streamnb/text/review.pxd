from libc.stdint cimport uint32_t

from streamnb.text.fingerprint cimport Text
from streamnb.text.tokens cimport Transcript

cdef int review(Transcript transcript, const uint32_t* gaps, Py_ssize_t count) except -1 nogil
cdef void _signal_numbers(Transcript transcript, const uint32_t* gaps, Py_ssize_t count) noexcept nogil
cdef int _read_mentions_as_words(Transcript transcript, const uint32_t* gaps, Py_ssize_t count) except -1 nogil
cdef int _read_dotless_capitals(Transcript transcript, const uint32_t* gaps, Py_ssize_t count) except -1 nogil
cdef bint _has_dot(Text text, Py_ssize_t at) noexcept nogil
cdef int _read_whole_lookalikes(Transcript transcript, const uint32_t* gaps, Py_ssize_t count) except -1 nogil
