"""What holds for all five models, on any stream."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.models.samples import seeded, stream, streams, texts, trained

any_text = st.text(st.characters(categories=None, codec=None))
weights = st.sampled_from([0, 1e-300, 1e-9, 0.5, 1, 1e9, 1e30])


@seeded
@given(rows=streams, cut=st.integers(0, 30), weight=st.sampled_from([0, 1, 2.5]))
def test_many_equals_one(kind, rows, cut, weight):
    one, many, both = kind(), kind(), kind()
    X, y = map(list, zip(*rows, strict=True))
    w = [weight if i % 3 == 1 else 1 for i in range(len(rows))]
    before = []
    for row in zip(X, y, w, strict=True):
        before.append(one.predict_proba_one(row[0]))
        one.learn_one(*row)
    many.learn_many(X[:cut], y[:cut], w[:cut])
    many.learn_many(X[cut:], y[cut:], w[cut:])
    table = both.predict_then_learn_many(X, y, w)
    assert table.tolist() == [[row.get(c, 0) for c in one.classes] for row in before]
    assert one.to_bytes() == many.to_bytes() == both.to_bytes()
    assert one.predict_many(X).tolist() == [one.predict_one(x) for x in X]
    assert one.predict_proba_many(X).tolist() == [[*one.predict_proba_one(x).values()] for x in X]


@seeded
@given(
    rows=st.lists(st.tuples(any_text | texts, st.sampled_from("abc"), weights), max_size=25),
    alpha=st.sampled_from([1e-30, 1, 1e30]),
    half_life=st.sampled_from([None, 1, 1e30]),
    max_features=st.sampled_from([None, 1, 7]),
)
def test_probabilities_are_finite_and_sum_to_one(kind, rows, alpha, half_life, max_features):
    model = kind(alpha, half_life=half_life, max_features=max_features)
    for x, y, w in rows * 4:
        model.learn_one(x, y, w)
        p = list(model.predict_proba_one(x).values())
        assert all(0 <= each <= 1 for each in p)
        assert sum(p) == pytest.approx(1 if model.classes else 0)


@seeded
@given(rows=streams, query=texts)
def test_renaming_labels_changes_nothing(kind, rows, query):
    names = {"a": 9, "b": ("b",), "c": False}
    model, renamed = kind(), kind()
    for x, y in rows:
        model.learn_one(x, y)
        renamed.learn_one(x, names[y])
    expected = {names[y]: p for y, p in model.predict_proba_one(query).items()}
    assert renamed.predict_proba_one(query) == expected


def test_any_thread_count_gives_the_same_result(kind, monkeypatch):
    model, results = trained(kind, classes=3), []
    X, _ = stream(6000, seed=1)
    for threads in "1", "2", "7":
        monkeypatch.setenv("STREAMNB_THREADS", threads)
        results.append(model.predict_proba_many(X))
    np.testing.assert_array_equal(results[0], results[1])
    np.testing.assert_array_equal(results[0], results[2])


@pytest.mark.parametrize(
    "text", ["", "\0", "hi \ud83d", "a" * 10**6, "ab cd " * 200_000], ids=lambda text: len(text)
)
def test_any_string_is_learned_scored_and_explained(kind, text):
    model = trained(kind, 20)
    model.learn_one(text, "odd")
    assert sum(model.predict_proba_one(text).values()) == pytest.approx(1)
    assert np.isfinite(model.explain_one(text[:5000]).score)


@pytest.mark.parametrize("labels", [["b", "a"], [2, 1], ["a", 1], [frozenset("b"), frozenset("a")]])
def test_a_tie_goes_to_the_smallest_label(kind, labels):
    for order in labels, labels[::-1]:
        model = kind()
        model.learn_many(["same", "same"], order)
        assert model.predict_one("same") == model.predict_many(["same"])[0] == labels[1]


@pytest.mark.parametrize("start", [2**24, 2**32])
def test_counts_stay_right_when_large(kind, start):
    model = kind()
    model.learn_one("word", "a", w=start)
    model.learn_many(["word"] * 3, ["a"] * 3)
    assert model.class_counts == {"a": start + 3}
    assert model._state().counters.counts[0, 0] == start + 3
