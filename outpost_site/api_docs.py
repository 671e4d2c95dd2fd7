"""The API's reference page, drawn from its OpenAPI document in the site's own style."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from outpost_site.api import api


def api_docs(request: HttpRequest) -> HttpResponse:
    document = api.get_openapi_schema()
    routes = [
        {
            "method": method.upper(),
            "path": path,
            "operation": operation,
            "query": [_field(p["name"], p["schema"]) for p in operation["parameters"] if p["in"] == "query"],
            "body": _content(operation.get("requestBody")),
            "answer": _content(operation["responses"][200]),
            "needs_token": {} not in operation["security"],
        }
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    ]
    shapes = {
        name: [
            _field(key, field, key in shape.get("required", ())) for key, field in shape["properties"].items()
        ]
        for name, shape in document["components"]["schemas"].items()
        if "properties" in shape
    }
    return render(request, "api_docs.html", {"routes": routes, "shapes": shapes})


def _content(part: Any) -> str | None:
    if not part:
        return None
    [(media_type, content), *_] = part["content"].items()
    return _type(content["schema"]) if media_type == "application/json" else str(media_type)


def _field(name: str, schema: Any, is_required: bool = False) -> dict[str, Any]:
    default = str(schema["default"]).lower() if schema.get("default") not in (None, "", {}) else ""
    return {"name": name, "type": _type(schema), "default": default, "is_required": is_required}


def _type(schema: Any) -> str:
    if options := schema.get("anyOf") or schema.get("allOf"):
        return " or ".join(map(_type, options))
    if "items" in schema:
        return f"list of {_type(schema['items'])}"
    return str(schema.get("$ref", schema.get("format", schema.get("type", "JSON")))).rpartition("/")[2]
