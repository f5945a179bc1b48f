# What a character is to the tokenizer.
cpdef enum Kind:
    # Alphabets with letter case, which look like one another. The first three index `twins`.
    LATIN
    CYRILLIC
    GREEK
    OTHER_ALPHABET
    DIGIT
    LETTER  # of any other script that spaces its words: Arabic, Hebrew, Devanagari
    SYLLABLE  # Hangul, Ethiopic
    HIRAGANA
    KATAKANA
    UNSPACED  # Thai, Lao, Khmer, Myanmar
    SIGN  # a mark that belongs to its script, such as a vowel sign
    ACCENT  # a mark that any script may carry
    IDEOGRAPH
    SPACE
    SYMBOL
    EMOJI
    EMOJI_TAIL  # a skin tone or a tag
    FLAG_HALF
    INVISIBLE
    # The scanner alone tells these apart.
    ORDERED_SIGN  # may have to change places with the one before it
    SECOND_SIGN  # may compose with the sign before it
    DOT
    BANG
    APOSTROPHE
    ODD  # always needs the reader

cdef enum:
    KINDS = ODD + 1

cpdef enum Trait:
    DISTINCT = 1  # tells its alphabet from the others
    STYLED = 2
    DECORATIVE = 4  # an accent that no precomposed letter has
    COMPOSES = 8  # with some character before it

# What a text turned out to hold, which decides the later passes that it needs.
cpdef enum Seen:
    IN_LATIN = 1
    IN_CYRILLIC = 2
    IN_GREEK = 4
    SHORT_PIECES = 8
    NUMBERS = 16
    LONE_LETTERS = 32
    MIXED_WORD = 64
