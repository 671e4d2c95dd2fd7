"""Refuses JSON that would be costly to parse, before any of it is parsed.

An empty object is 3 bytes in a file and 70 in memory, so a limit on bytes alone does not bound memory.
"""

import re

from core.refusals import Illegal

MAX_DEPTH = 20
MAX_KEYS = 1_000  # In one object.
# What is counted, its mark in an outline, and its limit. The densest match of 5 MB has about
# 82,000 objects, 77,000 lists, 92,000 strings besides its keys, and 590,000 items.
MAX_COUNTS = (
    ("objects", b"{", 100_000),
    ("lists", b"[", 100_000),
    ("strings", b'"', 130_000),
    ("items", b",", 750_000),
)

TOO_DEEP = f"This JSON is nested too deeply: the limit is {MAX_DEPTH} levels."

_NOT_PUNCTUATION = bytes(byte for byte in range(256) if byte not in b'"[]{},:')
_INNERMOST = re.compile(rb"[\[{],*+[\]}]")
_TOO_WIDE = b"{" + b"," * MAX_KEYS


def check(text: str) -> None:
    outline = _outline(text)
    for what, mark, most in MAX_COUNTS:
        if outline.count(mark) > most:
            raise Illegal(f"This JSON has too many {what}: the limit is {most:,}.")
    outline = outline.translate(None, b'":')
    # Each pass removes one level, from the inside out. An object that is never closed is checked too.
    for _ in range(MAX_DEPTH + 1):
        if _TOO_WIDE in outline:
            raise Illegal(f"This JSON has an object with too many keys: the limit is {MAX_KEYS:,}.")
        outline, removed = _INNERMOST.subn(b"", outline)
        if not removed:
            return
    raise Illegal(TOO_DEEP)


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
