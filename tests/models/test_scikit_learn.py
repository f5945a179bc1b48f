"""Multinomial, Bernoulli and Complement against scikit-learn, refitted along a stream."""

import random

import numpy as np
import pytest
from river import naive_bayes as river_nb
from sklearn import naive_bayes as sklearn_nb
from sklearn.feature_extraction import DictVectorizer

import streamnb
from tests.models.samples import bags, stream

NAMES = ["MultinomialNB", "BernoulliNB", "ComplementNB"]


def assert_equal(model, oracle, X, y, w, queries):
    vectorizer = DictVectorizer().fit(X)
    oracle.fit(vectorizer.transform(X), y, sample_weight=w)
    matrix = vectorizer.transform(queries)
    assert model.classes == tuple(oracle.classes_)
    for ours, theirs in [
        (model.joint_log_likelihood_many, oracle.predict_joint_log_proba),
        (model.predict_proba_many, oracle.predict_proba),
    ]:
        np.testing.assert_allclose(ours(queries), theirs(matrix), rtol=0, atol=1e-9)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("alpha", [1.0, 0.01, 40])
@pytest.mark.parametrize("weighted", [False, True])
def test_equal_all_along_a_stream(name, alpha, weighted):
    texts, y = stream(1500, classes=3, vocabulary=3000)
    X, rng = bags(texts), random.Random(1)
    w = [rng.choice([0.1, 1, 2.5, 30]) if weighted else 1 for _ in y]
    model, oracle = getattr(streamnb, name)(alpha), getattr(sklearn_nb, name)(alpha=alpha)
    for n in range(1, len(y) + 1):
        model.predict_one(X[n - 1])
        model.learn_one(X[n - 1], y[n - 1], w[n - 1])
        if n in (1, 2, 3, 8, 17, 60, 300, 1500):
            assert_equal(model, oracle, X[:n], y[:n], w[:n], [*X[-20:], {}])


@pytest.mark.parametrize("name", NAMES)
def test_equal_while_unlearning(name):
    texts, y = stream(600, classes=3)
    X = bags(texts)
    model, oracle = getattr(streamnb, name)(), getattr(sklearn_nb, name)()
    model.learn_many(X, y)
    for n in range(len(y) - 1, 0, -1):
        model.predict_one(X[n])
        model.unlearn_one(X[n], y[n])
        if n in (599, 400, 100, 20, 3, 1):
            assert_equal(model, oracle, X[:n], y[:n], None, X[-20:])


@pytest.mark.parametrize("name", NAMES)
def test_half_life_is_a_sample_weight(name):
    texts, y = stream(700, vocabulary=30)  # long enough for the counters to be rescaled
    X = bags(texts)
    model, oracle = getattr(streamnb, name)(half_life=10), getattr(sklearn_nb, name)()
    model.predict_then_learn_many(X, y)
    assert_equal(model, oracle, X, y, 0.5 ** (np.arange(699, -1, -1) / 10), X[:20])


def test_bernoulli_threshold():
    X, y = [{"a": 2, "b": 1}, {"b": 3, "c": 2}, {"a": 1, "c": 1.5}], [0, 1, 1]
    model = streamnb.BernoulliNB(true_threshold=1)
    model.learn_many(X, y)
    assert_equal(model, sklearn_nb.BernoulliNB(binarize=1), X, y, None, X)


@pytest.mark.parametrize("name", NAMES[:2])
def test_rivers_accessors(name):
    ours, theirs = getattr(streamnb, name)(alpha=0.5), getattr(river_nb, name)(alpha=0.5)
    for x, y in [({"a": 2, "b": 1}, "yes"), ({"b": 1}, "no"), ({"a": 1, "c": 1}, "yes")]:
        ours.learn_one(x, y)
        theirs.learn_one(x, y)
    for c in ours.classes_:
        assert ours.p_class(c) == pytest.approx(theirs.p_class(c))
        for f in "abc":
            assert ours.p_feature_given_class(f, c) == pytest.approx(
                theirs.p_feature_given_class(f, c)
            )
