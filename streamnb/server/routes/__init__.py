"""Every operation."""

from functools import cache
from typing import Any

from streamnb.server.access import Role
from streamnb.server.openapi import openapi_document
from streamnb.server.operations import Call, Operations
from streamnb.server.routes import checks, discovery, health, labels, openai, perspective, review

_MODULES = (checks, perspective, openai, labels, review, health, discovery)
OPERATIONS = Operations(operation for module in _MODULES for operation in module.operations)


@OPERATIONS.add("GET", "/openapi.json", Role.ANYONE)
def openapi(call: Call) -> dict[str, Any]:
    """This document."""
    return _document()


@cache
def _document() -> dict[str, Any]:
    return openapi_document(OPERATIONS)
