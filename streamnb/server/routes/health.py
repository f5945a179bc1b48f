"""What load balancers and Prometheus ask."""

from typing import Literal

from msgspec import Struct
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from starlette.responses import Response

from streamnb.server.access import Role
from streamnb.server.operations import Call, Operations

operations = Operations()


class Health(Struct):
    status: Literal["ok", "degraded"]
    store: Literal["up", "down"]
    ready: bool
    position: int
    lag_seconds: float


@operations.add("GET", "/healthz", Role.ANYONE)
def health(call: Call) -> Health:
    """Whether the store can be used, and how far the model may be behind it.

    The answer is 200 while the store is down too: checks still work, and every replica would
    leave its load balancer at once.
    """
    status = call.moderator.status()
    up = status.trouble is None
    return Health(
        "ok" if up else "degraded",
        "up" if up else "down",
        status.ready,
        status.position,
        round(status.lag, 3),
    )


@operations.add("GET", "/metrics", Role.READER)
def metrics(call: Call) -> Response:
    """Prometheus metrics."""
    return Response(call.metrics.render(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
