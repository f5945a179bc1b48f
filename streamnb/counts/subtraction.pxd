from streamnb.counts.counters cimport Counters
from streamnb.counts.document cimport Document

cdef bint holds(Counters counters, Document document, Py_ssize_t column, double weight, bint once) noexcept
cdef void subtract(Counters counters, Document document, Py_ssize_t column, double weight, bint once) noexcept
cdef bint empties(Counters counters, Py_ssize_t column, double weight) noexcept
cdef double tolerance(Counters counters, Py_ssize_t column, double amount) noexcept
