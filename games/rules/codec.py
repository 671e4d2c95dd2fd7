"""The edge between JSON and the rules' typed values."""

from typing import Any, Generic, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, SchemaValidator

from core import json_limits
from core.json_text import parse_json, quote
from core.refusals import Illegal

# `parse_json` and `quote` were released under this module's name.
__all__ = ["EXACT", "MAX_DEPTH", "Codec", "T", "explain", "parse_json", "quote"]

T = TypeVar("T")

MAX_DEPTH = json_limits.MAX_DEPTH

# For values that people write: a misspelt key is an error, not a silent default.
EXACT = ConfigDict(extra="forbid")

_PROBLEMS = {
    "int_type": "must be a whole number{instead}",
    "bool_type": "must be true or false{instead}",
    "string_type": "must be text{instead}",
    "tuple_type": "must be a list{instead}",
    "list_type": "must be a list{instead}",
    "dataclass_type": "must be an object{instead}",
    "dict_type": "must be an object{instead}",
    "model_attributes_type": "must be an object{instead}",
    "literal_error": "must be {expected}{instead}",
    "greater_than_equal": "must be at least {ge}{instead}",
    "less_than_equal": "must be at most {le}{instead}",
    "missing": "is missing",
    "extra_forbidden": "is not a known field",
    "unexpected_keyword_argument": "is not a known field",
    "union_tag_not_found": "needs a {discriminator}",
    "union_tag_invalid": "must have one of these types: {expected_tags}",
}


class Codec(Generic[T]):
    """Reads and writes one type as JSON values. `name` is what error messages call it."""

    def __init__(self, shape: Any, name: str) -> None:
        self._adapter: TypeAdapter[T] = TypeAdapter(shape)
        self._validator = SchemaValidator(_failing_fast(self._adapter.core_schema))
        self._name = name

    def load(self, data: Any) -> T:
        try:
            value: T = self._validator.validate_python(data)
        except ValidationError as error:
            raise Illegal(explain(error.errors()[0], self._name)) from None
        return value

    def dump(self, value: T) -> Any:
        return self._adapter.dump_python(value, mode="json", by_alias=True)


def _failing_fast(schema: Any) -> Any:
    """A copy of a pydantic schema in which every list stops at its first bad item.

    Otherwise pydantic builds an error for each item, and a few megabytes of `{}` take gigabytes.
    """
    if isinstance(schema, list):
        return [_failing_fast(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    copy = {key: _failing_fast(part) for key, part in schema.items()}
    if copy.get("type") in ("list", "tuple", "set", "frozenset"):
        copy["fail_fast"] = True
    return copy


def explain(error: ErrorDetails, name: str = "") -> str:
    """One of pydantic's findings as a sentence that says where and why."""
    path = name + "".join(f"[{part}]" if isinstance(part, int) else f".{part[:40]}" for part in error["loc"])
    path = path.removeprefix(".")
    if problem := _PROBLEMS.get(error["type"]):
        instead = f", not {quote(error['input'])}" if "input" in error else ""
        return f"{path} {problem.format(instead=instead, **error.get('ctx', {}))}."
    return f"{path}: {error['msg'].removeprefix('Value error, ').rstrip('.')}."
