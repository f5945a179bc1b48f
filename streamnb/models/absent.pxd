from libc.stdint cimport uint32_t

from streamnb.counts.counters cimport Counters
from streamnb.counts.document cimport Document

cdef enum:
    POWERS = 12

cdef class AbsentWords:
    cdef double[::1] log_likelihoods  # by column, after `refresh`

    cdef Counters counters
    cdef double alpha
    cdef double[::1] units, products
    cdef double[:, ::1] sums  # by column and power, over the rare cells
    cdef uint32_t[:, ::1] frequent  # the row and column of every other cell
    cdef Py_ssize_t n_frequent
    cdef Py_ssize_t layout  # of the counters, when the sums were built; -1 if they are not
    cdef bint fresh

    cdef int refresh(self) except -1 nogil
    cdef void follow(self, Document document, Py_ssize_t column) noexcept nogil
    cdef bint could_lack(self, Document document, Py_ssize_t column, double weight) except -1
    cdef int build(self) except -1
    cdef void settle(self) noexcept nogil
