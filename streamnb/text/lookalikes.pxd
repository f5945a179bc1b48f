from libc.stdint cimport uint32_t

from streamnb.text.fingerprint cimport Text
from streamnb.text.glyphs cimport Glyph
from streamnb.text.tokens cimport Transcript

cdef int home_script(Text text) noexcept nogil
cdef int script_for(const Glyph* word, Py_ssize_t count, int home, int other_than) noexcept nogil
cdef void respell(Glyph* word, Py_ssize_t count, int script) noexcept nogil
cdef int respell_whole_words(Transcript transcript, int home) except -1 nogil
