cimport cython
from libc.stdint cimport uint8_t

from streamnb.text.glyphs cimport Chunk, Glyph
from streamnb.text.kinds cimport KINDS
from streamnb.text.readings cimport Readings
from streamnb.text.spelling cimport Accents, Spelling
from streamnb.text.standins cimport Verdict
from streamnb.text.tokens cimport Span, Tokens, Transcript

@cython.final
cdef class Reader:
    cdef bint words_only
    cdef uint8_t joins[KINDS][KINDS]
    cdef uint8_t seen_by_kind[KINDS]
    cdef Transcript transcript
    cdef Chunk chunk
    cdef Spelling spelling
    cdef Readings readings

    cdef Py_ssize_t read(self, Py_ssize_t start) except -1 nogil
    cdef Py_ssize_t _read_token(self, Glyph* glyphs) except -1 nogil
    cdef Py_ssize_t _word_length(self, const Glyph* word) noexcept nogil
    cdef Py_ssize_t _read_word(self, Glyph* word, Py_ssize_t count, Verdict verdict) except -1 nogil
    cdef int _unmix(self, Glyph* word, Py_ssize_t count, Span span) except -1 nogil
    cdef int _spell_unstacked(self, Glyph* word, Py_ssize_t count, int script, Span span) except -1 nogil
    cdef int _add_words_as_written(self, const Glyph* glyphs, Py_ssize_t count, bint with_digits) except -1 nogil
    cdef int _add(self, const Glyph* word, Py_ssize_t count, Accents keep, Tokens into) except -1 nogil

cdef int _first_script(const Glyph* word, Py_ssize_t count) noexcept nogil
