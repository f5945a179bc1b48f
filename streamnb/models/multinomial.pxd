from streamnb.counts.document cimport Document
from streamnb.models.kernel cimport Kernel

cdef class MultinomialKernel(Kernel):
    cdef double weigh(self, Document document, Py_ssize_t column) noexcept nogil
