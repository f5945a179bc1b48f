from streamnb.counts.document cimport Document
from streamnb.models.kernel cimport Kernel

cdef class ComplementKernel(Kernel):
    cdef void score(self, Document document) noexcept nogil
    cdef double weigh(self, Document document, Py_ssize_t column) noexcept nogil
