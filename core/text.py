import re

from core.refusals import Illegal

# PostgreSQL stores neither NUL nor a lone surrogate, and the other control characters only do harm.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


def clean_text(text: str, *, what: str, limit: int) -> str:
    """What a person wrote, ready to store."""
    text = text.replace("\r\n", "\n").strip()
    if len(text) > limit:
        raise Illegal(f"{what} can have {limit:,} characters, and this has {len(text):,}.")
    if UNPRINTABLE.search(text):
        raise Illegal(f"{what} cannot hold control characters.")
    return text
