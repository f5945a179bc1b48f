"""Emoji, links, numbers and entities, and where each feature points in the text."""

import pytest

from streamnb.text import Tokenizer


def places(text):
    return {name: text[start:end] for name, start, end in Tokenizer().extractor().features(text)}


def test_an_emoji_sequence_is_one_token(words):
    assert words("wow👩🏽‍🚀🇧🇷") == ["wow", "👩🏽‍🚀", "🇧🇷"]
    assert words("🇧🇷🇩🇪") == ["🇧🇷", "🇩🇪"]
    scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
    assert words(scotland) == [scotland]


def test_an_emoji_meets_its_other_forms(words):
    assert words("❤\ufe0f") == words("❤") == ["❤"]
    assert "🖕" in words("🖕🏽")


@pytest.mark.parametrize(
    "link",
    [
        "https://x.example/a?b=1",
        "HTTP://X.EXAMPLE",
        "www.x.example",
        "x.example/a",
        "https://www.x.example:8080/#a",
        "https://bank.com@x.example/",
        "(https://x.example)",
        "看https://x.example看",
        "ｈｔｔｐｓ://ｘ.ｅｘａｍｐｌｅ",
    ],
)
def test_a_link_gives_its_host(words, link):
    found = words(f"see {link} now")
    assert [word for word in found if word.startswith("‹host")] == ["‹host:x.example›"]
    assert "‹link›" in found


def test_a_link_gives_the_words_of_its_path_but_not_its_codes(words):
    found = words("https://x.example/free-cash/k5pSB9F")
    assert {"free", "cash"} <= set(found)
    assert not any("k5p" in word for word in found)


@pytest.mark.parametrize("text", ["x.example", "me@x.example"])
def test_a_bare_name_is_a_host_but_not_a_link(words, text):
    assert "‹host:x.example›" in words(text)
    assert "‹link›" not in words(text)


@pytest.mark.parametrize(
    ("text", "is_long"),
    [
        ("5550100123", True),
        ("(555) 010-0123", True),
        ("+44 20 7946 0123", True),
        ("５５５０１００１２３", True),
        ("2024-01-31", False),
        ("123456", False),
    ],
)
def test_long_numbers(words, text, is_long):
    assert ("‹long number›" in words(f"call {text}")) == is_long


def test_different_mentions_and_numbers_share_a_feature(names):
    assert names("@ann") & names("@bob") == {"@"}
    assert names("123") & names("987") == {"‹3-digit number›"}


@pytest.mark.parametrize(
    ("escaped", "text"),
    [
        ("a &amp; b", "a & b"),
        ("&amp;lt;3", "<3"),
        ("I&#39;m", "I'm"),
        ("&#x1F602;&#128514;", "😂😂"),
        ("caf&eacute;&nbsp;noir", "café noir"),
        ("pr&#8203;ize", "prize"),
    ],
)
def test_html_entities(names, escaped, text):
    assert names(escaped) == names(text)


@pytest.mark.parametrize("text", ["&nosuch;", "&#;", "&#0;", "&#x110000;", "&amp"])
def test_what_is_no_entity_stays(words, text):
    assert words(text)[0] == "&"


@pytest.mark.parametrize("text", ["", "  ", "\r\n", "\0", "\u200b\u3164", "\u0301"])
def test_nothing_to_read(names, text):
    assert names(text) == set()


def test_a_lone_surrogate_has_a_name_that_can_be_stored(words):
    assert words("hi \ud83d") == ["hi", "\ufffd"]


def test_nonsense_shares_nothing(names):
    assert not names("qzx vvk") & names("jjw pfh")


def test_spans_point_into_the_text_as_written():
    found = places("  𝐅𝐫𝐞𝐞 c\u200bash &amp; s.c.a.m, see https://x.example/a 👩🏽‍🚀 1d10t")
    assert found["free"] == found["‹styled letters›"] == found["⟨ fre⟩"] == "𝐅𝐫𝐞𝐞"
    assert found["⟦free cash⟧"] == "𝐅𝐫𝐞𝐞 c\u200bash"
    assert found["&"] == "&amp;"
    assert found["scam"] == "s.c.a.m"
    assert found["‹host:x.example›"] == "x.example"
    assert found["‹link›"] == "https://x.example/a"
    assert found["👩🏽‍🚀"] == "👩🏽‍🚀"
    assert found["idiot"] == "1d10t"
