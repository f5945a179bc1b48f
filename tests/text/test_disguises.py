"""A disguised word meets the plain one, and what only looks like a disguise is left alone."""

import pytest


@pytest.mark.parametrize(
    ("disguised", "plain", "signal"),
    [
        ("𝐟𝐫𝐞𝐞", "free", "styled letters"),
        ("ꜰʀᴇᴇ", "free", "styled letters"),
        ("🅵🆁🅴🅴", "free", "styled letters"),
        ("ⓕⓡⓔⓔ", "free", "styled letters"),
        ("ｆｒｅｅ", "free", "styled letters"),
        ("🇫 🇷 🇪 🇪", "free", "spaced letters"),
        ("c\u0430sh", "cash", "mixed scripts"),
        ("\u0421\u0410SH", "cash", "mixed scripts"),
        ("m\u03bfney", "money", "mixed scripts"),
        ("\u03f2ash", "cash", "mixed scripts"),
        ("ᖴᖇEE", "free", "mixed scripts"),
        ("m\u0d20ney", "money", "mixed scripts"),
        ("c\u0251sh", "cash", "styled letters"),
        ("дypaк", "дурак", "mixed scripts"),
        ("μαλάkας", "μαλάκας", "mixed scripts"),
        ("1d10t", "idiot", "letters and digits"),
        ("1oser", "loser", "letters and digits"),
        ("a55", "ass", "letters and digits"),
        ("иди0т", "идиот", "letters and digits"),
        ("$cam", "scam", "symbols for letters"),
        ("sh!t", "shit", "symbols for letters"),
        ("a$$", "ass", "symbols for letters"),
        ("stuuuupid", "stupid", "stretched letters"),
        ("fooooool", "fool", "stretched letters"),
        ("gooooodddd", "good", "stretched letters"),
        ("дураааак", "дурак", "stretched letters"),
        ("s t u p i d", "stupid", "spaced letters"),
        ("s.t.u.p.i.d", "stupid", "spaced letters"),
        ("s-t-u-p-i-d", "stupid", "spaced letters"),
        ("s*t*u*p*i*d", "stupid", "spaced letters"),
        ("s 👏 t 👏 u 👏 p 👏 i 👏 d", "stupid", "spaced letters"),
        ("д у р а к", "дурак", "spaced letters"),
        ("ا ح م ق", "احمق", "spaced letters"),
        ("멍 청 이 야", "멍청이야", "spaced letters"),
        ("免.费.领.取", "免费领取", "spaced letters"),
        ("s̷t̷u̷p̷i̷d̷", "stupid", "stacked marks"),
        ("s̤͔ͧ̑t͈̙u̮p̷ĩ̛̖d́", "stupid", "stacked marks"),
        ("д̷у̷р̷а̷к̷", "дурак", "stacked marks"),
    ],
)
def test_a_disguise_keeps_every_plain_feature_and_adds_a_signal(names, disguised, plain, signal):
    assert names(f"such {disguised} here") >= names(f"such {plain} here") | {f"‹{signal}›"}


@pytest.mark.parametrize(
    ("disguised", "plain"),
    [
        ("st*pid", "stupid"),
        ("stu*id", "stupid"),
        ("f**k", "fuck"),
        ("д*рак", "дурак"),
        ("@ss", "ass"),
        ("4ss", "ass"),
        ("!diot", "idiot"),
        ("@ssh0le", "asshole"),
        ("@$$", "ass"),
        ("you are a s t u p i d man", "stupid"),
        ("y o u a r e s t u p i d", "stupid"),
        ("u r a f.o.o.l", "fool"),
        ("g o  a w a y", "go"),
        ("buy \u0441\u043e\u0441\u043e\u0430 with friends", "cocoa"),
        ("시 발", "시발"),
    ],
)
def test_the_plain_word_is_among_the_readings(words, disguised, plain):
    assert plain in words(disguised)


@pytest.mark.parametrize("word", ["45s", "1st", "2024", "mp3", "b4", "www", "schifffahrt"])
def test_a_word_is_also_kept_as_written(words, word):
    assert word in words(word)


def test_a_quantity_stays_a_number(words):
    assert words("45s") == ["45s", "‹letters and digits›"]
    assert words("$5") == ["$", "5", "‹1-digit number›"]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("сор и соус", ["сор", "и", "соус"]),
        ("*really*", ["*", "really", "*"]),
        ("PC방", ["pc", "방"]),
        ("الiPhone", ["ال", "iphone"]),
        ("wow!", ["wow", "!"]),
        ("it's a b", ["it", "'", "s", "a", "b"]),
        ("am i a fool", ["am", "i", "a", "fool"]),
    ],
)
def test_ordinary_text_is_not_taken_for_a_disguise(words, text, tokens):
    assert words(text) == tokens


def test_a_link_does_not_make_russian_latin(words):
    assert "cop" not in words("сор https://downloads.example/everything")


def test_a_foreign_word_in_russian_stays_as_it_is(words):
    assert words("я купил новый iphone вчера")[:5] == ["я", "купил", "новый", "iphone", "вчера"]
