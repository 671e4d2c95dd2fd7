"""The released, English-only forms of the lists in `core.listing`."""

from collections.abc import Iterable, Sequence

from core.listing import listed, some_listed


def listing(words: Iterable[str]) -> str:
    """Ann, Bob and Cat."""
    return str(listed(words))


def some_of(names: Sequence[str]) -> str:
    """Ann, Bob and 5 others."""
    return str(some_listed(names))
