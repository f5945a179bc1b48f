cdef void* data_of(object array) except NULL
