from math import log

import pytest
from hypothesis import given

from streamnb import SetOfWordsNB
from tests.models.samples import seeded, streams, texts

POSTS = [
    ("my dog has flea problems help please", 0),
    ("maybe not take him to dog park stupid", 1),
    ("my dalmation is so cute I love him", 0),
    ("stop posting stupid worthless garbage", 1),
    ("mr licks ate my steak how to stop him", 0),
    ("quit buying worthless dog food stupid", 1),
]


@pytest.mark.parametrize("read", [str.split, str])
def test_the_books_figures(read):
    model = SetOfWordsNB()
    for post, label in POSTS:
        model.learn_one(read(post), label)
    assert model.n_features == 32
    assert model.joint_log_likelihood(read("love my dalmation")) == pytest.approx(
        {0: -7.694848072, 1: -9.826714494}, abs=1e-9
    )
    assert model.joint_log_likelihood(read("stupid garbage")) == pytest.approx(
        {0: -7.209340257, 1: -4.702750514}, abs=1e-9
    )


def oracle(rows, query, alpha):
    known = {word for text, _ in rows for word in text.split()}
    scores = {}
    for c in {label for _, label in rows}:
        sets = [set(text.split()) for text, label in rows if label == c]
        scores[c] = log(len(sets) / len(rows)) + sum(
            log((sum(word in s for s in sets) + alpha) / (sum(map(len, sets)) + 2 * alpha))
            for word in known & set(query.split())
        )
    return scores


@seeded
@given(streams, texts)
def test_equals_the_formula(rows, query):
    model = SetOfWordsNB(0.3)
    model.learn_many(*zip(*rows, strict=True))
    assert model.joint_log_likelihood(query) == pytest.approx(oracle(rows, query, 0.3), abs=1e-12)
