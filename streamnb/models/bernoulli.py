"""Bernoulli naive Bayes."""

from typing import Any

import cython
from cython.cimports.libc.math import log
from cython.cimports.streamnb.counts.document import Document
from cython.cimports.streamnb.models.absent import AbsentWords
from cython.cimports.streamnb.models.kernel import Kernel

from streamnb.models.base import Parameter
from streamnb.models.exact import ExactNB
from streamnb.models.settings import Settings
from streamnb.models.state import State
from streamnb.text import Tokenizer


@cython.final
@cython.cclass
class BernoulliKernel(Kernel):
    def __init__(self, settings: Settings, state: State) -> None:
        Kernel.__init__(self, settings, state)
        self.once = True
        self.threshold = settings.true_threshold
        self.absent = AbsentWords(self.counters, self.alpha)

    def weigh(self, document: Document, column: cython.Py_ssize_t) -> cython.double:
        """Starts from a document with every word absent, and turns each known one present."""
        alpha: cython.double = self.alpha * self.counters.scale
        i: cython.Py_ssize_t
        for i in range(document.size):
            df: cython.double = self.counters.counts[document.rows[i], column]
            without: cython.double = max(self.counters.documents[column] - df, 0)
            document.terms[i] = log((df + alpha) / (without + alpha)) * (document.rows[i] != 0)
        return self.log_prior(column) + self.absent.log_likelihoods[column]

    def locate(self, document: Document) -> cython.void:
        if self.threshold:
            document.binarize(self.threshold)
        self.counters.locate(document)

    def refresh(self) -> cython.int:
        Kernel.refresh(self)
        return self.absent.refresh()

    def learn(
        self,
        document: Document,
        column: cython.Py_ssize_t,
        weight: cython.double,
        predicting: cython.bint,
    ) -> cython.int:
        Kernel.learn(self, document, column, weight, predicting)
        self.absent.follow(document, column)
        return 0

    def unlearn(
        self, document: Document, column: cython.Py_ssize_t, weight: cython.double
    ) -> cython.bint:
        if not (
            self.absent.could_lack(document, column, weight)
            and Kernel.unlearn(self, document, column, weight)
        ):
            return False
        self.absent.follow(document, column)
        return True


class BernoulliNB(ExactNB):
    """Bernoulli naive Bayes, equal to scikit-learn's on the vocabulary V seen so far.

    Absent words count too. With n(c) the documents of class c, and df(w,c) those that hold w:

        P(w|c) = (df(w,c) + α) / (n(c) + 2α)
        score(c) = ln P(c) + Σ ln P(w|c) over present words + Σ ln(1 − P(w|c)) over the rest of V

    A feature is present if its count is above `true_threshold`. See `NaiveBayes` for the other
    parameters.

    Examples
    --------
    >>> model = BernoulliNB()
    >>> model.learn_many(["cash now", "cash prize", "lunch now"], ["spam", "spam", "ok"])
    >>> model.p_feature_given_class("cash", "spam")
    0.75
    """

    _kernel = BernoulliKernel

    true_threshold = Parameter()

    @cython.annotation_typing(False)
    def __init__(
        self,
        alpha: float = 1.0,
        true_threshold: float = 0.0,
        *,
        half_life: float | None = None,
        max_features: int | None = None,
        tokenizer: Tokenizer | None = None,
        on: str | None = None,
    ) -> None:
        self._start(Settings(alpha, half_life, max_features, tokenizer, on, true_threshold))

    def p_feature_given_class(self, f: Any, c: Any) -> float:
        """P(f|c)."""
        df, _, documents, _ = self._counts(f, c)
        return float((df + self.alpha) / (documents + 2 * self.alpha))
