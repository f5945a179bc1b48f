# cython: infer_types=True
"""Reads the chunks that are too odd for the scanner: it can read any, but takes longer."""

import cython
from cython import Py_ssize_t, address, bint, pointer
from cython.cimports.streamnb.text.emoji import read_emoji
from cython.cimports.streamnb.text.glyphs import Chunk, Glyph, span_of
from cython.cimports.streamnb.text.kinds import KINDS, Kind, Seen, Trait
from cython.cimports.streamnb.text.links import add_address, find_address
from cython.cimports.streamnb.text.lookalikes import adopt_strays, home_script, respell, script_for
from cython.cimports.streamnb.text.readings import Readings
from cython.cimports.streamnb.text.spelling import Accents, Marking, Spelling
from cython.cimports.streamnb.text.standins import Verdict, extent, judge
from cython.cimports.streamnb.text.tokens import Signal, Span, Tokens, Transcript

from streamnb.text import grammar


@cython.cclass
class Reader:
    def __init__(self, transcript: Transcript, words_only: bool) -> None:
        self.words_only = words_only
        self.joins = grammar.join_table(words_only)
        self.seen_by_kind = [grammar.SEEN.get(kind, 0) for kind in range(KINDS)]
        self.transcript = transcript
        self.chunk = Chunk()
        self.spelling = Spelling()
        self.readings = Readings(transcript)

    def read(self, start: Py_ssize_t) -> Py_ssize_t:
        """Adds the tokens of the chunk that starts here, and returns where it ends."""
        end = self.chunk.decode(self.transcript.text, start)
        if not self.words_only:
            adopt_strays(self.chunk.glyphs, self.chunk.count)
        at: Py_ssize_t = 0
        # Each glyph is tried once as part of an address and once as a stand-in, in linear time.
        next_address: Py_ssize_t = 0 if self.chunk.has_dot else self.chunk.count
        next_disguise: Py_ssize_t = 0
        while at < self.chunk.count:
            glyphs = self.chunk.glyphs + at
            if not self.words_only and at >= next_address and glyphs.kind <= Kind.DIGIT:
                found = find_address(glyphs)
                next_address = at + found.host_end
                if found.has_host:
                    add_address(glyphs, found, self.transcript)
                if found.end:
                    self._add_words_as_written(glyphs + found.host, found.end - found.host, False)
                    at += found.end
                    continue
            if not self.words_only and at >= next_disguise:
                count = extent(glyphs)
                next_disguise = at + count
                verdict = judge(glyphs, count, _first_script(glyphs, count))
                if verdict == Verdict.DISGUISED:
                    self._add_words_as_written(glyphs, count, True)
                    at += self._read_word(glyphs, count, verdict)
                    continue
                if verdict == Verdict.PERHAPS:
                    self._read_word(glyphs, count, verdict)
            at += self._read_token(glyphs)
        return end

    def _read_token(self, glyphs: pointer[Glyph]) -> Py_ssize_t:
        """Takes the token that starts here at face value, and returns its number of glyphs."""
        kind = glyphs.kind
        if kind < Kind.SIGN:
            return self._read_word(glyphs, self._word_length(glyphs), Verdict.LITERAL)
        if kind == Kind.IDEOGRAPH or (kind == Kind.SYMBOL and not self.words_only):
            self.transcript.chain.add(address(glyphs.code), 1, glyphs.span)
            self.transcript.seen |= Seen.MENTIONS * (glyphs.code == ord("@"))
        elif Kind.EMOJI <= kind <= Kind.FLAG_HALF and not self.words_only:
            return read_emoji(glyphs, self.transcript)
        return 1

    def _word_length(self, word: pointer[cython.const[Glyph]]) -> Py_ssize_t:
        count: Py_ssize_t = 1
        while self.joins[word[0].kind][word[count].kind]:
            count += 1
        return count

    def _read_word(self, word: pointer[Glyph], count: Py_ssize_t, verdict: Verdict) -> Py_ssize_t:
        if self.words_only:
            self.transcript.seen |= self.seen_by_kind[word[0].kind]
            self._add(word, count, Accents.ALL, self.transcript.chain)
            return count
        span = span_of(word, count)
        kinds = traits = 0
        for i in range(count):
            kinds |= 1 << word[i].kind
            traits |= word[i].source.traits
        alphabets = kinds & ((1 << Kind.DIGIT) - 1)
        if verdict != Verdict.PERHAPS:
            if traits & Trait.STYLED:
                self.transcript.signal(Signal.STYLED_LETTERS, span)
            if alphabets and kinds & 1 << Kind.DIGIT:
                self.transcript.signal(Signal.LETTERS_AND_DIGITS, span)
            if kinds & 1 << Kind.SYMBOL:
                self.transcript.signal(Signal.SYMBOLS_FOR_LETTERS, span)
        self.transcript.seen |= Seen.STAND_INS * (verdict == Verdict.DISGUISED)
        self.transcript.seen |= Seen.TURKIC_CAPITALS * (traits & Trait.TURKIC != 0)
        if alphabets & (alphabets - 1):
            self._unmix(word, count, span)

        script = _first_script(word, count)
        self._spell_unstacked(word, count, script, span)
        if self.spelling.has_sharp_s():  # capitals and the Swiss write `ss`, but Maße is not Masse
            self.transcript.extras.add(self.spelling.letters, self.spelling.length, span)
            self.spelling.spell_out_sharp_s()
        self.transcript.seen |= self.seen_by_kind[script if alphabets else word[0].kind]
        self.transcript.seen |= Seen.LONE_LETTERS * (self.spelling.length == 1)
        letters = self.spelling.letters
        alphabet = script if script < Kind.GREEK else Kind.GREEK
        self.readings.add(letters, self.spelling.length, alphabet, verdict, span)
        return count

    def _unmix(self, word: pointer[Glyph], count: Py_ssize_t, span: Span) -> cython.int:
        """Respells a word in one alphabet, and notes a second if it would do as well."""
        self.transcript.signal(Signal.MIXED_SCRIPTS, span)
        self.transcript.seen |= Seen.MIXED_WORD
        script = script_for(word, count, home_script(self.transcript), -1)
        second = script_for(word, count, home_script(self.transcript), script)
        if second >= 0:
            respell(word, count, second)
            self._add(word, count, Accents.ALL, self.transcript.extras)
        respell(word, count, script)
        return 0

    def _spell_unstacked(
        self, word: pointer[Glyph], count: Py_ssize_t, script: cython.int, span: Span
    ) -> cython.int:
        """Spells a word without its decoration, and notes what else its accents could mean."""
        marking = self.spelling.spell(word, count, Accents.ALL)
        if marking == Marking.PROPER:
            return 0
        # Nearly any accent composes with a Latin letter, but few with others, as in й and ά.
        likely = Accents.NONE if script == Kind.LATIN else Accents.COMPOSED
        self._add(word, count, Accents.ALL, self.transcript.extras)  # some language may mean them
        if marking == Marking.STACKED:
            self.transcript.signal(Signal.STACKED_MARKS, span)
            other = Accents.COMPOSED if script == Kind.LATIN else Accents.NONE
            self._add(word, count, other, self.transcript.extras)
        return self.spelling.spell(word, count, likely)

    def _add_words_as_written(
        self, glyphs: pointer[cython.const[Glyph]], count: Py_ssize_t, with_digits: bint
    ) -> cython.int:
        at: Py_ssize_t = 0
        while at < count:
            length: Py_ssize_t = 1
            if glyphs[at].kind < Kind.SIGN:
                length = self._word_length(glyphs + at)
                has_digits: bint = False
                for i in range(length):
                    has_digits |= glyphs[at + i].kind == Kind.DIGIT
                if length > 1 and (with_digits or not has_digits):
                    self._add(glyphs + at, length, Accents.ALL, self.transcript.extras)
            at += length
        return 0

    def _add(
        self, word: pointer[cython.const[Glyph]], count: Py_ssize_t, keep: Accents, into: Tokens
    ) -> cython.int:
        self.spelling.spell(word, count, keep)
        return into.add(self.spelling.letters, self.spelling.length, span_of(word, count))


def _first_script(word: pointer[cython.const[Glyph]], count: Py_ssize_t) -> cython.int:
    """The kind of a word's first letter. A word of none counts as Latin."""
    for i in range(count):
        if word[i].kind < Kind.SIGN and word[i].kind != Kind.DIGIT:
            return word[i].kind
    return Kind.LATIN
