from streamnb.text.glyphs cimport Glyph
from streamnb.text.tokens cimport Transcript

cdef int home_script(Transcript transcript) noexcept nogil
cdef void adopt_strays(Glyph* glyphs, Py_ssize_t count) noexcept nogil
cdef int script_for(const Glyph* word, Py_ssize_t count, int home, int other_than) noexcept nogil
cdef void respell(Glyph* word, Py_ssize_t count, int script) noexcept nogil
