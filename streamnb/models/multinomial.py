"""Multinomial naive Bayes."""

from typing import Any

import cython
from cython.cimports.libc.math import log
from cython.cimports.streamnb.counts.document import Document
from cython.cimports.streamnb.models.kernel import Kernel

from streamnb.models.exact import ExactNB


@cython.final
@cython.cclass
class MultinomialKernel(Kernel):
    def weigh(self, document: Document, column: cython.Py_ssize_t) -> cython.double:
        alpha: cython.double = self.alpha * self.counters.scale
        denominator: cython.double = self.counters.totals[column] + alpha * max(
            self.counters.size, 1
        )
        i: cython.Py_ssize_t
        for i in range(document.size):
            count: cython.double = self.counters.counts[document.rows[i], column]
            times: cython.double = document.values[i] * (document.rows[i] != 0)
            document.terms[i] = times * log((count + alpha) / denominator)
        return self.log_prior(column)


class MultinomialNB(ExactNB):
    """Multinomial naive Bayes, equal to scikit-learn's on the vocabulary V seen so far.

    With n(w,c) the occurrences of w in class c, and x(w) those in the document:

        P(w|c) = (n(w,c) + α) / (Σ_v n(v,c) + α|V|)
        score(c) = ln P(c) + Σ x(w) ln P(w|c), over the known words of the document

    See `NaiveBayes` for the parameters.

    Examples
    --------
    >>> model = MultinomialNB()
    >>> model.learn_many(["cash cash now", "lunch now"], ["spam", "ok"])
    >>> model.p_feature_given_class("cash", "spam")
    0.5
    """

    _kernel = MultinomialKernel

    def p_feature_given_class(self, f: Any, c: Any) -> float:
        """P(f|c)."""
        count, total, _, vocabulary = self._counts(f, c)
        return float((count + self.alpha) / (total + self.alpha * max(vocabulary, 1)))
