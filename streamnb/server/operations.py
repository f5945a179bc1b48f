"""A route is declared once, as a typed function. Its endpoint and its documents follow from it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar, get_type_hints

from starlette.types import Scope

from streamnb.moderation import Moderator
from streamnb.server.access import Role

if TYPE_CHECKING:
    from streamnb.server.metrics import Metrics

Handler = TypeVar("Handler", bound=Callable[..., Any])


@dataclass(slots=True)
class Call:
    moderator: Moderator
    metrics: "Metrics"
    may_store: bool
    scope: Scope


@dataclass(frozen=True)
class Operation:
    """The handler takes a `Call`, then whichever it names of `id`, `query` and `body`."""

    method: str
    path: str
    role: Role
    uses_store: bool  # and so may have to wait
    handler: Callable[..., Any]

    @property
    def types(self) -> dict[str, Any]:
        return get_type_hints(self.handler, include_extras=True)

    @property
    def takes_google_key(self) -> bool:
        return self.path.startswith("/v1alpha1/")


class Operations(list[Operation]):
    def add(
        self, method: str, path: str, role: Role = Role.MODERATOR, *, uses_store: bool = False
    ) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.append(Operation(method, path, role, uses_store, handler))
            return handler

        return register
