"""One operation as an ASGI application: token, input, handler, answer."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import msgspec
from starlette.datastructures import QueryParams
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from streamnb.moderation import Moderator
from streamnb.server.access import Role, Tokens, bearer_token, google_key
from streamnb.server.bodies import decoder_for, encode, read_body
from streamnb.server.errors import Refusal
from streamnb.server.metrics import Metrics
from streamnb.server.operations import Call, Operation

# Scoring a body of this size takes about a millisecond. A larger one would hold up other checks,
# so it gets a thread, as does one that says it `is_costly`.
INLINE_BYTES = 32 * 1024
STORE_PATIENCE = 20  # seconds

JSON = (b"content-type", b"application/json")
# Browsers neither keep nor sniff the answers to other methods, and every header costs time.
GET_HEADERS = [JSON, (b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]

# Calls that wait for the store have threads of their own, so that no check queues behind them.
_store_threads = ThreadPoolExecutor(8, "streamnb-store")


class Endpoint:
    def __init__(
        self, operation: Operation, moderator: Moderator, tokens: Tokens, metrics: Metrics
    ) -> None:
        self.operation = operation
        self._moderator, self._tokens, self._metrics = moderator, tokens, metrics
        types = operation.types
        self._takes_id = "id" in types
        self._takes_google_key = operation.takes_google_key
        self._query_type = types.get("query")
        self._decode = decoder_for(types["body"]) if "body" in types else None
        self._headers = GET_HEADERS if operation.method == "GET" else [JSON]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        token = bearer_token(headers)
        if self._takes_google_key:
            token = google_key(scope, headers) or token
        role = self._tokens.role_of(token)
        if role < self.operation.role:
            raise _forbidden(role)

        call = Call(self._moderator, self._metrics, role is Role.MODERATOR, scope)
        body = await read_body(headers, receive) if self._decode else b""
        if len(body) > INLINE_BYTES:
            inputs = await asyncio.to_thread(self._inputs, scope, body)
        else:
            inputs = self._inputs(scope, body)

        if self.operation.uses_store:
            answer = await _wait_for_store(self._answer, call, inputs)
        elif len(body) > INLINE_BYTES or (body and getattr(inputs[-1], "is_costly", False)):
            answer = await asyncio.to_thread(self._answer, call, inputs)
        else:
            answer = self._answer(call, inputs)

        if isinstance(answer, bytes):
            sent = [*self._headers, (b"content-length", b"%d" % len(answer))]
            await send({"type": "http.response.start", "status": 200, "headers": sent})
            await send({"type": "http.response.body", "body": answer})
        else:
            await answer(scope, receive, send)

    def _inputs(self, scope: Scope, body: bytes) -> list[Any]:
        inputs = [scope["path_params"]["id"]] if self._takes_id else []
        if self._query_type:
            inputs.append(_query(scope, self._query_type))
        if self._decode:
            inputs.append(self._decode(body))
        return inputs

    def _answer(self, call: Call, inputs: list[Any]) -> bytes | Response:
        answer = self.operation.handler(call, *inputs)
        return answer if isinstance(answer, Response) else encode(answer)


def _forbidden(role: Role) -> Refusal:
    if role is Role.READER:
        return Refusal(403, "the read token may only score comments")
    return Refusal(401, "the token is missing or wrong")


def _query(scope: Scope, kind: Any) -> Any:
    try:
        return msgspec.convert(dict(QueryParams(scope["query_string"])), kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(400, f"in the query: {error}") from None


async def _wait_for_store(job: Callable[..., bytes | Response], *given: Any) -> bytes | Response:
    future = _store_threads.submit(job, *given)
    try:
        return await asyncio.wait_for(asyncio.wrap_future(future), STORE_PATIENCE)
    except TimeoutError:
        outcome = "nothing was changed" if future.cancel() else "a change may still go through"
        raise Refusal(503, f"the store did not answer in {STORE_PATIENCE} s; {outcome}") from None
