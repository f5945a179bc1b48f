"""From a score to an action.

A score is calibrated to the labels, but people label mostly what is bad, and traffic is mostly
clean. So the thresholds that nobody has set rise, in log-odds, by as much as bad labels outnumber
clean ones, and that of `remove` further while the model has seen few clean comments:

    lean   = max(0, ln(bad / clean))
    hold   = lean
    remove = ln 19 + lean + (5 + 10 lean) / √(distinct clean comments)

With many labels, no more of them bad than clean, they are 0.5 and 0.95.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import exp, log, nextafter, sqrt
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from streamnb.moderation.record import TrackRecord
from streamnb.moderation.settings import Settings

Action = Literal["allow", "hold", "remove"]

READY_AT = 20  # labels of each kind
NEVER = nextafter(1, 2)  # a score can round to 1


@dataclass(frozen=True, slots=True)
class Policy:
    clean: str
    ready: bool
    hold: float
    remove: float
    hold_is_default: bool

    @classmethod
    def of(cls, settings: Settings, record: TrackRecord, weights: Mapping[str, float]) -> "Policy":
        """`weights` are the model's counts of each label, which a half-life fades."""
        clean = max(weights.get(settings.clean, 0), 1)
        bad = sum(weight for label, weight in sorted(weights.items()) if label != settings.clean)
        lean = log(max(bad / clean, 1))
        doubt = (5 + 10 * lean) / sqrt(max(min(record.n_distinct_clean, clean), 1))
        hold, remove = settings.hold, settings.remove
        if remove is None:
            remove = max(_probability(log(19) + lean + doubt), hold or 0)
        if hold is None:
            hold = min(_probability(lean), remove)
        ready = min(record.n_clean, record.n_bad) >= READY_AT
        return cls(settings.clean, ready, hold, remove, settings.hold is None)

    def action(self, score: float, precedent: str | None) -> Action:
        if precedent is not None:
            return "allow" if precedent == self.clean else "remove"
        if score < self.hold or not self.ready:
            return "allow"
        return "hold" if score < self.remove else "remove"

    def actions(self, scores: NDArray[np.float64], precedents: NDArray[np.object_]) -> list[Action]:
        """As `action` on each."""
        steps = np.array(
            [self.action(score, None) for score in (0, self.hold, self.remove)], object
        )
        actions: list[Action] = steps[(scores >= self.hold) * 1 + (scores >= self.remove)].tolist()
        for row in np.flatnonzero(precedents).tolist():
            actions[row] = self.action(0, precedents[row])
        return actions


def _probability(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds)) if log_odds < 30 else NEVER
