"""The edge between JSON and the rules' typed values."""

from dataclasses import replace
from typing import Any, Generic, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, SchemaValidator

from core import json_limits
from core.json_text import parse_json, quote, quoted
from core.refusals import Illegal
from core.sentences import Sentence, sentence

# `parse_json` and `quote` were released under this module's name.
__all__ = ["EXACT", "MAX_DEPTH", "Codec", "T", "explain", "parse_json", "quote", "refusal_for"]

T = TypeVar("T")

MAX_DEPTH = json_limits.MAX_DEPTH

# For values that people write: a misspelt key is an error, not a silent default.
EXACT = ConfigDict(extra="forbid")

# What to say for each of pydantic's types of error. A second sentence also repeats the value that was given.
_NOT_A_LIST = (sentence("%(path)s must be a list."), sentence("%(path)s must be a list, not %(given)s."))
_NOT_AN_OBJECT = (
    sentence("%(path)s must be an object."),
    sentence("%(path)s must be an object, not %(given)s."),
)
_UNKNOWN_FIELD = (sentence("%(path)s is not a known field."),)
_PROBLEMS: dict[str, tuple[Sentence, ...]] = {
    "int_type": (
        sentence("%(path)s must be a whole number."),
        sentence("%(path)s must be a whole number, not %(given)s."),
    ),
    "bool_type": (
        sentence("%(path)s must be true or false."),
        sentence("%(path)s must be true or false, not %(given)s."),
    ),
    "string_type": (sentence("%(path)s must be text."), sentence("%(path)s must be text, not %(given)s.")),
    "tuple_type": _NOT_A_LIST,
    "list_type": _NOT_A_LIST,
    "dataclass_type": _NOT_AN_OBJECT,
    "dict_type": _NOT_AN_OBJECT,
    "model_type": _NOT_AN_OBJECT,
    "model_attributes_type": _NOT_AN_OBJECT,
    "literal_error": (
        sentence("%(path)s must be %(expected)s."),
        sentence("%(path)s must be %(expected)s, not %(given)s."),
    ),
    "greater_than_equal": (
        sentence("%(path)s must be at least %(ge)s."),
        sentence("%(path)s must be at least %(ge)s, not %(given)s."),
    ),
    "less_than_equal": (
        sentence("%(path)s must be at most %(le)s."),
        sentence("%(path)s must be at most %(le)s, not %(given)s."),
    ),
    "missing": (sentence("%(path)s is missing."),),
    "extra_forbidden": _UNKNOWN_FIELD,
    "unexpected_keyword_argument": _UNKNOWN_FIELD,
    "union_tag_not_found": (sentence("%(path)s needs a %(discriminator)s."),),
    "union_tag_invalid": (sentence("%(path)s must have one of these types: %(expected_tags)s."),),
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
            raise refusal_for(error.errors()[0], self._name) from None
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


def refusal_for(error: ErrorDetails, name: str = "") -> Illegal:
    """One of pydantic's findings as a refusal that says where and why."""
    path = name + "".join(f"[{part}]" if isinstance(part, int) else f".{part[:40]}" for part in error["loc"])
    path = path.removeprefix(".")
    if error["type"] not in _PROBLEMS:
        cause = error["msg"].removeprefix("Value error, ").rstrip(".")
        return Illegal("%(path)s: %(cause)s.", code="malformed", path=path, cause=cause)
    # Limits are written as they must be in JSON, with no commas.
    values: dict[str, object] = {key: str(value) for key, value in error.get("ctx", {}).items()}
    values["path"] = path
    wordings = _PROBLEMS[error["type"]]
    if "input" not in error:
        return Illegal(replace(wordings[0], values=values), code="malformed")
    values["given"] = quoted(error["input"])
    return Illegal(replace(wordings[-1], values=values), code="malformed")


def explain(error: ErrorDetails, name: str = "") -> str:
    """The sentence of `refusal_for`, in English."""
    return str(refusal_for(error, name))
