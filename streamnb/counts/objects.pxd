from libc.stdint cimport uint64_t

# The family that text leaves free, for features that are not strings.
cdef enum:
    OBJECT = 3

cdef class ObjectKeys:
    cdef dict keys
    cdef Py_ssize_t size
    cdef uint64_t serial

    cdef uint64_t key(self, object name, bint learning) except? 0
