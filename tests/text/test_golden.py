"""Saved models hold fingerprints. If a test here fails, the tokenizer needs a new `VERSION`."""

import hashlib
import sys

import pytest

from streamnb.text import VERSION, Tokenizer
from streamnb.text.characters import UNICODE_VERSION
from streamnb.text.fingerprint import fingerprint

SAMPLES = {
    "ordinary": "RT @user: It's 5 o'clock &amp; I'm going home... #BuildIt!",
    "links": "see https://www.x.example/free-cash?b=1, me@y.example or (555) 010-0123",
    "disguises": "1d10t $cam st*pid f**k stuuuupid a s t u p i d ꜰʀᴇᴇ c\u0430sh s̷c̷a̷m̷ @ss",
    "scripts": "Straße İÇİN KAPI οδός дурак رَبِح यह अच्छा 免费 パスばか เงินฟรี 시 발 멍청이",
    "emoji": "wow👩🏽‍🚀🇧🇷 👍🏽 \ufe0f ❤\ufe0f",
}


def checksum(tokenizer, text):
    keys = tokenizer.extractor().fingerprints(text)
    return hashlib.sha256(b"".join(key.to_bytes(8) for key in keys)).hexdigest()[:16]


def test_versions():
    assert (VERSION, UNICODE_VERSION) == (1, "17.0")


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("", 0xDF442D22110C7498),
        ("cash", 0x0D036C5733897BE4),
        ("免", 0xCD9977468F2A3560),
        ("⟦free cash⟧", 0xFBC6D990822C7B61),
        ("⟨ cas⟩", 0x675607DACE69BB52),
        ("⟨바보⟩", 0x0CBD547D4915DA06),
        ("‹link›", 0xAD7633F12FDD04F4),
    ],
)
def test_fingerprints(name, key):
    assert fingerprint(name) == key


@pytest.mark.parametrize(
    ("sample", "default", "plain"),
    [
        ("ordinary", "477331afecc69433", "c20ac76b475924b3"),
        ("links", "72d04f97d57156bc", "391f205b4e4c9184"),
        ("disguises", "3663819bbf89cf63", "748f9ef060a506ad"),
        ("scripts", "356bd16ea8a1afd7", "6063cb54872c4a44"),
        ("emoji", "18f83cc5d5e50c5a", "51f488c6d148cb74"),
    ],
)
def test_features(sample, default, plain):
    assert checksum(Tokenizer(), SAMPLES[sample]) == default
    assert checksum(Tokenizer.plain(), SAMPLES[sample]) == plain


def test_every_character():
    text = " ".join(f"d{chr(code)}z" for code in range(sys.maxunicode + 1))
    assert checksum(Tokenizer(pairs=False, pieces=False), text) == "5558bf298f0d12fb"


def test_similar_names_do_not_collide():
    stems = [
        a + b + c for a in "\0abcdefgh中" for b in "\0abcdefgh中" for c in map(chr, range(500))
    ]
    forms = ("{}", "{}\0", "⟨{}⟩", "⟨ {}⟩", "⟨{}a⟩", "⟦{} a⟧", "⟦a {}⟧")
    names = {form.format(stem) for stem in stems for form in forms}
    assert len({fingerprint(name) for name in names}) == len(names)
