"""Which characters run together into a token, and the scanner's state machine that follows."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamnb.text.kinds import Kind, Seen

ALPHABETS = {Kind.LATIN, Kind.CYRILLIC, Kind.GREEK, Kind.OTHER_ALPHABET}
ALPHANUMERIC = ALPHABETS | {Kind.DIGIT}
SHORT_PIECES = {Kind.SYLLABLE, Kind.HIRAGANA, Kind.KATAKANA, Kind.UNSPACED}
OTHER_LETTERS = SHORT_PIECES | {Kind.LETTER}
SIGNS = {Kind.SIGN, Kind.ORDERED_SIGN, Kind.SECOND_SIGN}
SYMBOLS = {Kind.SYMBOL, Kind.DOT, Kind.BANG, Kind.APOSTROPHE, Kind.EMOJI}
NEED_THE_READER = {Kind.ODD, Kind.ACCENT, Kind.INVISIBLE, Kind.EMOJI_TAIL, Kind.FLAG_HALF}

SEEN = {
    Kind.LATIN: Seen.IN_LATIN,
    Kind.CYRILLIC: Seen.IN_CYRILLIC,
    Kind.GREEK: Seen.IN_GREEK,
    Kind.DIGIT: Seen.NUMBERS,
    **dict.fromkeys(SHORT_PIECES, Seen.SHORT_PIECES),
}

# Mirrors `Step` in scanner.pxd.
STEP = np.dtype(
    [("next", "u4"), ("gap", "u1"), ("keep", "u1"), ("may_repeat", "u1"), ("seen", "u1")]
)
STUCK = 0


class State(NamedTuple):
    token: Kind = Kind.SPACE  # how the open token began
    last: Kind = Kind.SPACE
    lone_letters: int = 0  # in a row, with the open token if it is one so far


def joins(token: Kind, kind: Kind, words_only: bool) -> bool:
    """Whether a character of this kind continues a token that began with that one."""
    if kind == Kind.INVISIBLE:  # by now, only a joiner that changes the letter before it
        return token in OTHER_LETTERS
    if kind in SIGNS or kind == Kind.ACCENT:
        return token in ALPHANUMERIC or token in OTHER_LETTERS
    if token in ALPHANUMERIC:
        return kind in ALPHANUMERIC
    # Without pieces, a whole phrase as one word would never be seen twice.
    if words_only and token in (Kind.HIRAGANA, Kind.UNSPACED):
        return False
    return token in OTHER_LETTERS and kind == token


def needs_reader(state: State, kind: Kind) -> bool:
    if kind in SIGNS:
        may_reorder = kind == state.last == Kind.ORDERED_SIGN
        may_compose = kind == Kind.SECOND_SIGN and state.last in SIGNS
        return state.token not in OTHER_LETTERS or may_reorder or may_compose
    if kind in ALPHANUMERIC:
        is_mixed = state.token in ALPHANUMERIC and state.token != kind
        return is_mixed or state.last in (Kind.DOT, Kind.BANG)
    return kind in NEED_THE_READER


def advance(state: State, kind: Kind, joined: bool) -> State:
    if joined:
        return State(state.token, kind, 0)
    if kind in ALPHABETS or kind == Kind.LETTER:
        return State(kind, kind, min(state.lone_letters + 1, 3))
    if kind in (Kind.SPACE, Kind.SYMBOL, Kind.DOT, Kind.BANG, Kind.EMOJI):
        # Only after a letter or a digit can a dot be part of a host name.
        last = Kind.SYMBOL if kind == Kind.DOT and state.token not in ALPHANUMERIC else kind
        return State(Kind.SPACE if kind == Kind.SPACE else Kind.SYMBOL, last, state.lone_letters)
    return State(kind, kind, 0)


@functools.cache
def steps(words_only: bool) -> NDArray[np.void]:
    """The scanner's table: a row of steps for each state, with one step for each kind."""
    states = [State()]
    table = [(STUCK, 0, 0, 0, 0)] * len(Kind)
    for state in states:
        for kind in Kind:
            if needs_reader(state, kind):
                table.append(table[STUCK])
                continue
            joined = joins(state.token, kind, words_only)
            after = advance(state, kind, joined)
            if after not in states:
                states.append(after)
            is_open = _is_kept(state.token, words_only)
            stretches = kind in ALPHABETS or kind in OTHER_LETTERS or kind in SIGNS
            table.append(
                (
                    (states.index(after) + 1) * len(Kind),
                    is_open and not joined,
                    _is_kept(kind, words_only),
                    words_only or not stretches,
                    SEEN.get(kind, 0) | Seen.LONE_LETTERS * (after.lone_letters == 3),
                )
            )
    return np.array(table, STEP)


@functools.cache
def join_table(words_only: bool) -> list[list[bool]]:
    return [[joins(token, kind, words_only) for kind in Kind] for token in Kind]


def _is_kept(kind: Kind, words_only: bool) -> bool:
    return kind != Kind.SPACE and not (words_only and kind in SYMBOLS)
