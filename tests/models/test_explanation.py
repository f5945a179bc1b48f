import dataclasses
from itertools import pairwise
from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamnb import MultinomialNB, StreamNB, Tokenizer
from tests.models.samples import seeded, stream, trained

X, _ = stream(30)
ODD = [
    "c\u0430sh",
    "f r e e",
    "𝐟𝐫𝐞𝐞",
    "免费领取",
    "https://x.example/a?b",
    "👩🏽‍🚀",
    "1d10t",
    "\ufe0f",
    "ﬁ",
]
mixed = st.lists(st.sampled_from(X + ODD) | st.text(max_size=5), max_size=5).map(" ".join)


@pytest.fixture(scope="module", params=[2, 3])
def model(kind, request):
    model = trained(kind, classes=request.param, tokenizer=Tokenizer())
    model.learn_many([" ".join(ODD), *ODD], ["class 1"] * (1 + len(ODD)))
    return model


@seeded
@given(text=mixed)
def test_parts_add_up_to_the_score_and_point_into_the_text(model, text):
    assert model.explain_one(text).label == model.predict_one(text)
    for label in model.classes:
        explanation = model.explain_one(text, label)
        if isinstance(model, StreamNB):
            p = model.predict_proba_one(text)
            expected = log(p.pop(label) / sum(p.values()))
        else:
            expected = model.joint_log_likelihood(text)[label]
        assert explanation.score == pytest.approx(expected, abs=1e-9)
        assert all(text[slice(*part.span)] == part.text for part in explanation.parts)
        assert all(a.span[1] <= b.span[0] for a, b in pairwise(explanation.parts))


def test_stream_leaves_only_the_prior_and_a_constant_in_the_base():
    model = trained(StreamNB, 1000)
    long_texts = [" ".join(X[start : start + 10]) for start in (0, 10, 20)]
    bases = [model.explain_one(text, "class 1").base for text in long_texts]
    assert max(bases) - min(bases) < 0.01


def test_the_telling_word_stands_out(kind):
    model = kind()
    model.learn_many(["you idiot", "you star", "what idiot", "what star"] * 9, ["bad", "ok"] * 18)
    text = "What an IDIOT, qzx"
    bad, ok = (model.explain_one(text, label).parts for label in ("bad", "ok"))
    gaps = {a.text: a.contribution - b.contribution for a, b in zip(bad, ok, strict=True)}
    assert max(gaps, key=gaps.get) == "IDIOT"
    assert gaps["qzx"] == 0
    top = model.top_features(1)
    assert [(label, ranked[0][0]) for label, ranked in top.items()] == [
        ("bad", "idiot"),
        ("ok", "star"),
    ]


def test_features_that_are_not_text_have_no_span():
    model = MultinomialNB(on="bag")
    model.learn_many([{"bag": {("a", "b"): 1}}, {"bag": {"c": 1}}], [0, 1])
    parts = model.explain_one({"bag": {"zero": 0, ("a", "b"): 2, "new": 1}}).parts
    assert [dataclasses.astuple(part) for part in parts] == [
        ("('a', 'b')", None, pytest.approx(2 * log(2 / 3))),
        ("new", None, 0),
    ]
    assert model.top_features(1)[0][0][0] == ("a", "b")


def test_the_table_holds_no_control_characters(kind):
    model = kind()
    model.learn_one(["\x1b[2J", "\ud83d"], "\x07")
    assert model.debug_one(["\x1b[2J", "\ud83d"]).replace("\n", "").isprintable()


def test_no_classes_and_unknown_classes(kind):
    assert kind().explain_one("text").label is None
    assert kind().top_features() == {}
    with pytest.raises(ValueError, match="not one of the model's classes"):
        trained(kind).explain_one("text", "other")
