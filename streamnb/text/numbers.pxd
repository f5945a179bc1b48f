from streamnb.text.tokens cimport Transcript

cdef int signal_numbers(Transcript transcript) except -1 nogil
