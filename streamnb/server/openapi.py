"""The OpenAPI document, derived from the operations' own types."""

import inspect
from collections.abc import Sequence
from types import UnionType
from typing import Any, get_args

import msgspec
from starlette.responses import Response

from streamnb.moderation.limits import MAX_ID_LENGTH
from streamnb.server.access import Role
from streamnb.server.errors import error_format
from streamnb.server.operations import Operation

Json = dict[str, Any]

SECURITY_SCHEMES = {
    "bearer": {"type": "http", "scheme": "bearer"},
    "key": {"type": "apiKey", "in": "query", "name": "key"},
}
ID = {"type": "string", "minLength": 1, "maxLength": MAX_ID_LENGTH}


def openapi_document(operations: Sequence[Operation]) -> Json:
    schemas: Json = {}
    paths: dict[str, Json] = {}
    for operation in operations:
        described = _describe(operation, schemas)
        paths.setdefault(operation.path, {})[operation.method.lower()] = described
    return {
        "openapi": "3.1.0",
        "info": {"title": "streamnb", "version": "1"},
        "paths": paths,
        "components": {"schemas": schemas, "securitySchemes": SECURITY_SCHEMES},
    }


def _describe(operation: Operation, schemas: Json) -> Json:
    types = operation.types
    summary, _, description = (inspect.getdoc(operation.handler) or "").partition("\n\n")
    answer = {"description": "Done.", "content": _content(types["return"], schemas)}
    error = _content(error_format(operation.path), schemas)
    refusals = {
        str(status): {"description": meaning, "content": error}
        for status, meaning in _refusals(operation).items()
    }
    described: Json = {
        "operationId": operation.handler.__name__,
        "summary": summary,
        "description": description,
        "parameters": _parameters(types),
        "responses": {"200": answer, **refusals},
    }
    if "body" in types:
        described["requestBody"] = {"required": True, "content": _content(types["body"], schemas)}
    if operation.role is not Role.ANYONE:
        names = SECURITY_SCHEMES if operation.takes_google_key else ["bearer"]
        described["security"] = [{name: []} for name in names]
    return described


def _refusals(operation: Operation) -> dict[int, str]:
    takes = operation.types.keys()
    possible = (
        (400, "The input is wrong, or past a limit.", takes & {"id", "query", "body"}),
        (401, "The token is missing or wrong.", operation.role is not Role.ANYONE),
        (403, "The read token may not do this.", operation.role is Role.MODERATOR),
        (404, "There is no such comment.", "id" in takes),
        (413, "The body is too large.", "body" in takes),
        (503, "The store cannot be used just now.", operation.uses_store),
    )
    return {status: meaning for status, meaning, applies in possible if applies}


def _parameters(types: Json) -> list[Json]:
    found = [{"name": "id", "in": "path", "required": True, "schema": ID}] if "id" in types else []
    if "query" in types:
        (query,) = msgspec.json.schema_components([types["query"]])[1].values()
        found += [
            {"name": name, "in": "query", "required": name in query["required"], "schema": schema}
            for name, schema in query["properties"].items()
        ]
    return found


def _content(kind: Any, schemas: Json) -> Json:
    if kind is Response:
        return {"text/plain": {"schema": {"type": "string"}}}
    # msgspec describes no union of untagged structs.
    kinds = get_args(kind) if isinstance(kind, UnionType) else [kind]
    choices, components = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    schemas.update(components)
    return {"application/json": {"schema": {"anyOf": choices} if choices[1:] else choices[0]}}
