from streamnb.text.glyphs cimport Glyph
from streamnb.text.tokens cimport Transcript

cdef enum:
    LONGEST_SEQUENCE = 16
    EMOJI_SELECTOR = 0xFE0F

cdef Py_ssize_t read_emoji(const Glyph* glyphs, Transcript transcript) except -1 nogil
cdef void signal_lost_emoji(Transcript transcript, Py_ssize_t start) noexcept nogil
