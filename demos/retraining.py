"""A daily job: load yesterday's model, learn today's labels, unlearn a mistake, and save.

Run it with `python demos/retraining.py`. The sample is model-labelled.
"""

import json
import tempfile
from pathlib import Path

import streamnb

with Path(__file__).with_name("sample.jsonl").open(encoding="utf-8") as lines:
    rows = [json.loads(line) for line in lines]
texts, labels = [row["text"] for row in rows], [row["label"] for row in rows]
yesterday, today, tomorrow = slice(100), slice(100, 300), slice(300, None)


def report(when: str, model: streamnb.NaiveBayes) -> None:
    right = (model.predict_many(texts[tomorrow]) == labels[tomorrow]).mean()
    print(f"{when}: {model.n_features} words, {right:.0%} right on tomorrow's comments")


with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "comments.snb")
    first = streamnb.MultinomialNB()
    first.learn_many(texts[yesterday], labels[yesterday])
    first.save(path)

    model = streamnb.load(path)
    report("Yesterday", model)
    model.learn_many(texts[today], labels[today])
    report("Today", model)

    mistake = "what a splendid stream, thank you", "toxic"
    model.learn_one(*mistake, w=20)
    report("With a mistake", model)
    model.unlearn_one(*mistake, w=20)
    model.save(path)
    report("Unlearned and saved", streamnb.load(path))
