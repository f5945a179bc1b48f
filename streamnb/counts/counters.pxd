from cython cimport view

from streamnb.counts.document cimport Document
from streamnb.counts.vocabulary cimport Vocabulary

cdef class Counters(Vocabulary):
    cdef Py_ssize_t columns  # one per class
    cdef double[:, ::view.contiguous] counts  # by row and column
    # By column: documents; counts; counts of the words and pairs seen more than once, kept only
    # beside weights; and the most that documents and counts have ever added up to.
    cdef double[::1] documents, totals, repeats, peaks
    cdef double all_documents, all_totals, all_repeats  # as of the last `sum_classes`
    cdef float[:, ::view.contiguous] weights  # by row: two numbers per side, for the model's use
    cdef bint weighted
    cdef double scale  # what one fresh observation adds to a counter
    cdef double growth  # of the scale, per document
    cdef Py_ssize_t max_features, max_bytes, limit

    cdef int add_column(self) except -1
    cdef void add(self, Document document, Py_ssize_t column, double weight, bint once) noexcept nogil
    cdef void add_repeats(self, Document document, Py_ssize_t column, double weight) noexcept nogil
    cdef bint holds(self, Document document, Py_ssize_t column, double weight, bint once) noexcept
    cdef void subtract(self, Document document, Py_ssize_t column, double weight, bint once) noexcept
    cdef double tolerance(self, Py_ssize_t column) noexcept nogil
    cdef void sum_classes(self) noexcept nogil
    cdef void sum_rows(self, Document document) noexcept nogil
    cdef bint is_untidy(self) noexcept nogil
    cdef int tidy(self) except -1
    cdef object in_use(self)
    cdef object new_table(self, Py_ssize_t rows, Py_ssize_t width)
    cdef int bind(self, object table) except -1
