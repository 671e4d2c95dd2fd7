"""Checking the name of a club or a tournament."""

import unicodedata

from core.direction import CONTROLS
from core.text import TextKind, clean_text


def clean_name(text: str, *, kind: TextKind, limit: int) -> str:
    """The name on one line, or "" if none of it could be seen."""
    name = clean_text(" ".join(CONTROLS.sub("", text).split()), kind=kind, limit=limit)
    # Letters, numbers, punctuation and symbols can be seen. A name of nothing else would be a blank link.
    return name if any(unicodedata.category(character)[0] in "LNPS" for character in name) else ""
