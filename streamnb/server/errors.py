"""Refusals, in the format of whichever API was called."""

import logging
from http import HTTPStatus

from msgspec import Struct
from starlette.exceptions import HTTPException

from streamnb.moderation import InvalidInput, StoreError

logger = logging.getLogger(__name__)

# Without a realm, Google's client fails to parse the challenge.
ERROR_HEADERS = {401: {"www-authenticate": 'Bearer realm="streamnb"'}, 503: {"retry-after": "1"}}


class Refusal(HTTPException):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(status, message, ERROR_HEADERS.get(status))


def refusal_for(error: Exception) -> HTTPException:
    if isinstance(error, HTTPException):
        return error
    if isinstance(error, InvalidInput):
        return Refusal(400, str(error))
    if isinstance(error, StoreError):
        return Refusal(503, str(error))
    logger.error("a request failed", exc_info=error)
    return Refusal(500, "the server failed; its log says why")


class Problem(Struct):
    code: int
    message: str


class Error(Struct):
    error: Problem

    @classmethod
    def of(cls, status: int, message: str) -> "Error":
        return cls(Problem(status, message))


GOOGLE_STATUSES = {
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    405: "UNIMPLEMENTED",
    500: "INTERNAL",
    503: "UNAVAILABLE",
}


class GoogleProblem(Problem):
    status: str


class GoogleError(Struct):
    error: GoogleProblem

    @classmethod
    def of(cls, status: int, message: str) -> "GoogleError":
        return cls(GoogleProblem(status, message, GOOGLE_STATUSES.get(status, "INVALID_ARGUMENT")))


class OpenAIProblem(Struct):
    message: str
    type: str
    param: None
    code: str


class OpenAIError(Struct):
    error: OpenAIProblem

    @classmethod
    def of(cls, status: int, message: str) -> "OpenAIError":
        kind = "server_error" if status >= 500 else "invalid_request_error"
        code = "invalid_api_key" if status == 401 else HTTPStatus(status).name.lower()
        return cls(OpenAIProblem(message, kind, None, code))


def error_format(path: str) -> type[Error | GoogleError | OpenAIError]:
    if path.startswith(("/v1alpha1", "/$discovery")):
        return GoogleError
    return OpenAIError if path.startswith("/v1/moderations") else Error
