"""Complement naive Bayes."""

import cython
from cython.cimports.libc.math import log
from cython.cimports.streamnb.counts.document import Document
from cython.cimports.streamnb.models.kernel import Kernel

from streamnb.models.exact import ExactNB


@cython.final
@cython.cclass
class ComplementKernel(Kernel):
    def score(self, document: Document) -> cython.void:
        self.counters.sum_rows(document)
        Kernel.score(self, document)

    def weigh(self, document: Document, column: cython.Py_ssize_t) -> cython.double:
        alpha: cython.double = self.alpha * self.counters.scale
        others: cython.double = self.counters.all_totals - self.counters.totals[column]
        denominator: cython.double = others + alpha * max(self.counters.size, 1)
        i: cython.Py_ssize_t
        for i in range(document.size):
            own: cython.double = self.counters.counts[document.rows[i], column]
            times: cython.double = document.values[i] * (document.rows[i] != 0)
            document.terms[i] = -times * log((document.overall[i] - own + alpha) / denominator)
        return 0


class ComplementNB(ExactNB):
    """Complement naive Bayes (Rennie et al. 2003), equal to scikit-learn's with `norm=False`.

    It asks how badly a document fits the other classes, which suits unbalanced ones. With n(w,¬c)
    the occurrences of w outside class c, x(w) those in the document and V the vocabulary:

        P(w|¬c) = (n(w,¬c) + α) / (Σ_v n(v,¬c) + α|V|)
        score(c) = −Σ x(w) ln P(w|¬c), over the known words of the document

    See `NaiveBayes` for the parameters.

    Examples
    --------
    >>> model = ComplementNB()
    >>> model.learn_many(["cash now", "lunch now", "see you", "thanks"], ["spam", "ok", "ok", "ok"])
    >>> model.predict_one("cash")
    'spam'
    """

    _kernel = ComplementKernel
