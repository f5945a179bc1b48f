# cython: infer_types=True
"""Keeps an emoji sequence together as one token."""

import cython
from cython import Py_ssize_t, pointer
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.streamnb.text.characters import character
from cython.cimports.streamnb.text.emoji import EMOJI_SELECTOR, LONGEST_SEQUENCE
from cython.cimports.streamnb.text.glyphs import ZERO_WIDTH_JOINER, Glyph, code_at, span_of
from cython.cimports.streamnb.text.kinds import Kind, Seen
from cython.cimports.streamnb.text.tokens import Signal, Span, Transcript


def read_emoji(glyphs: pointer[cython.const[Glyph]], transcript: Transcript) -> Py_ssize_t:
    """Adds the emoji or flag that starts here, and returns its number of glyphs."""
    count: Py_ssize_t = 1
    if glyphs[0].kind == Kind.FLAG_HALF:
        count += glyphs[1].kind == Kind.FLAG_HALF
    while glyphs[0].kind == Kind.EMOJI and count + 2 <= LONGEST_SEQUENCE:
        if glyphs[count].kind == Kind.EMOJI_TAIL:
            count += 1
        elif glyphs[count].code == ZERO_WIDTH_JOINER and glyphs[count + 1].kind == Kind.EMOJI:
            count += 2
        else:
            break

    codes = cython.declare(uint32_t[LONGEST_SEQUENCE])
    for i in range(count):
        codes[i] = glyphs[i].code
    span = span_of(glyphs, count)
    if glyphs[0].kind == Kind.FLAG_HALF and count == 1:  # it shows as a letter in a box
        codes[0] -= ord("🇦") - ord("a")
        transcript.seen |= Seen.LONE_LETTERS | Seen.IN_LATIN
    elif count == 2 and glyphs[1].kind == Kind.EMOJI_TAIL:  # the same gesture, in any skin tone
        transcript.extras.add(codes, 1, span)
    transcript.chain.add(codes, count, span)
    return count


def signal_lost_emoji(transcript: Transcript, start: Py_ssize_t) -> cython.void:
    """Notes an emoji's selector that begins a word: software that strips emoji leaves it behind.

    At the end of a text it means nothing, as chat clients append invisible characters.
    """
    text = transcript.text
    if code_at(text, start) != EMOJI_SELECTOR or transcript.seen & Seen.LONE_SELECTOR:
        return
    if start and character(code_at(text, start - 1)).kind != Kind.SPACE:
        return
    transcript.seen |= Seen.LONE_SELECTOR
    for i in range(start, text.length):
        kind = character(code_at(text, i)).kind
        if kind not in (Kind.SPACE, Kind.INVISIBLE, Kind.EMOJI_TAIL):
            transcript.signal(Signal.LOST_EMOJI, Span(start, start + 1))
            return
