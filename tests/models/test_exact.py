"""Unlearning and merging leave exactly the counts that they should."""

import random
from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamnb import BernoulliNB, MultinomialNB, StreamNB, Tokenizer
from tests.models.samples import accuracy, seeded, stream, streams, texts, trained


def taught(kind, rows):
    model = kind()
    for row in rows:
        model.learn_one(*row)
    return model


def assert_same(model, expected, query):
    assert (model.classes, model.n_features) == (expected.classes, expected.n_features)
    assert model.class_counts == pytest.approx(expected.class_counts)
    assert model.joint_log_likelihood(query) == pytest.approx(
        expected.joint_log_likelihood(query), abs=1e-9
    )
    for label, ranked in model.top_features(100).items():
        assert dict(pair for pair in ranked if pair[1] > 1e-9) == pytest.approx(
            dict(pair for pair in expected.top_features(100)[label] if pair[1] > 1e-9)
        )


@seeded
@given(rows=streams, query=texts, rng=st.randoms(use_true_random=False))
def test_unlearning_equals_never_learning(exact_kind, rows, query, rng):
    rows = [([*x.split(), ("pair", x[:1])], y, rng.choice([0.1, 1, 7.3])) for x, y in rows]
    model = taught(exact_kind, rows)
    rng.shuffle(rows)
    while rows:
        model.predict_one(query)
        model.unlearn_one(*rows.pop())
        assert_same(model, taught(exact_kind, rows), query)


def test_learning_and_unlearning_for_ever_takes_no_memory(exact_kind):
    model = trained(exact_kind, 50)
    for i in range(5000):
        model.learn_one([f"word{i}", ("key", i)], "class 0")
        model.unlearn_one([f"word{i}", ("key", i)], "class 0")
    assert sum(model.memory_usage().values()) < 30_000
    assert_same(model, trained(exact_kind, 50), "word7")


def test_an_unlearned_word_is_not_saved(exact_kind):
    model = trained(exact_kind, 50)
    model.learn_one("secretword", "class 0")
    assert b"secretword" in model.to_bytes()
    model.unlearn_one("secretword", "class 0")
    assert b"secretword" not in model.to_bytes()


@pytest.mark.parametrize(
    "row", [("aa bb", "z"), ("aa unseen", "x"), ("aa cc", "x"), ("aa bb", "x", 3), ("", "y")]
)
def test_unlearning_too_much_is_refused(exact_kind, row):
    model = taught(exact_kind, [("aa bb", "x"), ("aa", "x"), ("cc", "y")])
    before = model.to_bytes()
    with pytest.raises(ValueError, match="cannot unlearn more than was learned"):
        model.unlearn_one(*row)
    assert model.to_bytes() == before


def test_bernoulli_cannot_unlearn_an_absence_that_it_never_saw():
    model = taught(BernoulliNB, [("aa bb", "x"), ("aa", "x")])
    with pytest.raises(ValueError, match="cannot unlearn"):
        model.unlearn_one("bb", "x")


@pytest.mark.parametrize("name", ["half_life", "max_features"])
def test_a_model_that_has_forgotten_cannot_unlearn(exact_kind, name):
    model = exact_kind(**{name: 100})
    model.learn_one("aa", "x")
    model.mutate({name: None})
    with pytest.raises(ValueError, match=name):
        model.unlearn_one("aa", "x")


@seeded
@given(ours=streams, theirs=streams, query=texts)
def test_merging_equals_learning_both(exact_kind, ours, theirs, query):
    ours, theirs = ([([*x.split(), len(x)], y) for x, y in rows] for rows in (ours, theirs))
    model, other = taught(exact_kind, ours), taught(exact_kind, theirs)
    before = other.to_bytes()
    model.merge(other)
    assert_same(model, taught(exact_kind, ours + theirs), [*query.split(), 4])
    assert other.to_bytes() == before


def test_merging_with_an_empty_model_and_with_itself(kind):
    model, empty = trained(kind, classes=3), kind()
    X, _ = stream(20, seed=1)
    expected = model.predict_proba_many(X)
    model.merge(kind())
    empty.merge(model)
    assert empty.predict_proba_many(X) == pytest.approx(expected, abs=1e-5)
    model.merge(model)
    assert sum(model.class_counts.values()) == 400


@pytest.mark.parametrize("classes", [2, 3])
def test_stream_merge_is_near_one_pass(classes):
    X, y = stream(4000, classes)
    first, second = StreamNB(), StreamNB()
    first.learn_many(X[:2000], y[:2000])
    second.learn_one("a different order of classes", sorted(set(y) - {y[0]})[0])
    second.learn_many(X[2000:], y[2000:])
    first.merge(second)
    test = stream(4000, classes, seed=1)
    assert accuracy(first, *test) > accuracy(trained(StreamNB, 4000, classes), *test) - 0.01


@pytest.mark.parametrize(
    "setting",
    [{"alpha": 2}, {"half_life": 9}, {"max_features": 9}, {"tokenizer": Tokenizer()}, {"on": "a"}],
)
def test_different_settings_are_not_merged(setting):
    with pytest.raises(ValueError, match=f"whose {next(iter(setting))} differs"):
        MultinomialNB().merge(MultinomialNB(**setting))


def test_different_models_are_not_merged():
    with pytest.raises(TypeError, match="cannot merge a BernoulliNB into a MultinomialNB"):
        MultinomialNB().merge(BernoulliNB())


def test_rounding_in_merged_shards_does_not_block_unlearning():
    model = MultinomialNB()
    for _ in range(10):
        shard = MultinomialNB()
        shard.learn_many(["x"] * 1000, ["a"] * 1000, 0.1)
        model.merge(shard)
    for _ in range(10_000):
        model.unlearn_one("x", "a", 0.1)
    assert (model.classes, model.n_features) == ((), 0)


def test_a_long_sliding_window_leaves_no_ghosts():
    model, window, rng = MultinomialNB(), deque(), random.Random(0)
    for _ in range(100_000):
        x = {rng.choice("abcde"): rng.choice([0.3, 1]), rng.choice("vwxyz"): 1}
        window.append((x, rng.choice("01"), rng.choice([0.1, 0.3, 0.7])))
        model.learn_one(*window[-1])
        if len(window) > 100:
            model.unlearn_one(*window.popleft())
    for row in window:
        model.unlearn_one(*row)
    assert (model.classes, model.n_features) == ((), 0)


@pytest.mark.parametrize(("heavy", "light"), [(1e9, 0.1), (1e15, 1)])
def test_a_light_document_survives_the_unlearning_of_a_heavy_one(exact_kind, heavy, light):
    model = taught(exact_kind, [("aa", "x", light), ("aa", "x", heavy)])
    model.unlearn_one("aa", "x", heavy)
    assert model.class_counts == pytest.approx({"x": light})
    model.unlearn_one("aa", "x", light)
    assert model.classes == ()
