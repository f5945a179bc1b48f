"""Running an application in this process until it is told to stop."""

import gc
import signal
import socket
import sys
from collections.abc import Callable

import uvicorn
from starlette.types import ASGIApp

from streamnb.server.protocol import Protocol

# By default a check waits 5 ms for the GIL, several times over, beside a thread that is labelling.
SWITCH_INTERVAL = 0.00005
SHUTDOWN_PATIENCE = 25  # seconds for the requests that are under way
KEEP_ALIVE = 75  # seconds; longer than load balancers keep an idle connection


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family)


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def server_for(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        http=Protocol,
        ws="none",
        lifespan="off",
        access_log=False,  # Perspective's clients put the token in the query
        log_config=None,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=KEEP_ALIVE,
        timeout_graceful_shutdown=SHUTDOWN_PATIENCE,
    )
    return uvicorn.Server(config)


def run(app: ASGIApp, listener: socket.socket, announce: Callable[[], None]) -> None:
    """Returns after SIGTERM or SIGINT, once the requests that were under way are answered."""
    server = server_for(app)
    # uvicorn raises the signal again as it ends, which would kill us before the store is closed.
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, server.handle_exit)
    sys.setswitchinterval(SWITCH_INTERVAL)
    gc.freeze()  # or each full collection would walk all that was imported, while checks wait
    announce()
    server.run([listener])
