"""The table against a dict, through growth, removal and new classes."""

import random
from collections import Counter

import pytest

from streamnb import MultinomialNB, StreamNB


def counts_in(model):
    state = model._state()
    names = state.counters.names(list(range(model.n_features)))
    return {
        (name, label): count
        for name, row in zip(names, state.counters.counts.tolist(), strict=True)
        for label, count in zip(state.labels, row, strict=True)
        if count
    }


@pytest.mark.parametrize("seed", range(3))
def test_equals_a_dict(seed):
    rng, model, held = random.Random(seed), MultinomialNB(), []
    names = [*(f"{c}{i}" for c in "aé免😀\ud83d" for i in range(300)), *range(300), ""]
    for step in range(3000):
        if held and rng.random() < (0.8 if step // 500 % 2 else 0.2):
            model.unlearn_one(*held.pop(rng.randrange(len(held))))
        else:
            held.append((rng.choices(names, k=rng.randrange(9)), rng.randrange(1 + step // 200)))
            model.learn_one(*held[-1])
        if step % 333 == 0:
            assert counts_in(model) == Counter((name, y) for x, y in held for name in x)


def test_half_a_million_features_share_no_counter():
    model = MultinomialNB()
    for start in range(0, 500_000, 1000):
        model.learn_one([f"w{i}" for i in range(start, start + 1000)], start % 2000 > 0)
    assert model.n_features == 500_000
    unknown = [f"v{i}" for i in range(500_000)]
    assert model.predict_proba_one(unknown) == {False: 0.5, True: 0.5}
    assert (model._state().counters.counts.sum(axis=1) == 1).all()


def test_long_words_keep_counters_of_their_own():
    model = MultinomialNB()
    model.learn_many([["a" * 1000 + "x"], ["a" * 1000 + "y"]], ["x", "y"])
    assert model.predict_one(["a" * 1000 + "y"]) == "y"


def test_two_classes_take_at_most_48_bytes_a_feature():
    model = StreamNB()
    for start in range(0, 200_000, 500):
        model.learn_one([f"w{i}" for i in range(start, start + 500)], start % 1000 > 0)
        assert start < 10_000 or model.memory_usage()["table"] <= 48 * model.n_features
