from streamnb.counts.counters cimport Counters
from streamnb.counts.document cimport Document

cdef void add_repeats(Counters counters, Document document, Py_ssize_t column, double weight) noexcept nogil
