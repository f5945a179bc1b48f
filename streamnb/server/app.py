"""The ASGI application: every route, and the one place where an error becomes an answer."""

from time import perf_counter

from starlette.responses import Response
from starlette.routing import Route, Router
from starlette.types import Receive, Scope, Send

from streamnb.moderation import Moderator
from streamnb.server.access import Tokens
from streamnb.server.bodies import encode
from streamnb.server.endpoint import Endpoint
from streamnb.server.errors import Refusal, error_format, refusal_for
from streamnb.server.metrics import Metrics
from streamnb.server.page import page_routes
from streamnb.server.paths import ID, routable
from streamnb.server.routes import OPERATIONS


class App:
    """Serves a `Moderator`, which stays its caller's to close."""

    def __init__(self, moderator: Moderator, tokens: Tokens) -> None:
        self._metrics = Metrics(moderator)
        routes = [
            Route(
                operation.path.replace("{id}", ID),
                Endpoint(operation, moderator, tokens, self._metrics),
                methods=[operation.method],
                name=operation.handler.__name__,
            )
            for operation in OPERATIONS
        ]
        self._routes = routes + page_routes()
        self._router = Router(self._routes, redirect_slashes=False)
        # A look-up spares most requests the router's patterns.
        self._fixed = {
            (operation.method, route.path): route
            for operation, route in zip(OPERATIONS, routes, strict=True)
            if not route.param_convertors
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"] = self  # which makes the router raise its 404 and 405, not answer them
        if scope["type"] != "http":
            return await self._router.app(scope, receive, send)
        start = perf_counter()
        if b"%" in (raw_path := scope.get("raw_path") or b""):
            scope["path"] = routable(raw_path)
        try:
            if route := self._fixed.get((scope["method"], scope["path"])):
                scope["route"] = route
                await route.app(scope, receive, send)
            else:
                await self._router.app(scope, receive, send)
            status = 200
        except Exception as error:
            response = self._refuse(scope["path"], error)
            await response(scope, receive, send)
            status = response.status_code
        name = scope["route"].name if "route" in scope else "unknown"
        return self._metrics.count_request(name, status, perf_counter() - start)

    def _refuse(self, path: str, error: Exception) -> Response:
        refusal = refusal_for(error)
        headers = {"x-content-type-options": "nosniff", **(refusal.headers or {})}
        if refusal.status_code == 405:
            # The router names the methods of the first route on this path alone.
            routes = [route for route in self._routes if route.path_regex.match(path)]
            allowed = ", ".join(sorted({each for route in routes for each in route.methods or ()}))
            headers["Allow"] = allowed
            refusal = Refusal(405, f"this address takes {allowed}")
        body = error_format(path).of(refusal.status_code, refusal.detail)
        return Response(encode(body), refusal.status_code, headers, "application/json")
