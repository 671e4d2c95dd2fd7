"""Reading JSON that anyone may have written, and repeating a value of it in a message."""

import json
from typing import Any

from core import json_limits
from core.refusals import Illegal
from core.sentences import Sentence, sentence


def quote(value: object) -> str:
    """`quoted`, in English."""
    return str(quoted(value))


def quoted(value: object) -> Sentence | str:
    """Untrusted input, made short and printable enough to be a value of a refusal."""
    if isinstance(value, dict):
        # Translators: This stands for a JSON value that is too long to repeat.
        return sentence("an object")
    if isinstance(value, list):
        return sentence("a list")
    text = json.dumps(value, default=str)
    return text if len(text) <= 40 else f"{text[:39]}…"


def parse_json(text: str | bytes, **options: Any) -> Any:
    """Bytes may be UTF-8 or UTF-16, with or without a byte-order mark."""
    try:
        if isinstance(text, bytes):
            text = text.decode(json.detect_encoding(text), "surrogatepass")
        json_limits.check(text)
        return json.loads(text, **options)
    except RecursionError:  # Brackets that are never closed get past the check of depth.
        raise json_limits.too_deep() from None
    except ValueError as error:
        # After a semicolon, Python's message has advice that is meant for programmers.
        cause = str(error).partition(";")[0]
        raise Illegal("This is not valid JSON: %(cause)s.", code="invalid_json", cause=cause) from None
