"""Many documents through one learner, without the GIL where they are all strings."""

from collections.abc import Iterator
from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.streamnb.counts.document import Document, as_amount
from cython.cimports.streamnb.models.learner import Learner
from cython.cimports.streamnb.text.fingerprint import Text, view
from numpy.typing import NDArray

from streamnb.models.threads import share_out, thread_count

# Work is counted in characters.
PER_DOCUMENT = cython.declare(cython.const[cython.Py_ssize_t], 16)
WORTH_A_THREAD = cython.declare(cython.const[cython.Py_ssize_t], 1 << 15)
WORTH_THE_GIL = cython.declare(cython.const[cython.Py_ssize_t], 1 << 13)
BETWEEN_SIGNALS = cython.declare(cython.const[cython.Py_ssize_t], 1 << 20)

Table = tuple[tuple[Any, ...], NDArray[np.float64]]
"""The sorted classes, and a row of their scores for each document."""


def predict(learner: Learner, documents: list[Any], normalised: object = True) -> Table:
    batch: Batch = Batch(learner, documents, len(learner.classes))
    batch.normalised = normalised
    learner.kernel.refresh()
    threads = min(thread_count(), batch.work // WORTH_A_THREAD) if batch.shareable() else 1
    if threads > 1:
        size = min(batch.work // (8 * threads), BETWEEN_SIGNALS)
        share_out(batch.predict_apart, list(batch.blocks(0, len(batch.documents), size)), threads)
    else:
        for start, stop in batch.blocks(0, len(batch.documents), BETWEEN_SIGNALS):
            batch.predict(learner.document, start, stop)
    return batch.table()


def learn(
    learner: Learner, documents: list[Any], labels: list[Any], weights: object, predicting: object
) -> Table:
    """Learns in order, once everything has been checked."""
    columns, amounts, debuts = _targets(learner, labels, weights)
    batch: Batch = Batch(
        learner, documents, len(learner.classes) + len(debuts) if predicting else 0
    )
    batch.columns, batch.weights, batch.normalised = columns, amounts, True
    done = 0
    for row, label in [*debuts, (len(batch.documents), None)]:
        for start, stop in batch.blocks(done, row, BETWEEN_SIGNALS):
            batch.learn(start, stop)
        if label is not None:
            batch.learn_new_class(row, label)
        done = row + 1
    return batch.table()


def _targets(learner: Learner, labels: list[Any], weights: Any) -> tuple[Any, Any, list[Any]]:
    """Each row's column and weight, and the row and label with which each new class arrives."""
    columns: cython.Py_ssize_t[::1] = np.empty(len(labels), np.intp)
    amounts: cython.double[::1] = np.ones(len(labels))
    new: dict[Any, int] = {}
    debuts = []
    row: cython.Py_ssize_t = 0
    try:
        for row in range(len(labels)):
            label = labels[row]
            if weights is not None:
                amounts[row] = as_amount(weights[row], "a weight")
            columns[row] = new[label] if new and _is_in(label, new) else learner.column(label)
            if columns[row] < 0 and amounts[row] > 0:
                learner.require_room(len(new) + 1)
                columns[row] = new[label] = len(learner.classes) + len(new)
                debuts.append((row, label))
    except (TypeError, ValueError) as error:
        raise _in_row(error, row) from None
    return columns, amounts, debuts


@cython.cfunc
def _is_in(label: object, labels: dict) -> cython.bint:  # type: ignore[type-arg]
    try:
        return label in labels
    except TypeError:
        return False


def _in_row(error: Exception, row: int) -> Exception:
    return (TypeError if isinstance(error, TypeError) else ValueError)(f"row {row}: {error}")


@cython.final
@cython.cclass
class Batch:
    learner: Learner
    documents: list  # type: ignore[type-arg]
    memory: cython.uchar[::1]
    texts: cython.pointer[Text]  # with a width of 0 for a document that is not a string
    all_text: cython.bint
    work: cython.Py_ssize_t
    normalised: cython.bint
    scores: cython.double[:, ::1]
    columns: cython.Py_ssize_t[::1]
    weights: cython.double[::1]

    def __init__(self, learner: Learner, documents: list[Any], width: int) -> None:
        """Takes a list that nobody else holds, and checks every document in it."""
        self.learner = learner
        self.documents = documents
        self.scores = np.zeros((len(documents), width))
        self.memory = np.empty((len(documents) + 1) * cython.sizeof(Text), np.uint8)
        self.texts = cython.cast(cython.pointer[Text], cython.address(self.memory[0]))
        self.all_text = True
        row: cython.Py_ssize_t = 0
        try:
            for row in range(len(documents)):
                x = documents[row]
                if not isinstance(x, str):
                    x = documents[row] = learner.select(x)
                if isinstance(x, str):
                    self.texts[row] = view(x)
                else:
                    learner.document.read(x, learner.kernel.counters.objects, False)
                    self.texts[row] = Text(cython.NULL, learner.document.size, 0)
                    self.all_text = False
                self.work += self.texts[row].length + PER_DOCUMENT
        except (TypeError, ValueError) as error:
            raise _in_row(error, row) from None

    @cython.cfunc
    def shareable(self) -> cython.bint:
        return self.all_text and self.work >= 2 * WORTH_A_THREAD

    @cython.cfunc
    def releases_gil(self) -> cython.bint:
        return self.all_text and self.work >= WORTH_THE_GIL

    def blocks(
        self, start: cython.Py_ssize_t, stop: cython.Py_ssize_t, size: cython.Py_ssize_t
    ) -> Iterator[tuple[int, int]]:
        """Cuts rows into runs of about `size` work, and lets Ctrl-C in before each."""
        work: cython.Py_ssize_t = 0
        row: cython.Py_ssize_t
        for row in range(start, stop):
            work += self.texts[row].length + PER_DOCUMENT
            if work >= size or row + 1 == stop:
                PyErr_CheckSignals()
                yield start, row + 1
                start, work = row + 1, 0

    def table(self) -> Table:
        scores = np.asarray(self.scores)
        if scores.shape[1]:
            scores = scores.take(self.learner.order, axis=1)
        return self.learner.classes, scores

    def predict_apart(self, blocks: Iterator[tuple[int, int]]) -> None:
        """One thread's part of the work."""
        document: Document = Document(self.learner.tokenizer.extractor())
        for start, stop in blocks:
            self.predict(document, start, stop)
            PyErr_CheckSignals()

    def predict(
        self, document: Document, start: cython.Py_ssize_t, stop: cython.Py_ssize_t
    ) -> None:
        if self.releases_gil():
            with cython.nogil:
                self.predict_rows(document, start, stop)
        else:
            self.predict_rows(document, start, stop)

    def learn(self, start: cython.Py_ssize_t, stop: cython.Py_ssize_t) -> None:
        if self.releases_gil():
            with cython.nogil:
                self.learn_rows(start, stop)
        else:
            self.learn_rows(start, stop)

    def learn_new_class(self, row: cython.Py_ssize_t, label: object) -> None:
        learner: Learner = self.learner
        if self.scores.shape[1]:
            learner.kernel.refresh()
            self.predict_rows(learner.document, row, row + 1)
        self.read(learner.document, row, True)
        learner.learn(learner.add_class(label), self.weights[row], False)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def predict_rows(
        self, document: Document, start: cython.Py_ssize_t, stop: cython.Py_ssize_t
    ) -> cython.int:
        row: cython.Py_ssize_t
        for row in range(start, stop):
            self.read(document, row, False)
            if self.normalised:
                self.learner.kernel.predict(document)
            else:
                self.learner.kernel.score(document)
            self.keep_scores(document, row)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def learn_rows(self, start: cython.Py_ssize_t, stop: cython.Py_ssize_t) -> cython.int:
        predicting: cython.bint = self.scores.shape[1] > 0
        row: cython.Py_ssize_t
        for row in range(start, stop):
            if self.weights[row] > 0:
                self.read(self.learner.document, row, True)
                self.learner.learn(self.columns[row], self.weights[row], predicting)
                if predicting:
                    self.keep_scores(self.learner.document, row)
            elif predicting:
                self.learner.kernel.refresh()
                self.predict_rows(self.learner.document, row, row + 1)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def read(self, document: Document, row: cython.Py_ssize_t, learning: cython.bint) -> cython.int:
        if self.texts[row].width:
            document.read_text(self.texts[row])
        else:
            with cython.gil:
                document.read(self.documents[row], self.learner.kernel.counters.objects, learning)
        self.learner.kernel.find(document)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def keep_scores(self, document: Document, row: cython.Py_ssize_t) -> cython.void:
        column: cython.Py_ssize_t
        for column in range(self.learner.kernel.counters.columns):
            self.scores[row, column] = document.scores[column]
