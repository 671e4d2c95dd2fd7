"""Refuses JSON that would be costly to parse, before any of it is parsed.

An empty object is 3 bytes in a file and 70 in memory, so a limit on bytes alone does not bound memory.
"""

import re
from dataclasses import replace

from core.refusals import Illegal
from core.sentences import sentence

MAX_DEPTH = 20
MAX_KEYS = 1_000  # In one object.
# Each kind's mark in an outline, its limit, and the refusal. The densest match of 5 MB has about
# 82,000 objects, 77,000 lists, 92,000 strings besides its keys, and 590,000 items.
MAX_COUNTS = (
    (b"{", 100_000, sentence("This JSON has too many objects: the limit is %(most)s.")),
    (b"[", 100_000, sentence("This JSON has too many lists: the limit is %(most)s.")),
    (b'"', 130_000, sentence("This JSON has too many strings: the limit is %(most)s.")),
    (b",", 750_000, sentence("This JSON has too many items: the limit is %(most)s.")),
)

_NOT_PUNCTUATION = bytes(byte for byte in range(256) if byte not in b'"[]{},:')
_INNERMOST = re.compile(rb"[\[{],*+[\]}]")
_TOO_WIDE = b"{" + b"," * MAX_KEYS


def check(text: str) -> None:
    outline = _outline(text)
    for mark, most, too_many in MAX_COUNTS:
        if outline.count(mark) > most:
            raise Illegal(replace(too_many, values={"most": most}), code="json_too_large")
    outline = outline.translate(None, b'":')
    # Each pass removes one level, from the inside out. An object that is never closed is checked too.
    for _ in range(MAX_DEPTH + 1):
        if _TOO_WIDE in outline:
            raise Illegal(
                "This JSON has an object with too many keys: the limit is %(most)s.",
                code="json_too_large",
                most=MAX_KEYS,
            )
        outline, removed = _INNERMOST.subn(b"", outline)
        if not removed:
            return
    raise too_deep()


def too_deep() -> Illegal:
    return Illegal(
        "This JSON is nested too deeply: the limit is %(most)s levels.", code="json_too_large", most=MAX_DEPTH
    )


def _outline(text: str) -> bytes:
    """Only the brackets and commas, with one quotation mark in place of each string that is not a key."""
    marks = text.encode(errors="surrogatepass").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = marks.translate(None, _NOT_PUNCTUATION)
    outline, is_in_a_string = bytearray(), False
    # The text is taken in blocks, because splitting and joining cost about 100 bytes for each string.
    for start in range(0, len(marks), 65_536):
        pieces = marks[start : start + 65_536].split(b'"')
        outline += b'"'.join(pieces[1::2] if is_in_a_string else pieces[::2])
        if len(pieces) % 2 == 0:
            is_in_a_string = not is_in_a_string
    return bytes(outline).replace(b'":', b"")
