"""Reading JSON that anyone may have written, and repeating a value of it in a message."""

import json
from typing import Any

from core import json_limits
from core.refusals import Illegal


def quote(value: object) -> str:
    """Untrusted input, made short and printable enough to repeat in a message."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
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
        raise Illegal(json_limits.TOO_DEEP) from None
    except ValueError as error:
        raise Illegal(f"This is not valid JSON: {str(error).partition(';')[0]}.") from None
