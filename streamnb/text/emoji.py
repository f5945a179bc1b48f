# cython: infer_types=True
"""Keeps an emoji sequence together as one token."""

import cython
from cython import Py_ssize_t, pointer
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.streamnb.text.emoji import LONGEST_SEQUENCE
from cython.cimports.streamnb.text.glyphs import ZERO_WIDTH_JOINER, Glyph, span_of
from cython.cimports.streamnb.text.kinds import Kind, Seen
from cython.cimports.streamnb.text.tokens import Transcript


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
