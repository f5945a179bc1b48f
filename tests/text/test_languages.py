"""Each script is read by its own rules, and no language's distinctions are lost."""

import pytest

from streamnb.text import Tokenizer


@pytest.mark.parametrize(
    "text",
    [
        "यह गाना अच्छा है",
        "এই গানটি খুব ভালো",
        "இந்த பாடல் நன்றாக இருக்கிறது",
        "ఈ పాట చాలా బాగుంది",
        "මෙම ගීතය ප්\u200dරිය යි",
        "هذه الأغنية جميلة جدا",
        "השיר הזה ממש טוב",
        "이 노래 정말 좋다",
        "ይህ ዘፈን ጥሩ ነው",
        "bài hát này hay",
        "ẹ\u0301 kú ọjọ\u0301 mẹ\u0301ta",
        "ეს სიმღერა ძალიან კარგია",
        "այս երգը լավն է",
    ],
)
def test_marks_stay_inside_their_words(words, text):
    assert words(text) == text.split()
    assert list(Tokenizer.plain().transform_one(text)) == text.split()


def test_tibetan_and_ethiopic_separators_are_spaces(words):
    assert words("བཀྲ་ཤིས་") == ["བཀྲ", "ཤིས"]
    assert words("ጥሩ፡ነው") == ["ጥሩ", "ነው"]


@pytest.mark.parametrize(
    "pair",
    [
        "バス パス",
        "かき かぎ",
        "ビル ビール",
        "きって きつて",
        "año ano",
        "schön schon",
        "Maße Masse",
        "sık sik",
        "má mà",
        "ho\u0358\u030d ho\u030d",
        "ƒu fu",
        "þar par",
        "łaska laska",
        "мой мои",
        "все всё",
        "πότε ποτέ",
        "कल काल",
        "जरा ज़रा",
        "ข้าว ขาว",
        "سأل سال",
        "نامه\u200cای نامهای",
        "അവന്\u200d അവന്",
        "ọkọ\u0300 ọkọ\u0301",
        "달 딸",
        "god good",
        "👩‍🚀 👩‍🍳",
    ],
)
@pytest.mark.parametrize("tokenizer", [Tokenizer(), Tokenizer.plain()], ids=["default", "plain"])
def test_words_that_a_language_keeps_apart_differ(tokenizer, pair):
    first, second = (tokenizer.transform_one(word) for word in pair.split())
    assert first != second or (tokenizer.words_only and "👩" in pair)


@pytest.mark.parametrize(
    ("variant", "usual"),
    [
        ("ربـــح", "ربح"),
        ("رَبِحَ", "ربح"),
        ("ﺭﺑﺢ", "ربح"),
        ("שָׁלוֹם", "שלום"),
        ("ﾊﾟｽ", "パス"),
        ("ハ\u309aス", "パス"),
        ("\u1112\u1161\u11ab", "한"),
        ("cafe\u0301", "café"),
        ("vie\u0302\u0323t", "việt"),
        ("İSTANBUL", "istanbul"),
        ("ΟΔΟΣ", "οδος"),
        ("ДУРАК", "дурак"),
        ("น\u0e49\u0e4d\u0e32", "น้ำ"),
        ("അവന്\u200d", "അവൻ"),
        ("don’t", "don't"),
        ("١٢٣", "123"),
        ("nice goal\r\n", "nice goal"),
    ],
)
def test_spellings_of_one_word_are_the_same(names, variant, usual):
    assert names(variant) == names(usual)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Straße", "strasse"),
        ("STRASSE", "strasse"),
        ("İÇİN KAPI", "kapı"),
        ("за\u0301мок", "замок"),
    ],
)
def test_special_case_rules_and_stress_marks(words, text, word):
    assert word in words(text)


@pytest.mark.parametrize(
    ("phrase", "sentence"),
    [
        ("免费领取", "快来免费领取金币"),
        ("ばかやろう", "おまえはばかやろうだ"),
        ("プレゼント", "無料プレゼントキャンペーン"),
        ("เงินฟรี", "รับเงินฟรีวันนี้"),
        ("ເງິນຟຣີ", "ຮັບເງິນຟຣີມື້ນີ້"),
        ("លុយឥតគិត", "ទទួលលុយឥតគិតថ្លៃ"),
        ("ပိုက်ဆံ", "အခမဲ့ပိုက်ဆံရယူပါ"),
        ("멍청이", "너는멍청이다"),
    ],
)
def test_a_phrase_is_found_in_text_without_spaces(names, phrase, sentence):
    assert len(names(phrase) & names(sentence)) >= 2
