"""streamnb and its peers behind one interface, each used as its own documentation advises.

`predict`, `learn` and `predict_batch` are the libraries' own calls, so timing them times no
adapter. What a library needs done to a string first is in `prepare` and `example`.
"""

import re
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self

import fasttext
import numpy as np
import vowpalwabbit
from numpy.typing import NDArray
from river import feature_extraction, linear_model, naive_bayes, optim
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.naive_bayes import MultinomialNB

import streamnb
from benchmarks.streams import Stream

Probabilities = NDArray[np.float64]

HAN = "\u3400-\u9fff"
split_words = re.compile(rf"[^\W{HAN}]+|\S").findall


def spaced(text: str) -> str:
    """Lower-cased words, single Han characters and single marks, with spaces between."""
    return " ".join(split_words(text.lower()))


class Learner(ABC):
    """A classifier of `classes`, which is also the order of its probabilities."""

    name: str
    predict: Callable[[Any], Any]

    def __init__(self, classes: Sequence[str]) -> None:
        self.classes = list(classes)

    def prepare(self, text: str) -> str:
        """What `predict` takes."""
        return text

    @abstractmethod
    def fit(self, stream: Stream) -> Self: ...

    @abstractmethod
    def probabilities(self, text: str) -> Sequence[float]: ...

    def score(self, texts: Sequence[str]) -> Probabilities:
        """Probabilities for raw strings: rows by `classes`."""
        return np.array([self.probabilities(text) for text in texts])


class OnlineLearner(Learner):
    """Learns a comment at a time; `fit` goes on from what it has learned."""

    learn: Callable[..., object]

    def example(self, text: str, label: str) -> tuple[Any, ...]:
        """The arguments of `learn`."""
        return self.prepare(text), label

    def fit(self, stream: Stream) -> Self:
        for text, label in stream:
            self.learn(*self.example(text, label))
        return self

    def predict_then_learn(self, stream: Stream) -> Probabilities:
        rows = []
        for text, label in stream:
            rows.append(self.probabilities(text))
            self.learn(*self.example(text, label))
        return np.array(rows)


class RiverStyle(OnlineLearner):
    """Any model with River's interface."""

    def __init__(self, classes: Sequence[str], model: Any) -> None:
        super().__init__(classes)
        self.model = model
        self.learn = model.learn_one
        self.predict = model.predict_proba_one

    def probabilities(self, text: str) -> Sequence[float]:
        answer = self.predict(text) or dict.fromkeys(self.classes, 1 / len(self.classes))
        return [answer.get(label, 0.0) for label in self.classes]


class Ours(RiverStyle):
    """One of streamnb's models, given raw strings."""

    name = "StreamNB"

    def __init__(self, classes: Sequence[str], name: str = name, **settings: Any) -> None:
        super().__init__(classes, getattr(streamnb, name)(**settings))
        self.name = name
        self.predict_batch = self.model.predict_proba_many

    def fit(self, stream: Stream) -> Self:
        self.model.learn_many(stream.texts, stream.labels)
        return self

    def score(self, texts: Sequence[str]) -> Probabilities:
        rows = np.zeros((len(texts), len(self.classes)))
        rows[:, [self.classes.index(y) for y in self.model.classes]] = self.predict_batch(texts)
        return rows


class River(RiverStyle):
    """`BagOfWords() | MultinomialNB()` as it comes: it takes a Chinese clause for one word."""

    name = "River NB"

    def __init__(self, classes: Sequence[str]) -> None:
        super().__init__(classes, feature_extraction.BagOfWords() | naive_bayes.MultinomialNB())


class RiverSplit(RiverStyle):
    """The same pipeline, reading the words that the other peers are given."""

    name = "River NB, split text"

    def __init__(self, classes: Sequence[str]) -> None:
        words = feature_extraction.BagOfWords(tokenizer=split_words)
        super().__init__(classes, words | naive_bayes.MultinomialNB())


class RiverLogistic(RiverStyle):
    """Two classes only. River's default optimiser barely moves on TF-IDF, so this one is tuned."""

    name = "River TF-IDF logistic, tuned"

    def __init__(self, classes: Sequence[str]) -> None:
        words = feature_extraction.TFIDF(tokenizer=split_words)
        super().__init__(classes, words | linear_model.LogisticRegression(optim.AdaGrad(1.0)))

    def example(self, text: str, label: str) -> tuple[str, bool]:
        return text, label == self.classes[1]

    def probabilities(self, text: str) -> Sequence[float]:
        answer = self.predict(text)
        return [answer[False], answer[True]]


class DefaultVW(OnlineLearner):
    """Vowpal Wabbit with logistic loss. Given a string, it parses and finishes the example."""

    name = "VW default"
    binary_options = "--link logistic"
    multiclass_options = "--probabilities"

    def __init__(self, classes: Sequence[str]) -> None:
        super().__init__(classes)
        self.binary = len(classes) == 2
        if self.binary:
            options, codes = self.binary_options, [-1, 1]
        else:
            options = f"--oaa {len(classes)} {self.multiclass_options}"
            codes = list(range(1, len(classes) + 1))
        self.codes = dict(zip(classes, codes, strict=True))
        workspace = vowpalwabbit.Workspace(f"--quiet --loss_function logistic {options}")
        self.learn = workspace.learn
        self.predict = partial(workspace.predict, prediction_type=workspace.get_prediction_type())

    def prepare(self, text: str) -> str:
        # The bar and the colon belong to VW's input format.
        return "|t " + spaced(text).replace("|", "¦").replace(":", "꞉")

    def example(self, text: str, label: str) -> tuple[str]:
        return (f"{self.codes[label]} {self.prepare(text)}",)

    def probabilities(self, text: str) -> Sequence[float]:
        answer = self.predict(self.prepare(text))
        return [1 - answer, answer] if self.binary else answer


class TunedVW(DefaultVW):
    name = "VW tuned"
    features = "--ngram 2 --affix +3t,-3t,+4t,+5t"
    binary_options = f"--link logistic -b 22 {features}"
    multiclass_options = f"--probabilities -b 24 {features}"


class FastText(Learner):
    """fastText's defaults, its fastest form: no word pairs, and `predict` gives the top label."""

    name = "fastText"

    def prepare(self, text: str) -> str:
        return spaced(text)

    def train(self, path: Path) -> Any:
        return fasttext.train_supervised(str(path), thread=1, verbose=0)

    def fit(self, stream: Stream) -> Self:
        lines = (f"__label__{self.classes.index(y)} {self.prepare(x)}\n" for x, y in stream)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "train.txt")
            path.write_text("".join(lines), encoding="utf-8")
            self.predict = self.predict_batch = self.train(path).predict
        return self

    def probabilities(self, text: str) -> Sequence[float]:
        answer = dict(zip(*self.predict_batch(self.prepare(text), k=-1), strict=True))
        return [answer.get(f"__label__{column}", 0.0) for column in range(len(self.classes))]


class TunedFastText(FastText):
    """The settings that fastText's tutorial arrives at."""

    name = "fastText tuned"

    def train(self, path: Path) -> Any:
        return fasttext.train_supervised(
            str(path), lr=0.5, epoch=25, wordNgrams=2, bucket=200_000, dim=50, thread=1, verbose=0
        )


class ScikitLearn(Learner):
    """`HashingVectorizer` and `MultinomialNB`, as in scikit-learn's out-of-core example."""

    name = "scikit-learn"

    def __init__(self, classes: Sequence[str]) -> None:
        super().__init__(classes)
        self.vectorizer = HashingVectorizer(n_features=2**18, alternate_sign=False)
        self.model = MultinomialNB(alpha=0.01)
        self.predict = self.probabilities

    def fit(self, stream: Stream) -> Self:
        self.model.partial_fit(self.vectorizer.transform(stream.texts), stream.labels, self.classes)
        return self

    def predict_batch(self, texts: Sequence[str]) -> Probabilities:
        return self.model.predict_proba(self.vectorizer.transform(texts))

    def probabilities(self, text: str) -> Sequence[float]:
        return self.predict_batch([text])[0]

    def score(self, texts: Sequence[str]) -> Probabilities:
        return self.predict_batch(texts)
