"""Seeded comments whose labels can be learned, though not perfectly, and figures to judge by."""

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

WORDS = 3000


def made_up(rows, shares=(0.7, 0.3), seed=0):
    """Words follow Zipf's law, and each label tilts it. Neighbours tend to come in phrases."""
    world, rng = np.random.default_rng(0), np.random.default_rng(seed + 1)
    letters = list("abcdefghijklmnopqrstuvwxyz")
    words = ["".join(world.choice(letters, world.integers(2, 8))) for _ in range(WORDS)]
    phrases = np.array([" ".join(words[i : i + 1 + i % 2]) for i in range(WORDS)])
    odds = np.exp(world.normal(0, 0.7, (len(shares), WORDS))) / np.arange(10, WORDS + 10)
    labels = rng.choice(len(shares), rows, p=shares)
    drawn = np.empty((rows, 8), int)
    for label, row in enumerate(odds):
        drawn[labels == label] = rng.choice(WORDS, (sum(labels == label), 8), p=row / row.sum())
    texts = list(map(" ".join, phrases[drawn].tolist()))
    return pd.DataFrame({"text": texts, "label": [f"class {label}" for label in labels]})


def fitted(model, rows):
    model.learn_many(rows["text"], rows["label"])
    return model


def macro_f1(model, rows):
    return 100 * f1_score(rows["label"], model.predict_many(rows["text"]), average="macro")


def calibration_error(model, rows):
    """The gap between confidence and accuracy, over ten bins of confidence."""
    scores = model.predict_proba_many(rows["text"])
    confidence = scores.max(axis=1)
    gaps = (scores.idxmax(axis=1) == rows["label"]) - confidence
    return gaps.groupby(confidence // 0.1).sum().abs().sum() / len(rows)
