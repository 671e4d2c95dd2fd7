"""Addresses from the names of their views. Django takes longer over one than over drawing a table's row."""

from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=10_000)
def url_of(view: str, *args: object) -> str:
    """As `reverse`, but remembered. No address here depends on the request or the language."""
    return reverse(view, args=args)
