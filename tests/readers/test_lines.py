import pytest

from streamnb.readers import ReadError


@pytest.mark.parametrize(
    "first", ["hello, all", "[12:01] kim: hi", "message", "thanks, message", '"quoted', "{hug}"]
)
@pytest.mark.parametrize("rest", [[], ["fine", "a, b, c"]])
def test_chat_is_not_taken_for_another_format(save, read, first, rest):
    lines = [first, *rest]
    file = save("chat.log", "\n\n".join(lines) + "\n")
    assert read(file, labelled=False) == [(None, line) for line in lines]


def test_fasttext(save, read):
    file = save("train.txt", "__label__ok hi, all\n__label__spam __label__ad buy\nbye __label__ok")
    assert [(text.strip(), label) for _, text, label in read(file)] == [
        ("hi, all", "ok"),
        ("buy", "spam"),
        ("bye", "ok"),
    ]


def test_plain_lines_are_given_their_label(save, read):
    file = save("a.txt", "buy now\nwin, today\n")
    expected = [(None, "buy now", "spam"), (None, "win, today", "spam")]
    assert read(f"Spam={file}") == read(file, label="spam") == expected
    with pytest.raises(ReadError, match="LABEL=FILE"):
        read(file)


def test_a_comment_a_file(save, read):
    save("mail/1.txt", "Dear friend,\nsend money\n")
    assert read("spam=mail", format="whole") == [(None, "Dear friend,\nsend money", "spam")]
