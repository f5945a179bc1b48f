"""Prometheus metrics. Counts are plain integers: the library's locks would slow every check."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from streamnb.moderation import Moderator

BUCKETS = (0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1.0, 10.0)  # seconds


class Durations:
    def __init__(self) -> None:
        self.counts = [0] * (len(BUCKETS) + 1)
        self.seconds = 0.0


class Metrics(Collector):
    def __init__(self, moderator: Moderator) -> None:
        self.actions = Counter(allow=0, hold=0, remove=0)
        self._moderator = moderator
        self._requests: defaultdict[tuple[str, int], Durations] = defaultdict(Durations)
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)

    def count_request(self, operation: str, status: int, seconds: float) -> None:
        durations = self._requests[operation, status]
        durations.counts[bisect_left(BUCKETS, seconds)] += 1
        durations.seconds += seconds

    def render(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        status = self._moderator.status()
        for name, meaning, value in (
            ("ready", "Whether the model has learned enough to act.", status.ready),
            ("store_up", "Whether the store answered when last tried.", status.trouble is None),
            ("lag_seconds", "Time since the model was known to equal the ledger.", status.lag),
            ("replaying", "Whether a corrected model is being learned.", status.replaying),
            ("ledger_position", "The ledger's position when it was last read.", status.position),
            ("labels", "Labels that the model has learned.", sum(status.labels.values())),
            ("features", "Features that the model knows.", status.features),
        ):
            yield GaugeMetricFamily(f"streamnb_{name}", meaning, value)

        verdicts = CounterMetricFamily("streamnb_verdicts", "Comments checked.", labels=["action"])
        for action, count in self.actions.items():
            verdicts.add_metric([action], count)
        yield verdicts

        requests = HistogramMetricFamily(
            "streamnb_request_seconds", "Time taken to answer.", labels=["operation", "status"]
        )
        bounds = [*map(str, BUCKETS), "+Inf"]
        for (operation, code), durations in self._requests.items():
            buckets = list(zip(bounds, accumulate(durations.counts), strict=True))
            requests.add_metric([operation, str(code)], buckets, durations.seconds)
        yield requests
