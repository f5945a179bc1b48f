"""Half-life and eviction."""

import pytest

from streamnb import MultinomialNB, StreamNB
from tests.models.samples import ALL, accuracy, stream, trained, word


def test_a_document_counts_half_after_a_half_life():
    model = MultinomialNB(half_life=50)
    model.learn_one("aa", "old")
    model.learn_many(["bb"] * 50, ["new"] * 50)
    assert model.class_counts["old"] == pytest.approx(0.5)


@pytest.mark.parametrize("kind", ALL)
def test_forgetting_recovers_from_a_new_rule(kind):
    swap = {"class 0": "class 1", "class 1": "class 0"}
    X, y = stream(1600, seed=1)
    y = [swap[label] for label in y]
    forgetful, steady = trained(kind, 4000, half_life=150), trained(kind, 4000)
    for model in forgetful, steady:
        model.learn_many(X[:600], y[:600])
    assert accuracy(forgetful, X[600:], y[600:]) > 0.8
    assert accuracy(forgetful, X[600:], y[600:]) > accuracy(steady, X[600:], y[600:])


@pytest.mark.parametrize("kind", ALL)
def test_thousands_of_half_lives_drop_old_words_but_no_class(kind):
    model = kind(half_life=2)
    model.learn_one("ancient", "gone")
    model.learn_many([word(i) for i in range(6000)], ["a", "b"] * 3000)
    assert model.n_features < 2000
    assert model.classes == ("a", "b", "gone")
    assert sum(model.predict_proba_one(word(5999)).values()) == pytest.approx(1)
    assert b"ancient" not in model.to_bytes()


@pytest.mark.parametrize("kind", ALL)
@pytest.mark.parametrize("most", [1, 2, 5, 100])
def test_the_vocabulary_never_passes_max_features(kind, most):
    model = kind(max_features=most)
    for x, y in zip(*stream(200), strict=True):
        model.learn_one(x, y)
        assert 0 < model.n_features <= most
    model.merge(trained(kind, 300, max_features=most))
    assert model.n_features <= most


def seen_twice(model):
    counters = model._state().counters
    return set(counters.keys[counters.counts.sum(axis=1) > 1].tolist())


@pytest.mark.parametrize("kind", [MultinomialNB, StreamNB])
def test_a_flood_of_new_words_evicts_nothing_useful(kind):
    model = trained(kind, 3000, max_features=9000)
    known = seen_twice(model)
    flood = [[f"junk {i} {j}" for j in range(7)] for i in range(3000)]
    model.learn_many(flood, stream(3000, seed=2)[1])
    assert len(known) > 300
    assert seen_twice(model) == known
    assert model.memory_usage()["table"] < 60 * 9000
