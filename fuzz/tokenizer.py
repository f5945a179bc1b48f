"""Any text gives features whose names, fingerprints and spans agree."""

from streamnb.text import Tokenizer
from streamnb.text.fingerprint import fingerprint

# Mutations of Latin-1 and UTF-16 reach other letters than mutations of UTF-8 do.
ENCODINGS = ["utf-8", "utf-16-le", "latin-1", "utf-8"]
TEXTS = [
    "Fr33 c@$h!!! f r e e, f.r.e.e &amp; &#x4e2d; sooooo @you don't 12,345 a**hole",
    "https://www.a.example/b?c=d me@a.example Straße İSTANBUL ﬃ ™ ﷺ ㍿ 𝐟𝐫𝐞𝐞 ꜰʀᴇᴇ",
    "рrіzе Привет Ελληνικός ᎪᖴZ z\u0337\u0301\u0323a\u200bl\u2060go e\u0301\0",
    "中 文，评论 ばかバカﾊﾞｶ 각\u1100\u1161\u11a8ㅋㅋㅋ กำน้ำ क़ेि مـَرحبا שָׁלוֹם",
    "😂😂😂 👍🏽 👩\u200d👩\u200d👧 🇧🇷🇧 1\ufe0f\u20e3 🏴\U000e0067\U000e007f",
]


def seeds() -> list[bytes]:
    return [
        bytes([number, 0]) + text.encode(encoding, "ignore")
        for text in TEXTS
        for number, encoding in enumerate(ENCODINGS[:3])
    ]


def check(data: bytes) -> None:
    choice, repeats = data[:2].ljust(2, b"\0")
    try:
        text = data[2:].decode(ENCODINGS[choice & 3], "surrogatepass")
    except UnicodeError:
        text = data[2:].decode(ENCODINGS[choice & 3], "ignore")
    tokenizer = Tokenizer(pairs=not choice & 4, pieces=not choice & 8, words_only=bool(choice & 16))

    # New scratch is small, so that an overrun leaves it and the sanitiser sees that.
    extractor = tokenizer.extractor()
    features = extractor.features(text)
    keys = [fingerprint(name) for name, _, _ in features]
    assert all(0 <= start < end <= len(text) for _, start, end in features)
    extractor.fingerprints(text * (repeats % 16))  # makes the scratch grow
    assert extractor.fingerprints(text) == keys
