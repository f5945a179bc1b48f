from streamnb.counts.document cimport Document
from streamnb.models.absent cimport AbsentWords
from streamnb.models.kernel cimport Kernel

cdef class BernoulliKernel(Kernel):
    cdef double threshold
    cdef AbsentWords absent

    cdef double weigh(self, Document document, Py_ssize_t column) noexcept nogil
    cdef void locate(self, Document document) noexcept nogil
    cdef int refresh(self) except -1 nogil
    cdef int learn(self, Document document, Py_ssize_t column, double weight, bint predicting) except -1 nogil
    cdef bint unlearn(self, Document document, Py_ssize_t column, double weight) except -1
