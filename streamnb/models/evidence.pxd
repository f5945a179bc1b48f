from streamnb.counts.counters cimport Counters
from streamnb.counts.document cimport Document

cdef struct Census:  # of a document's known features
    double known, words
    double damping[3]  # 1 / √(n + 1), by family

cdef struct Sums:  # over those features, for one side
    double evidence[3]  # Σ r, by family
    double toward, against  # Σ r², by the sign of r
    double weighted, spread  # Σ wx and Σ |wx|
    double known_norm, whole_norm  # ‖x‖; the second counts the unknown features too

cdef void take_census(Document document, Census* census) noexcept nogil
cdef void gather(Counters counters, Document document, Py_ssize_t side, double alpha, double known, Sums* sums) noexcept nogil
cdef void descend(Counters counters, Document document, Py_ssize_t side, double step, double turnover) noexcept nogil
cdef double weighted_part(Document document, Py_ssize_t feature) noexcept nogil
