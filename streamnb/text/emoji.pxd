from streamnb.text.glyphs cimport Glyph
from streamnb.text.tokens cimport Transcript

cdef enum:
    LONGEST_SEQUENCE = 16

cdef Py_ssize_t read_emoji(const Glyph* glyphs, Transcript transcript) except -1 nogil
