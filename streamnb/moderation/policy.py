"""From a score to an action."""

from dataclasses import dataclass
from typing import Literal

from streamnb.moderation.record import TrackRecord
from streamnb.moderation.settings import Settings

Action = Literal["allow", "hold", "remove"]

READY_AT = 20  # labels of each kind
HOLD = 0.5
REMOVE = 0.9


@dataclass(frozen=True, slots=True)
class Policy:
    clean: str
    ready: bool
    hold: float
    remove: float

    @classmethod
    def of(cls, settings: Settings, record: TrackRecord) -> "Policy":
        ready = min(record.n_clean, record.n_bad) >= READY_AT
        hold, remove = settings.hold, settings.remove
        if remove is None:
            remove = max(REMOVE, hold or 0)
        if hold is None:
            hold = min(HOLD, remove)
        return cls(settings.clean, ready, hold, remove)

    def action(self, score: float, precedent: str | None) -> Action:
        if precedent is not None:
            return "allow" if precedent == self.clean else "remove"
        if score < self.hold or not self.ready:
            return "allow"
        return "hold" if score < self.remove else "remove"
