"""The document from which Google's client libraries build their Perspective client."""

import inspect
from typing import Any

from starlette.requests import Request

from streamnb.server.access import Role
from streamnb.server.operations import Call, Operation, Operations
from streamnb.server.routes import perspective

operations = Operations()


@operations.add("GET", "/$discovery/rest", Role.ANYONE)
def discovery(call: Call) -> dict[str, Any]:
    """Perspective's discovery document. Clients post to the address that they got it from."""
    request = Request(call.scope)
    secure = request.headers.get("x-forwarded-proto", "").startswith("https")
    root = str(request.base_url.replace(scheme="https") if secure else request.base_url)
    methods = {each.handler.__name__: _method(each) for each in perspective.operations}
    messages = [each[part]["$ref"] for each in methods.values() for part in ("request", "response")]
    return {
        "kind": "discovery#restDescription",
        "discoveryVersion": "v1",
        "id": "commentanalyzer:v1alpha1",
        "name": "commentanalyzer",
        "version": "v1alpha1",
        "protocol": "rest",
        "rootUrl": root,
        "baseUrl": root,
        "servicePath": "",
        "parameters": {
            name: {"type": "string", "location": "query"}
            for name in ("key", "alt", "fields", "prettyPrint", "quotaUser")
        },
        # The clients pass bodies through as they are; /openapi.json has the fields.
        "schemas": {name: {"id": name, "type": "object", "properties": {}} for name in messages},
        "resources": {"comments": {"methods": methods}},
    }


def _method(operation: Operation) -> dict[str, Any]:
    return {
        "id": f"commentanalyzer.comments.{operation.handler.__name__}",
        "description": inspect.getdoc(operation.handler),
        "httpMethod": operation.method,
        "path": operation.path.removeprefix("/"),
        "parameters": {},
        "parameterOrder": [],
        "request": {"$ref": operation.types["body"].__name__},
        "response": {"$ref": operation.types["return"].__name__},
    }
