# A hint to the processor. For a compiler that lacks it, setup.py defines it away.
cdef extern from *:
    void prefetch "__builtin_prefetch"(const void* address) noexcept nogil
