"""All that is learned from the ledger's live labels, up to one position."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from streamnb.models import StreamNB
from streamnb.moderation.ledger import Page
from streamnb.moderation.policy import Policy
from streamnb.moderation.precedents import Precedents
from streamnb.moderation.record import TrackRecord
from streamnb.moderation.settings import Settings


class State:
    def __init__(self, settings: Settings) -> None:
        self.clean = settings.clean
        self.model = StreamNB(**settings.model_parameters)
        self.precedents = Precedents()
        self.record = TrackRecord()
        self.labels: Counter[str] = Counter()
        self.policy = Policy.of(settings, self.record, {})
        self.position = 0  # of the last label learned
        self.as_of = 0  # the ledger's position when those labels were known to be the live ones

    def learn(self, page: Page) -> None:
        texts, labels, position, imported = page
        probabilities = self.model.predict_then_learn_many(texts, labels)
        self.precedents.add(texts, labels)
        bad = np.array(labels, object) != self.clean
        self.record.add(self.scores(self.model.classes, probabilities), bad, texts)
        self.record.imported |= imported
        self.labels.update(labels)
        self.position = position

    def decide(self, settings: Settings) -> None:
        """Brings the policy up to date. Another clean label has to wait for a new state."""
        if settings.clean == self.clean:
            self.policy = Policy.of(settings, self.record, self.model.class_counts)

    def predict(self, texts: list[str]) -> tuple[tuple[str, ...], NDArray[np.float64]]:
        """Probabilities, with the classes of their columns even if a new one arrives meanwhile."""
        while True:
            classes = self.model.classes
            probabilities = self.model.predict_proba_many(texts)
            if classes == self.model.classes:
                return classes, probabilities

    def scores(
        self, classes: tuple[str, ...], probabilities: NDArray[np.float64]
    ) -> NDArray[np.float64]:
        if self.clean in classes:
            return 1 - probabilities[:, classes.index(self.clean)]
        return np.full(len(probabilities), float(bool(classes)))
