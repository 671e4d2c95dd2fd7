"""Checking what a person wrote before it is stored."""

import re
from dataclasses import dataclass, replace

from core.refusals import Illegal
from core.sentences import Sentence, sentence

# PostgreSQL stores neither NUL nor a lone surrogate, and the other control characters only do harm.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class TextKind:
    """How the refusals of one kind of text are worded. `too_long` may use `limit` and `length`."""

    too_long: Sentence
    unprintable: Sentence


MESSAGE = TextKind(
    sentence("A message can have %(limit)s characters, and this has %(length)s."),
    sentence("A message cannot hold control characters."),
)
NOTE = TextKind(
    sentence("A note can have %(limit)s characters, and this has %(length)s."),
    sentence("A note cannot hold control characters."),
)


def clean_text(text: str, *, kind: TextKind, limit: int) -> str:
    text = text.replace("\r\n", "\n").strip()
    if len(text) > limit:
        values = {"limit": limit, "length": len(text)}
        raise Illegal(replace(kind.too_long, values=values), code="text_too_long")
    if UNPRINTABLE.search(text):
        raise Illegal(kind.unprintable, code="text_unprintable")
    return text
