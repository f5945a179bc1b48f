"""The classifier that this project starts from."""

import cython
from cython.cimports.libc.math import log
from cython.cimports.streamnb.counts.document import Document
from cython.cimports.streamnb.models.kernel import Kernel

from streamnb.models.exact import ExactNB


@cython.final
@cython.cclass
class SetOfWordsKernel(Kernel):
    def __cinit__(self) -> None:
        self.once = True

    def weigh(self, document: Document, column: cython.Py_ssize_t) -> cython.double:
        alpha: cython.double = self.alpha * self.counters.scale
        denominator: cython.double = self.counters.totals[column] + 2 * alpha
        i: cython.Py_ssize_t
        for i in range(document.size):
            df: cython.double = self.counters.counts[document.rows[i], column]
            document.terms[i] = log((df + alpha) / denominator) * (document.rows[i] != 0)
        return self.log_prior(column)


class SetOfWordsNB(ExactNB):
    """Set-of-words naive Bayes, from Harrington's *Machine Learning in Action*, chapter 4.

    A word counts once per document, and absent words do not count. With df(w,c) the documents of
    class c that hold w:

        P(w|c) = (df(w,c) + α) / (Σ_v df(v,c) + 2α)
        score(c) = ln P(c) + Σ ln P(w|c), over the distinct known words of the document

    The formula favours very small classes, whose denominator is near 2α. It is kept as the book
    has it; to moderate, use `StreamNB`. See `NaiveBayes` for the parameters.

    Examples
    --------
    >>> model = SetOfWordsNB()
    >>> model.learn_many(["my dog is cute", "stupid stupid dog"], ["ok", "abuse"])
    >>> model.predict_one("so stupid")
    'abuse'
    """

    _kernel = SetOfWordsKernel
