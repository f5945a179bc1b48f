"""What the tokenizer is for: a model that learned plain text is not fooled by a disguise."""

import pytest

from streamnb import StreamNB

INSULTS = ["you are {}", "what a {} thing to say", "so {} honestly", "that was {} man"]


@pytest.fixture(scope="module")
def toxicity():
    model = StreamNB()
    for template in 10 * INSULTS:
        for bad, good in [("stupid", "lovely"), ("idiot", "friend"), ("scam", "great")]:
            model.learn_one(template.format(bad), "toxic")
            model.learn_one(template.format(good), "ok")
    return lambda text: model.predict_proba_one(text)["toxic"]


@pytest.mark.parametrize(
    ("disguised", "plain"),
    [
        ("1d10t", "idiot"),
        ("$cam", "scam"),
        ("sc\u0430m", "scam"),
        *[(word, "stupid") for word in ("st*pid", "stuuuupid", "s t u p i d", "s.t.u.p.i.d")],
        *[(word, "stupid") for word in ("stu\u2062pid", "ꜱᴛᴜᴘɪᴅ", "s̷t̷u̷p̷i̷d̷")],
    ],
)
def test_a_disguise_scores_close_to_the_plain_word(toxicity, disguised, plain):
    assert toxicity(f"you are {plain}") > 0.9 > 0.1 > toxicity("you are lovely")
    assert toxicity(f"you are {disguised}") == pytest.approx(toxicity(f"you are {plain}"), abs=0.02)
