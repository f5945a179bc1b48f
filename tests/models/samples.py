"""Made-up streams for the models' tests."""

import random
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st

from streamnb import BernoulliNB, ComplementNB, MultinomialNB, SetOfWordsNB, StreamNB

EXACT = [SetOfWordsNB, MultinomialNB, BernoulliNB, ComplementNB]
ALL = [StreamNB, *EXACT]

seeded = settings(max_examples=40, derandomize=True, deadline=None, database=None)
words = st.sampled_from(["cash", "free", "lunch", "win", "you", "ok", "привет", "免", "see", "x"])
texts = st.lists(words, max_size=6).map(" ".join)
streams = st.lists(st.tuples(texts, st.sampled_from("abc")), min_size=1, max_size=30)


def word(number):
    """A distinct six-letter word for each number."""
    number = number * 7919 % 20**6
    return "".join("bacedifogulamenisotu"[number // 20**place % 20] for place in range(6))


def stream(length, classes=2, seed=0, vocabulary=400, shift=0):
    """Texts with Zipf-like words, of which some lean toward the text's label."""
    rng = random.Random(seed)
    X, y = [], []
    for _ in range(length):
        label = min(rng.randrange(classes), rng.randrange(classes + 1))
        numbers = [int(vocabulary ** rng.random()) for _ in range(rng.randint(1, 12))]
        numbers = [n - n % classes + label if rng.random() < 0.6 else n for n in numbers]
        X.append(" ".join(word(n + shift) for n in numbers))
        y.append(f"class {label}")
    return X, y


def bags(X):
    return [Counter(x.split()) for x in X]


def trained(kind, length=200, classes=2, **parameters):
    model = kind(**parameters)
    model.learn_many(*stream(length, classes))
    return model


def accuracy(model, X, y):
    return (model.predict_many(X) == y).mean()
