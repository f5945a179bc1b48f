"""Changes one step of a River pipeline, and scores each version with labels that arrive late.

Run it with `python demos/river_pipeline.py`. The sample is model-labelled.
"""

import json
from pathlib import Path

from river import evaluate, feature_extraction, metrics, naive_bayes

import streamnb

with Path(__file__).with_name("sample.jsonl").open(encoding="utf-8") as lines:
    comments = [({"text": row["text"]}, row["label"]) for row in map(json.loads, lines)]

models = [
    feature_extraction.BagOfWords(on="text") | naive_bayes.MultinomialNB(),
    feature_extraction.BagOfWords(on="text") | streamnb.MultinomialNB(),
    streamnb.Tokenizer(on="text") | streamnb.StreamNB(),
]
for model in models:
    score = evaluate.progressive_val_score(comments, model, metrics.MacroF1(), delay=5)
    library = type(model[-1]).__module__.partition(".")[0]
    print(f"{library:<10}{model!s:<28}{score}")
